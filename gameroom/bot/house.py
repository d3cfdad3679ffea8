"""All that one loaded plugin holds."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom

from supybot import conf, log

from ..store import History, StoreError
from ..store.errors import CLOSED
from ..tables.game import AnyGame, AnyWording
from ..tables.lobby import Lobby
from ..web import GamePages
from .keeper import Keeper
from .link import Link
from .options import Options
from .post import Post
from .presence import Presence
from .referee import Referee
from .thinker import Thinker
from .timekeeper import RETRY_SECONDS, Timekeeper
from .timers import Timers
from .voice import Voice
from .web import WebPages, game_url

_REOPEN = "reopen"


class Room:
    """A game's tables on one network, and those who look after them."""

    def __init__(self, house: House, keeper: Keeper, network: str) -> None:
        self.house = house
        self.game = house.game
        self.wording = house.wording
        self.keeper = keeper
        self.link = Link(network)
        self.outbox = house.post.outbox(network)
        self.lobby = Lobby()
        self.voice = Voice(self)
        self.referee = Referee(self)
        self.timekeeper = Timekeeper(self)
        self.presence = Presence(self)


class House:
    def __init__(
        self, game: AnyGame, wording: AnyWording, options: Options, pages: GamePages
    ) -> None:
        self.game = game
        self.wording = wording
        self.options = options
        self.rng: Random = SystemRandom()
        self.post = Post.join(self)
        self.timers = Timers(game.name)
        self.thinker = Thinker(game.name)
        self.rooms: dict[str, Room] = {}
        self._keeper: Keeper | None = None
        self._why_closed = StoreError(CLOSED)
        self._web = WebPages(game.name, self._history, pages)
        # Limnoria finds a callback to remove by identity, and each bound method is a new object.
        self._on_web_option = self._switch_web
        options.group.web.addCallback(self._on_web_option)

    def open(self) -> None:
        """Restore the stored games. If that fails, each command says why and tries again."""
        with suppress(StoreError):
            self._open_store()
        self._switch_web()

    def close(self) -> None:
        self.options.group.web.removeCallback(self._on_web_option)
        for room in self.rooms.values():
            for table in room.lobby:
                room.voice.tell_untold(table)
        self.post.leave(self)
        self.thinker.close()
        self.timers.clear()
        self.rooms.clear()
        self._web.stop()
        if self._keeper:
            self._keeper.close()

    def room(self, network: str) -> Room:
        keeper = self._keeper or self._open_store()
        if network.lower() not in self.rooms:
            self.rooms[network.lower()] = Room(self, keeper, network)
        return self.rooms[network.lower()]

    def room_if_open(self, network: str) -> Room | None:
        return self.room(network) if self._keeper else None

    def busy_room(self, network: str) -> Room | None:
        room = self.rooms.get(network.lower())
        return room if room and room.lobby else None

    def link_to(self, game_id: int) -> str | None:
        base = self.options.get("web_url") or conf.supybot.servers.http.publicUrl()
        return game_url(base, self.game.name, game_id) if base and self.options.get("web") else None

    def _open_store(self) -> Keeper:
        path = Path(conf.supybot.directories.data(), "gameroom", f"{self.game.name}.sqlite3")
        keeper = None
        try:
            keeper = Keeper(self.game, path.absolute())
            tables = keeper.load(check=self.wording.title)
        except StoreError as error:
            if keeper:
                keeper.close()
            log.error("Cannot open %s: %s (%s)", path, error, error.__cause__ or "no other cause")
            self.timers.set(_REOPEN, time.time() + 6 * RETRY_SECONDS, self.open)
            self._why_closed = error
            raise
        self.timers.cancel(_REOPEN)
        self._keeper = keeper
        for table in tables:
            self.room(table.network).referee.restore(table)
        for room in self.rooms.values():
            room.presence.catch_up()
        return keeper

    def _history(self) -> History:
        if self._keeper is None:
            raise StoreError(self._why_closed.template, **self._why_closed.values)
        return self._keeper.history

    def _switch_web(self) -> None:
        if not self.options.get("web"):
            self._web.stop()
            return
        try:
            self._web.start()
        except OSError as error:
            log.error("Cannot serve the pages of %s: %s", self.options.plugin, error)
