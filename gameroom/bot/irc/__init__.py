"""What the bot knows of a network: its kind of server, its channels and their members."""
