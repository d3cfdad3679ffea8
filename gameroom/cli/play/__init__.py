"""`gameroom play`: a real server, a real bot and a small chat, from one command."""
