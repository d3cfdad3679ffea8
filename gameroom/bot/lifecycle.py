"""Puts together the parts that run one game on one network."""

from __future__ import annotations

from typing import Callable

from ..sessions import events
from ..sessions.lobby import Lobby
from ..sessions.party.party import Party
from ..sessions.table.table import Table
from ..sessions.tournament.tournament import Tournament
from .irc.network import JOIN_SECONDS
from .outgoing.outbox import Outbox
from .runtime.daily import DailyDesk
from .runtime.declined import DeclinedChallenges
from .runtime.loop import Loop
from .runtime.party_driver import PartyDriver
from .runtime.room import BotContext
from .runtime.speaker import Speaker
from .runtime.table_driver import TableDriver
from .runtime.thinker import Thinker
from .runtime.tournament_driver import TournamentDriver
from .runtime.tracker import Tracker
from .runtime.voicing import Voicer

GIVE_UP_OFFLINE = 7 * 86400


class Runner:
    """The way in to one network's games, for commands and the server's news."""

    def __init__(
        self,
        context: BotContext,
        outbox: Outbox,
        thinker: Thinker,
        has_voices: Callable[[str], bool],
    ) -> None:
        self.context, self.network, self.storage = context, context.network, context.storage
        self.outbox, self.thinker = outbox, thinker
        self.refusals = DeclinedChallenges()
        self.lobby = Lobby(context.identities)
        self.voicer = Voicer(context, self.lobby, has_voices)
        self.loop = loop = Loop(self.lobby, self.network, self._beat, self.voicer.update)
        self.apply, self.report, self.alarms = loop.apply, loop.report, loop.alarms
        self.alarms.go_on_from(self.storage.kept_time(self.network.name))
        self.speaker = Speaker(outbox, self.lobby, context, loop.report)
        self.tracker = Tracker(loop, context, self.speaker)
        self.tournaments = TournamentDriver(loop, context, self.speaker)
        self._daily = DailyDesk(self.speaker)
        loop.drivers[Table] = TableDriver(
            loop, context, self.speaker, self.tracker, thinker, self._daily
        )
        loop.drivers[Tournament] = self.tournaments
        loop.drivers[Party] = PartyDriver(context, self.speaker)

    def restore(self, tables: list[Table]) -> None:
        self.alarms.go_on_from(max(table.turn.running_since or 0 for table in tables))
        for table in tables:
            if table.is_live and table.turn.running_since is not None:
                # Its clock was kept, so nothing has happened to it.
                self.loop.put(table)
            else:
                self.apply(table, events.Restored(JOIN_SECONDS))

    def close(self) -> None:
        self._keep_time()
        for table in self.lobby:
            if table.deferred:
                self.report(table.id, events.ChannelLost(0))
            self.context.spotlight.remove(table)
        self.outbox.disown(self.speaker)
        self.alarms.clear()
        self.voicer.timer.cancel()
        self._daily.timer.cancel()

    def _beat(self) -> None:
        self._keep_time()
        if self.alarms.offline_seconds >= GIVE_UP_OFFLINE:
            # Tournaments first, or they would start new games.
            for each in sorted(self.lobby.sessions.values(), key=lambda it: type(it) is Table):
                if each.options.needs_presence:
                    self.report(each.id, events.Abandoned())

    def _keep_time(self) -> None:
        if self.lobby.slow_count:
            self.storage.keep_time(self.network.name, self.alarms.now())
