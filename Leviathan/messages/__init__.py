"""The lines of a game in progress: narration for the channel, and prompts for the players."""
