"""Read-only pages about finished public games. They need no particular web server."""

from .layout import GamePages, game_path, tournament_path
from .site import Response, Site

__all__ = ["GamePages", "Response", "Site", "game_path", "tournament_path"]
