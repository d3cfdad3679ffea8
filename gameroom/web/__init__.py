"""Read-only pages about finished public games. They need no particular web server."""
