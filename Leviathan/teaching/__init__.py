"""What explains the game: rules, tips, hints and reviews."""
