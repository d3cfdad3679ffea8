"""The rules of both games: no I/O, no clock and no random source of their own."""
