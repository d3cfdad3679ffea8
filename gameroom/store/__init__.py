"""SQLite storage: live games, finished games and ratings."""
