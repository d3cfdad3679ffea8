"""All that one loaded plugin holds: its database, its pages, and a runner for each network."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

from supybot import conf, log, world

from ...sessions import events
from ...sessions.game import AnyGame, AnyWording
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...store import History, StoreError
from ...store.errors import CLOSED
from ...web import GamePages, game_path
from ..lifecycle import Runner
from ..limnoria.permissions import Permissions
from ..limnoria.timer import Timer
from ..limnoria.web import WebPages, page_url
from ..options import Options
from .connection import LOCK, Shared
from .room import BotContext
from .storage import Storage
from .thinker import Thinker
from .tournament_storage import TournamentStorage

_REOPEN_SECONDS = 60


class Service:
    def __init__(
        self,
        game: AnyGame,
        wording: AnyWording,
        options: Options,
        pages: GamePages | None,
        permissions: Permissions,
    ) -> None:
        self.game = game
        self.wording = wording
        self.options = options
        self.permissions = permissions
        self.command_prefix = game.command_prefix
        self.rng: Random = SystemRandom()
        self.shared = Shared.join(self)
        self.thinker = Thinker(game.name)
        self.runners: dict[str, Runner] = {}
        self._storage: Storage | None = None
        self._why_closed = StoreError(CLOSED)
        self._reopening = Timer("reopen", self.open)
        self._web = WebPages(game.name, self._history, pages) if pages else None
        # Limnoria finds a callback to remove by identity, and each bound method is a new object.
        self._on_web_option = self._switch_web
        if self._web:
            options.group.web.addCallback(self._on_web_option)

    def open(self) -> None:
        """Restore the stored games. If that fails, each command says why and tries again."""
        with LOCK, suppress(StoreError):
            self._open_store()
        self._switch_web()

    def close(self) -> None:
        self._reopening.cancel()
        for runner in self.runners.values():
            runner.close()
        self.runners.clear()
        self.shared.leave(self)
        self.thinker.close()
        if self._web:
            self.options.group.web.removeCallback(self._on_web_option)
            self._web.stop()
        if self._storage:
            self._storage.close()

    def runner(self, network: str) -> Runner:
        storage = self._storage or self._open_store()
        if network.lower() not in self.runners:
            link = self.shared.link(network)
            context = BotContext(
                *(self.game, self.wording, self.rng, link.network),
                *(self.permissions, self.shared, storage, self.page_url),
            )
            voices = partial(self.options.get, "voice_players", network)
            self.runners[network.lower()] = Runner(context, link.outbox, self.thinker, voices)
        return self.runners[network.lower()]

    def runner_if_open(self, network: str) -> Runner | None:
        return self.runner(network) if self._storage else None

    def live_tables(self, network: str, channel: str) -> int:
        runner = self.runners.get(network.lower())
        return len(runner.lobby.live_in(channel)) if runner else 0

    def is_playing(self, network: str, who: Who) -> bool:
        runner = self.runners.get(network.lower())
        return bool(runner and runner.lobby.players.find(who))

    def seated_keys(self) -> set[str | None]:
        """Return the keys of all who have a seat, on any network."""
        lobbies = (runner.lobby for runner in self.runners.values())
        sessions = (each for lobby in lobbies for each in lobby.sessions.values())
        return {seat.person.key for each in sessions for seat in each.seats}

    def called_since(self, network: str, since: float) -> set[str]:
        return self._storage.subscriptions.called_since(network, since) if self._storage else set()

    def url_of(self, game_id: int) -> str | None:
        return self.page_url(game_path(game_id))

    def page_url(self, path: str) -> str | None:
        if not (self._web and self.options.get("web")):
            return None
        base = self.options.get("web_url") or conf.supybot.servers.http.publicUrl()
        return page_url(base, self.game.name, path) if base else None

    def _open_store(self) -> Storage:
        path = Path(conf.supybot.directories.data(), "gameroom", f"{self.game.name}.sqlite3")
        storage = None
        self._reopening.cancel()
        try:
            storage = Storage(self.game, path.absolute())
            tables, parties = storage.load(check=self.wording.title)
            tournaments = TournamentStorage(storage, self.wording.title).load()
        except StoreError as error:
            if storage:
                storage.close()
            log.error("Cannot open %s: %s (%s)", path, error, error.__cause__ or "no other cause")
            self._reopening.set(time.time() + _REOPEN_SECONDS)
            self._why_closed = error
            raise
        self._storage = storage
        by_network: dict[Runner, list[Table]] = {}
        for table in tables:
            by_network.setdefault(self.runner(table.network), []).append(table)
        for runner, its_tables in by_network.items():
            runner.restore(its_tables)
        for tournament in tournaments:
            self.runner(tournament.network).apply(tournament, events.Restored(0))
        for party in parties:
            self.runner(party.network).apply(party, events.Restored(0))
        storage.match_bot_users(self.seated_keys())
        for irc in world.ircs:
            self.runner(irc.network).tracker.catch_up()
        return storage

    def _history(self) -> History:
        if self._storage is None:
            raise StoreError(self._why_closed.template, **self._why_closed.values)
        return self._storage.history

    def _switch_web(self) -> None:
        if self._web is None:
            return
        if not self.options.get("web"):
            self._web.stop()
            return
        try:
            self._web.start()
        except OSError as error:
            log.error("Cannot serve the pages of %s: %s", self.options.plugin, error)
