"""What the Undercut and Leviathan plugins share."""

__version__ = "1.0.0"
