"""Sending: which line goes out next, and when."""
