"""The commands that every game has. A handler's docstring is the command's help."""
