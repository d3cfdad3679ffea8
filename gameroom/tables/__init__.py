"""Tables, seats and clocks for any two-player game, with the time passed in."""
