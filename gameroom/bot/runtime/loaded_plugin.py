"""What exists once for each loaded game plugin."""

from __future__ import annotations

from collections.abc import Collection
from random import Random, SystemRandom
from typing import Any

from supybot import conf, log

from ...sessions.game import AnyGame, AnyWording
from ...store.errors import CLOSED, StoreError
from ...store.history import History
from ...web.layout import GamePages
from ..limnoria.command_names import CommandNames
from ..limnoria.permissions import Permissions
from ..limnoria.timer import Timer
from ..limnoria.web import WebPages
from ..options import Options
from .storage import Storage
from .thinker import Thinker


class LoadedPlugin:
    """Holds a game's rules, wording, options, database and web pages, for all networks."""

    def __init__(self, callback: Any, options: Options, commands: Collection[str]) -> None:
        # By their names without the game's prefix.
        self.commands = commands
        self.game: AnyGame = callback.game
        self.wording: AnyWording = callback.wording
        self.title, self.options = options.plugin, options
        self.names = CommandNames(callback)
        self.permissions = Permissions(callback, self.names)
        self.rng: Random = SystemRandom()
        self.thinker = Thinker(self.game.name)
        # None while the database cannot be opened.
        self.storage: Storage | None = None
        self.why_closed = StoreError(CLOSED)
        self.reopen_timer = Timer("reopen")
        pages: GamePages | None = callback.pages
        self._web = WebPages(self.game.name, self._history, pages) if pages else None
        # Limnoria finds a callback to remove by identity, and each bound method is a new object.
        self._on_web_option = self.switch_web
        if self._web:
            options.group.web.addCallback(self._on_web_option)
        PLUGINS.append(self)

    def close(self) -> None:
        PLUGINS[:] = [each for each in PLUGINS if each is not self]
        self.reopen_timer.cancel()
        self.thinker.close()
        if self._web:
            self.options.group.web.removeCallback(self._on_web_option)
            self._web.stop()
        if self.storage:
            self.storage.close()

    def page_url(self, path: str) -> str | None:
        """Return the public address of one of the game's pages, if they are served."""
        if not (self._web and self.options.get("web")):
            return None
        base = self.options.get("web_url") or conf.supybot.servers.http.publicUrl()
        return f"{base.rstrip('/')}/{self.game.name.lower()}/{path}" if base else None

    def switch_web(self) -> None:
        """Start or stop serving the pages, as the option `web` says."""
        if self._web is None:
            return
        if not self.options.get("web"):
            self._web.stop()
            return
        try:
            self._web.start()
        except OSError as error:
            log.error("Cannot serve the pages of %s: %s", self.title, error)

    def _history(self) -> History:
        if self.storage is None:
            raise StoreError(self.why_closed.template, **self.why_closed.values)
        return self.storage.history


PLUGINS: list[LoadedPlugin] = []
