"""A plugin directory for games that only the tests load."""
