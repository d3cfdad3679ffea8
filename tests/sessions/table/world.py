"""What surrounds the machine: a clock, a queue of lines, a server and two people.

It keeps its own account of who is there and of what has reached them, and reads no clock or flag of
the table's for that.
"""

import json
from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from gameroom.rules.errors import GameError
from gameroom.sessions import effects, events
from gameroom.sessions.options import TableOptions
from gameroom.sessions.players.people import Person, Seat
from gameroom.sessions.players.presence import Gone, Paused, Presence, Seen, Who
from gameroom.sessions.table import audience, clocks, snapshot, timeouts
from gameroom.sessions.table.machine import step
from gameroom.sessions.table.table import Place, Table
from gameroom.text import Scene

from .games import Words

CHANNEL = "#games"


class About(NamedTuple):
    """The server's news of the person in a seat."""

    at: int
    news: object


class Heard(NamedTuple):
    at: float
    round: int
    text: str
    in_private: bool


@dataclass
class Player:
    who: Who
    away_since: float = None
    # The event with which the server refuses lines to them: Dropped or Blocked.
    refusal: type = None
    is_shut_out: bool = False
    heard: list = field(default_factory=list)

    @property
    def seat(self):
        return Seat(Presence(self.who, True, True), Person(self.who.nick, self.who.nick))


