"""Games driven at random, and judged by what really reached the players.

Nobody loses on time unless they were told, and their move would have been heard and taken. Every
table ends, and nobody gets a no-result or endless time at will.
"""

import re
from collections import Counter, deque
from contextlib import contextmanager
from random import Random

import pytest

from gameroom.rules.outcome import LEFT, STOPPED, TIMEOUT
from gameroom.sessions import events
from gameroom.sessions.players.presence import Gone, Who

from .games import GAMES
from .world import About, World

HOLD_LIMIT = 1200
WAITS = [1, 2, 5, 14, 19, 25, 29, 45, 100, 149]
both_games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


class Judged(World):
    """Checks each ending at the moment when it happens."""

    def __init__(self, game, rng):
        self.returns, self.has_moved, self.left_at = Counter(), set(), {}
        # The last round in which each blocked the bot, having moved or with the channel to say so.
        self.shuts_us_out = {}
        # The seconds of each round for which the bot could not know what had become of a line.
        self.lag = Counter()
        self.flooded_round = None
        super().__init__(
            game,
            move_timeout=rng.choice([20, 60, 180]),
            grace=rng.choice([0, 30, 120, 400]),
            commentary=rng.choice(["full", "full", "brief"]),
        )

    def apply(self, event):
        before, is_noticed = self.table, isinstance(event, events.Noticed)
        if isinstance(event, About):
            super().apply(event)
            return
        if isinstance(event, events.Typed) and (before.is_paused or not before.is_playing):
            return
        if isinstance(event, events.Claimed) and not (
            before.is_playing and before.seats[event.at].presence.is_tracked
        ):
            return
        if isinstance(event, events.Blocked):
            is_explained = self.has_bot and not self.knows_of_mute
            if event.at in self.has_moved or is_explained or event.at in self.shuts_us_out:
                self.shuts_us_out[event.at] = self.round
        super().apply(event)
        if before.is_playing and before.state is not self.table.state:
            self.has_moved.update(self._movers(before, event))
        if is_noticed and before.seats[event.at].is_away > event.before.is_away:
            self.left_at[event.at] = self.now
        for at, (old, new) in enumerate(zip(before.seats, self.table.seats)):
            was_away = event.before.is_away if is_noticed and at == event.at else old.is_away
            self.returns[self.round, at] += old.nick != new.nick or was_away > new.is_away
            if old.nick != new.nick and isinstance(event, (events.AlarmFired, events.Noticed)):
                # The new connection is in the channel, whatever the old one has done.
                self.incoming = deque(news for news in self.incoming if news != About(at, Gone()))
                self.players[at].who = Who(new.nick, new.who.mask)
                self.players[at].away_since = None
        if before.is_playing and not self.table.is_playing:
            self._judge(before.state, self.table.outcome)

    def wait(self, seconds):
        self.lag[self.round] += seconds * self.is_lagging
        super().wait(seconds)

    def flood(self):
        self.flooded_round = self.round
        super().flood()

    def _movers(self, before, event):
        if isinstance(event, events.Typed):
            return [event.at]
        return [
            at for at, seat in enumerate(before.seats) if seat.nick != self.table.seats[at].nick
        ]

    def _judge(self, state, outcome):
        if outcome.reason == STOPPED:
            assert outcome.winner is None
        elif outcome.reason == TIMEOUT:
            assert outcome.winner == (1 - state.awaited[0] if len(state.awaited) == 1 else None)
            for at in state.awaited:
                self._judge_timeout(at, self.players[at])
        elif outcome.reason == LEFT and outcome.winner is not None:
            loser = 1 - outcome.winner
            assert self.has_bot
            assert self.players[loser].away_since is not None or self.incoming, "was back in time"
            assert self.now - self.left_at[loser] >= self.options.grace

    def _judge_timeout(self, at, player):
        assert self.has_bot
        assert not player.is_shut_out, "lost with a move that would not have been taken"
        assert self.now >= self.deaf_until, "lost while the bot could not hear"
        if self.shuts_us_out.get(at) == self.round or self.returns[self.round, at] >= 2:
            return
        heard = [line for line in player.heard if line.round == self.round]
        warnings = [(line.at, re.search(r"(\d+) seconds? left", line.text)) for line in heard]
        promised = [when + int(found[1]) for when, found in warnings if found]
        assert promised, "lost without a warning"
        assert self.now >= promised[-1] - 0.5, "the warning promised more time"
        if self.flooded_round == self.round:
            asked = [line.at for line in heard if self._asks(line) and line.at >= self.deaf_until]
            assert asked, "was not asked again after a flood"
            lead = min(30, self.options.move_timeout / 2)
            assert self.now - asked[0] >= lead - 0.5, "too little time after a flood"
        first = next(line.at for line in heard if self._asks(line))
        assert self.now - first >= self.options.move_timeout - self.lag[self.round], (
            "too little time"
        )

    def _asks(self, line):
        if self.game.moves_at_once and f"Round {self.round}." in line.text:
            return True
        return "Your move" in line.text or "left to move" in line.text


@contextmanager
def traced(world, seed):
    try:
        yield world
    except Exception:
        print(f"seed {seed}, {world.options}", *world.trace[-60:], sep="\n")
        raise


