"""What the Undercut and Leviathan plugins share."""

__version__ = "1.1.0"
__author__ = "The Undercut and Leviathan authors"