class World:
    """Also the machine's context."""

    def __init__(self, game, move_timeout=180, join_timeout=300, grace=120, commentary="full"):
        self.game, self.wording, self.rng = game, Words(game), Random(0)
        self.options = TableOptions(move_timeout, join_timeout, grace, False, commentary)
        self.players = [Player(Who(nick, f"{nick}@{nick}.example")) for nick in ("ann", "ben")]
        self.now = 0.0
        self.table = Table("net", CHANNEL, 1, self.options, {}, (self.players[0].seat,))
        self.ended_at = None
        self.deaf_until = 0
        self.has_bot = True
        self.is_muted = self.knows_of_mute = False
        # While throttled no line leaves, and while lagging nothing from the server is read.
        self.is_throttled = self.is_lagging = self.loses_pongs = False
        self.outgoing, self.incoming = deque(), deque()
        self.trace = []
        self._due_at = None
        self.apply(events.Opened())
        self.flow()

    def scene(self, table, private=False):
        return Scene(table.names, "bot", str, private=private)

    def same(self, first, second):
        return first == second

    def is_secret(self, channel):
        return False

    def can_speak(self, channel):
        return not self.knows_of_mute

    def can_hear(self, seat):
        return self.now >= self.deaf_until

    def is_in(self, channel, who):
        return True

    def is_bot_user(self, who):
        return False

    def would_take_move(self, seat):
        return not next(p for p in self.players if p.who.mask == seat.who.mask).is_shut_out

    @property
    def round(self):
        return self.table.state.round if self.table.state else -1

    def begin(self):
        self.happen(events.Joined(self.players[1].seat))
        return self

    def happen(self, event):
        self.apply(event)
        self.flow()

    def apply(self, event):
        if isinstance(event, About):
            self._follow(*event)
            return
        before, copy = self.table, _contents(self.table)
        self.trace.append((self.now, event))
        try:
            self.table, to_do = step(before, event, self.now, self)
        except GameError:
            return
        finally:
            assert _contents(before) == copy, "the given table was changed"
        if before.is_live and not self.table.is_live:
            self.ended_at = self.now
        alarm = timeouts.next_alarm(self.table)
        self._due_at = alarm and max(alarm.at, self.now)
        limit = self.options.join_timeout if self.table.is_open else self.options.move_timeout
        assert alarm or not (limit and self.table.is_live), "a live table has no alarm"
        for effect in to_do:
            if isinstance(effect, effects.Archive):
                self.apply(events.Archived())
            elif isinstance(effect, effects.CatchUp):
                self._after_pong(events.CaughtUp())
            else:
                self.outgoing.append((self.table, effect))

    def _follow(self, at, news):
        self.table = self.table.copy()
        seat = self.table.seats[at]
        if isinstance(news, Gone):
            news = Gone(is_missed=not self.table.is_paused)
        before, seat.presence = seat.presence, seat.presence.after(news, self.now)
        self.apply(events.Noticed(at, before, news))

    def wait(self, seconds):
        end, rings = self.now + seconds, 0
        while self.table.is_live and self._due_at is not None and self._due_at <= end:
            rings = 0 if self._due_at > self.now else rings + 1
            self.now = max(self.now, self._due_at)
            self.happen(events.AlarmFired(self._due_at))
            assert rings < 20, "the alarm keeps ringing"
        self.now = end

    def flow(self):
        """The server's answer to a line is read after the next line has gone out."""
        while True:
            if self.outgoing and not self.is_throttled:
                self._send(*self.outgoing.popleft())
            elif self.incoming and not self.is_lagging:
                event = self.incoming.popleft()
                self.knows_of_mute |= isinstance(event, events.ChannelRefused) and self.is_muted
                self.apply(event)
            else:
                return

    def receive(self, *news):
        self.incoming.extend(news)
        self.flow()

    def speak(self, at):
        """Whoever speaks to the bot is there, in the channel or not."""
        self.receive(About(at, Seen(self.players[at].who, self.has_bot, self.has_bot, spoke=True)))

    def part(self, at):
        if self.players[at].away_since is None:
            self.players[at].away_since = self.now
            self.receive(About(at, Gone()))

    def join(self, at):
        if self.players[at].away_since is not None:
            self.players[at].away_since = None
            if self.has_bot:
                self.receive(About(at, Seen(self.players[at].who)))

    def move(self, at, text="go"):
        if self.players[at].is_shut_out:
            self.receive(events.MoveNotTaken())
        elif self.now >= self.deaf_until:
            self.speak(at)
            self.receive(events.Typed(at, text))

    def flood(self):
        """For 15 seconds the server drops every move. The bot knows that it may."""
        was_hearing, self.deaf_until = self.now >= self.deaf_until, self.now + 15
        if was_hearing:
            self.happen(events.Deafened())

    def claim(self, at, move=""):
        """A second connection of the same person."""
        who = self.players[at].who
        self.receive(events.Claimed(at, Who(f"{who.nick[:3]}{len(self.trace)}", who.mask), move))

    def lose_channel(self, seconds):
        self.has_bot = False
        self.apply(events.ChannelLost(seconds))
        for at in range(len(self.table.seats)):
            self.happen(About(at, Paused()))

    def restart(self, seconds):
        """Through the journal's JSON, with all that was under way lost."""
        stored = json.loads(json.dumps(snapshot.dump(self.table, self.game)))
        self.table = snapshot.load(self.table.id, stored, self.game)
        assert snapshot.dump(self.table, self.game) == stored
        self.outgoing.clear()
        self.incoming.clear()
        self.has_bot = False
        self.happen(events.Restored(seconds))

    def regain_channel(self):
        self.has_bot = True
        self.apply(events.Resumed())
        for at, player in enumerate(self.players):
            is_there = player.away_since is None
            self.apply(About(at, Seen(player.who)) if is_there else About(at, Gone()))
        self.flow()

    def _send(self, then_table, effect):
        is_current = then_table.turn.number == self.table.turn.number
        if isinstance(effect, effects.Probe):
            self.apply(events.Probed(effect.to))
        elif isinstance(effect, effects.Prompt) and is_current:
            self._prompt(Place(then_table, effect.to), effect)
        elif isinstance(effect, effects.Say) and (is_current or not effect.topic):
            if audience.is_repetition(self.table, effect):
                return
            self._deliver(effect.to, effect.text)
            if effect.then:
                (self._after_pong if then_table.turn.warned else self.apply)(effect.then)

    def _prompt(self, asked, effect):
        place = Place(self.table, effect.to)
        if not audience.is_wanted(asked, place):
            return
        is_trusted = effect.is_confirmed or self.table.can_hear_secrets(place.seat)
        if text := audience.private_line(place, effect, self, 400, 400, is_trusted):
            self._deliver(effect.to, text)
            told = events.Delivered((effect.to,), self.table.turn.attempt, with_news=True)
            (self._after_pong if clocks.needs_proof(place) else self.apply)(told)

    def _deliver(self, to, text):
        self.trace.append((self.now, to, text))
        assert "Secret" not in text or f"Secret of seat {to}." in text, "a secret was leaked"
        line = Heard(self.now, self.round, text, to is not None)
        if to is None and self.is_muted:
            self.incoming.append(events.ChannelRefused())
        elif to is None:
            for player in self.players:
                player.heard += [line] * (player.away_since is None)
        elif isinstance(to, int) and self.players[to].refusal:
            self.incoming.append(self.players[to].refusal(to))
        elif isinstance(to, int) and self.players[to].away_since is None:
            self.players[to].heard.append(line)

    def _after_pong(self, event):
        if not self.loses_pongs:
            self.incoming.append(event)


def _contents(table):
    """All else that a table holds is immutable, but for its settings."""
    seats = [dict(vars(seat)) for seat in table.seats]
    return dict(vars(table)), dict(vars(table.turn)), seats, deepcopy(table.settings)