def mishap(world, rng):
    at = rng.randrange(2)
    player = world.players[at]
    is_there = player.away_since is None

    def refuse():
        player.refusal = rng.choice([None, events.Dropped, events.Blocked])

    def switch(thing, name):
        setattr(thing, name, not getattr(thing, name))
        world.knows_of_mute &= world.is_muted
        world.flow()

    def stall():
        """The bot is frozen, and what came in the meantime is read after its alarms have rung."""
        was_lagging, world.is_lagging = world.is_lagging, True
        world.now += rng.choice([8, 40, 500])
        world.wait(0)
        world.is_lagging = was_lagging
        world.flow()

    def move_the_bot():
        if not world.has_bot:
            world.regain_channel()
        elif not world.incoming:
            rng.choice([world.lose_channel, world.restart])(300)

    actions = [
        (30, lambda: world.wait(rng.choice(WAITS))),
        (12, lambda: is_there and world.move(at, rng.choice(["go", "go", "go", "junk"]))),
        (2, lambda: is_there and world.speak(at)),
        (4, lambda: world.part(at)),
        (12, lambda: world.join(at)),
        (3, lambda: is_there and world.claim(at, rng.choice(["", "go"]))),
        (1, lambda: world.receive(events.Replayed(at, player.who.nick))),
        (5, refuse),
        (6, world.flood),
        (2, lambda: switch(player, "is_shut_out")),
        (3, lambda: switch(world, "is_muted")),
        (8 if world.is_throttled else 2, lambda: switch(world, "is_throttled")),
        (8 if world.is_lagging else 2, lambda: switch(world, "is_lagging")),
        (8 if world.loses_pongs else 1, lambda: switch(world, "loses_pongs")),
        (2, stall),
        (2 if world.has_bot else 30, move_the_bot),
    ]
    weights, choices = zip(*actions)
    rng.choices(choices, weights)[0]()


@both_games
def test_nobody_loses_through_the_network_and_every_table_ends(game):
    endings = Counter()
    for seed in range(250):
        rng = Random(seed)
        with traced(Judged(game, rng), seed) as world:
            world.begin()
            for _ in range(rng.choice([5, 20, 60])):
                if world.table.is_live:
                    mishap(world, rng)
            # The server answers again, but whatever else is wrong stays so.
            world.is_lagging = world.loses_pongs = False
            world.flow()
            world.wait(HOLD_LIMIT + 2 * world.options.grace + 2 * world.options.move_timeout + 100)
            assert not world.table.is_live, "the table is stuck"
            endings[world.table.outcome.reason] += 1
    assert min(endings[reason] for reason in (TIMEOUT, LEFT, STOPPED)) >= 10, endings


@both_games
def test_a_move_sent_in_time_is_played_however_late_it_is_read(game):
    for seed in range(40):
        rng = Random(seed)
        with traced(Judged(game, rng), seed) as world:
            world.begin().move(0)
            start = world.round
            world.wait(world.options.move_timeout - rng.choice([1, 5]))
            world.is_lagging = True
            world.move(1)
            world.now += rng.choice([0, 8, 40, 500])
            world.wait(rng.choice(WAITS))
            world.is_lagging = False
            world.flow()
            assert (world.table.is_playing, world.round) == (True, start + 1)


def tricks(world):
    """What the second player can do at will, but for moving."""
    ben = world.players[1]
    return [
        lambda: (world.part(1), world.wait(world.options.grace * 0.9), world.join(1)),
        lambda: (world.part(1), world.join(1)),
        lambda: setattr(ben, "refusal", events.Blocked),
        lambda: setattr(ben, "refusal", None if ben.refusal else events.Blocked),
        lambda: world.claim(1),
        lambda: (world.claim(1), world.receive(events.ProbeRefused(1))),
        lambda: (world.claim(1), world.wait(14), world.speak(1)),
        lambda: world.move(1, "junk"),
        lambda: world.receive(events.Replayed(1, ben.who.nick)),
    ]


@both_games
def test_nobody_gets_a_no_result_or_endless_time_at_will(game):
    for seed in range(80):
        rng = Random(seed)
        with traced(Judged(game, rng), seed) as world:
            world.is_muted = rng.random() < 0.3
            world.begin()
            for at in (0, 1, 0):
                world.move(at)
            terms, chosen = world.options, rng.sample(tricks(world), rng.randint(1, 4))
            # Two returns with a fresh clock each, and three claims that wait for a quit.
            most = 3 * terms.move_timeout + 2 * terms.grace + 3 * 320
            while world.table.is_live and world.now <= most:
                rng.choice(chosen)()
                world.wait(rng.choice([1, 5, 0.9 * terms.move_timeout]))
            assert world.table.outcome and world.table.outcome.winner == 0
            assert world.ended_at <= most


@both_games
def test_only_twenty_minutes_of_flood_get_a_loser_a_no_result(game):
    endings = Counter()
    for seed in range(40):
        rng = Random(seed)
        with traced(Judged(game, rng), seed) as world:
            world.begin().move(0)
            world.players[1].refusal = rng.choice([None, events.Blocked])
            world.wait(rng.choice([0, 0.9]) * world.options.move_timeout)
            end = world.now + rng.choice([1, 600, 1000, 3 * HOLD_LIMIT])
            while world.table.is_live and world.now < end:
                world.flood()
                world.wait(rng.choice([1, 14, 20]))
            world.wait(world.options.move_timeout + 60)
            assert world.table.outcome.winner == (0 if end < HOLD_LIMIT else None)
            endings[world.table.outcome.winner] += 1
    assert min(endings[0], endings[None]) >= 5
