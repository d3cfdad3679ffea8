"""What the Undercut and Leviathan plugins share."""

__version__ = "1.3.0"
__author__ = "The Undercut and Leviathan authors"
