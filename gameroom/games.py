"""The one list of the games. setup.py runs this file, so it imports nothing."""

# Each plugin's folder, and the prefix of its commands.
GAMES = {"Undercut": "uc", "Leviathan": "lv"}
