"""The one error that the command prints instead of a traceback."""


class CommandError(Exception):
    """The command cannot go on. The message says why, and what would work."""
