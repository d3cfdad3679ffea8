"""Random evenings against the machine alone, with a referee who keeps separate books."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gameroom.rules.errors import GameError
from gameroom.rules.outcome import LEFT, PLAYED, STOPPED, TIMEOUT, Outcome
from gameroom.rules.standings import WALKOVER
from gameroom.sessions import events as shared
from gameroom.sessions.effects import CatchUp, Say
from gameroom.sessions.options import TableOptions
from gameroom.sessions.players.people import Person, Seat
from gameroom.sessions.players.presence import Gone, Presence, Seen, Who
from gameroom.sessions.table.clocks import READY_SECONDS
from gameroom.sessions.tournament import events, machine, snapshot
from gameroom.sessions.tournament.change import EndGame, OpenTable
from gameroom.sessions.tournament.draw import NEW_OPPONENT_SECONDS
from gameroom.sessions.tournament.tournament import Entrant, Tournament
from gameroom.text import Scene

OPTIONS = TableOptions(180, 300, 120, False)


def seat(nick):
    return Seat(Presence(Who(nick, f"{nick}@host"), True, True), Person(f"nick:{nick}", nick))


class Evening:
    """Also the machine's context."""

    title, scene, url, is_secret = "Nim", Scene((), "bot", lambda name: name), None, False

    def __init__(self, seed, players, minutes):
        self.rng, self.now = Random(seed), 0.0
        self.nicks = [f"p{number}" for number in range(players)]
        self.busy, self.absent, self.is_muted = set(), set(), False
        self.tables, self.results, self.said = {}, {}, []
        self.opened_at, self.free_since, self.owes = {}, {}, {}
        # By pair of nicks.
        self.meetings, self.fruitless = Counter(), Counter()
        self.points, self.first_seats = Counter(), Counter()
        entrants = (Entrant(seat("p0")),)
        self.tournament = Tournament(1, "net", "#c", OPTIONS, {}, minutes, entrants)
        self.do(shared.Opened())

    def result(self, game):
        if game.table_id not in self.tables:
            return game._replace(**self.results.get(game.table_id, {}))
        return None

    def has_begun(self, table_id):
        return table_id in self.tables and self.now >= self.opened_at[table_id] + READY_SECONDS

    @property
    def can_speak(self):
        return not self.is_muted

    def is_busy(self, seat):
        return seat.nick in self.busy or any(seat.nick in pair for pair in self.tables.values())

    def awaits_last_line(self, seat):
        return False

    def void_games(self):
        return ()

    @property
    def active(self):
        return [self.tournament.seats[at].nick for at in self.tournament.active]

    def at(self, nick):
        nicks = [each.nick for each in self.tournament.seats]
        return nicks.index(nick) if nick in nicks else None

    def met(self, one, other):
        return self.meetings[frozenset((one, other))]

    def is_due(self, one, other):
        if not self.tournament.minutes:
            return not (self.met(one, other) or self.walkovers[frozenset((one, other))])
        owed = [self.owes.get(nick) for nick in (one, other)]
        return bool({one, other} & set(owed)) or not set(owed) & set(self.active)

    @property
    def walkovers(self):
        seats, games = self.tournament.seats, self.tournament.pairings
        pairs = (game.players for game in games if game.outcome == WALKOVER)
        return Counter(frozenset(seats[at].nick for at in pair) for pair in pairs)

    @property
    def free(self):
        return [n for n in self.active if not (n in self.absent or self.is_busy(seat(n)))]

    def do(self, event, crashes=False):
        was_time_up = self.tournament.is_time_up
        self.tournament, effects = machine.step(self.tournament, event, self.now, self)
        then = []
        for effect in [] if crashes else effects:
            if isinstance(effect, OpenTable):
                assert not was_time_up
                self.open_table(effect.pairing)
            elif isinstance(effect, EndGame):
                then.append(lambda effect=effect: self.end(effect.table_id, effect.outcome))
            elif isinstance(effect, CatchUp):
                then.append(lambda: self.do(shared.CaughtUp()))
            elif isinstance(effect, Say):
                self.said.append(effect.text)
                then += [lambda effect=effect: self.do(effect.then)] if effect.then else []
        for action in then:
            action()
        if crashes:
            self.restart()
        free = [] if self.is_muted else self.free
        self.free_since = {nick: self.free_since.get(nick, self.now) for nick in free}

    def open_table(self, pairing):
        pair = [self.tournament.seats[at].nick for at in pairing.players]
        assert set(pair) <= set(self.active) - self.absent
        assert not any(self.is_busy(seat(nick)) for nick in pair), "at two tables"
        assert self.is_due(*pair), "met again before their time"
        self.tables[pairing.table_id] = pair
        self.opened_at[pairing.table_id] = self.now
        self.meetings[frozenset(pair)] += 1
        self.first_seats[pair[0]] += 1
        self.first_seats[pair[1]] -= 1

    def check_that_nobody_waits(self):
        tournament = self.tournament
        if tournament.is_live and tournament.has_begun and not tournament.is_time_up:
            patience = NEW_OPPONENT_SECONDS if tournament.minutes and self.tables else 0
            waited = [n for n, since in self.free_since.items() if self.now >= since + patience]
            assert [pair for pair in combinations(waited, 2) if self.is_due(*pair)] == []

    def check_that_every_game_counts(self):
        tournament = self.tournament
        walkovers = [game.players for game in tournament.pairings if game.outcome == WALKOVER]
        expected = self.points + Counter(2 * [tournament.seats[at].nick for at, _ in walkovers])
        rows = tournament.rank(())
        assert (
            +Counter({tournament.seats[row.entrant].nick: row.points for row in rows}) == expected
        )
        assert not any(self.met(*pair) or count > 1 for pair, count in self.walkovers.items())
        assert not (tournament.minutes and walkovers)

    def end(self, table_id, outcome, crashes=False):
        has_begun, nicks = self.has_begun(table_id), self.tables.pop(table_id)
        pair = frozenset(nicks)
        if not has_begun and outcome.reason != PLAYED:
            self.meetings[pair] -= 1
            self.do(events.TableFreed(), crashes)
            return
        if not outcome.has_result:
            self.fruitless[pair] += 1
            self.meetings[pair] -= self.fruitless[pair] % 2
        for at, nick in enumerate(nicks):
            self.owes.pop(nick, None)
            self.points[nick] += outcome.has_result * {None: 1, at: 2}.get(outcome.winner, 0)
        scores = self.rng.randrange(40), self.rng.randrange(40)
        self.results[table_id] = {
            "outcome": outcome,
            "scores": scores,
            "game_id": self.rng.randrange(10**9),
        }
        self.do(events.TableFreed(), crashes)

    def leave(self, nick):
        at, others = self.at(nick), set(self.active) - {nick}
        for table_id, pair in self.tables.items():
            if nick in pair and not self.has_begun(table_id):
                self.owes[nick] = pair[1 - pair.index(nick)]
        (before,) = (row for row in self.tournament.rank(()) if row.entrant == at)
        self.do(shared.Left(at))
        for after in (row for row in self.tournament.rank(()) if row.entrant == at):
            assert (after.points, after.place >= before.place) == (before.points, True)
        if not self.tournament.minutes:
            assert not any(self.is_due(nick, other) for other in others)

    def restart(self):
        """As after `kill -9`: only what was stored is left, and no effect was carried out."""
        self.tournament = snapshot.load(1, json.loads(json.dumps(snapshot.dump(self.tournament))))
        self.do(shared.Restored(300))
        self.do(shared.Resumed())
        for each in self.tournament.seats:
            if each.nick:
                self.follow(each.nick, Gone()) if each.nick in self.absent else self.come_back(
                    each.nick
                )

    def come_back(self, nick):
        self.absent.discard(nick)
        self.follow(nick, Seen(Who(nick, f"{nick}@host")))

    def follow(self, nick, news):
        seat = self.tournament.seats[self.at(nick)]
        before, seat.presence = seat.presence, seat.presence.after(news, self.now)
        self.do(shared.Noticed(self.at(nick), before, news))

    def join(self, nick, crashes=False):
        if nick in self.active or self.tournament.is_time_up:
            return
        self.absent.discard(nick)
        self.do(events.Entered(seat(nick), self.at(nick)), crashes)

    def wait(self, seconds):
        end = self.now + seconds
        while self.tournament.is_live and (due := machine.next_alarm(self.tournament)) <= end:
            self.now = max(self.now, due)
            self.do(shared.AlarmFired(self.now))
        self.now = end

    def begin(self, count):
        for nick in self.nicks[:count]:
            self.join(nick)
        self.do(events.Begun())

    def finish_a_game(self, crashes=False):
        if self.tables:
            outcome = Outcome(self.rng.choice((0, 1, None)))
            self.end(self.rng.choice(list(self.tables)), outcome, crashes)

    def meddle(self):
        rng = self.rng
        nick, roll, crashes = rng.choice(self.nicks), rng.random(), rng.random() < 0.1
        if roll < 0.45:
            self.finish_a_game(crashes)
        elif roll < 0.65:
            self.join(nick, crashes)
        elif roll < 0.72 and nick in self.active:
            self.leave(nick)
        elif roll < 0.76 and self.at(nick) is not None:
            self.absent.add(nick)
            self.follow(nick, Gone())
        elif roll < 0.82 and self.at(nick) is not None:
            self.come_back(nick)
        elif roll < 0.88 and self.tables:
            outcome = Outcome(rng.choice((0, 1, None)), rng.choice((TIMEOUT, LEFT, STOPPED)))
            self.end(rng.choice(list(self.tables)), outcome, crashes)
        elif roll < 0.94 and not any(nick in pair for pair in self.tables.values()):
            self.busy ^= {nick}
            self.do(events.TableFreed())
        elif roll < 0.97:
            self.is_muted = not self.is_muted and rng.random() < 0.5
            self.do(shared.ChannelChanged())
        else:
            self.restart()

    def play_out(self, pause):
        for _ in range(2000):
            if not self.tournament.is_live:
                return
            self.finish_a_game()
            self.check_that_nobody_waits()
            self.wait(pause if self.tables else 600)
        raise AssertionError("it does not end")


@pytest.mark.parametrize("minutes", [None, 20])
@pytest.mark.parametrize("seed", range(40))
def test_whatever_people_and_the_bot_do(seed, minutes):
    evening = Evening(seed, 3 + seed % 9, minutes)
    evening.begin(max(2, len(evening.nicks) - seed % 3))
    for _ in range(120):
        if evening.tournament.is_live:
            evening.meddle()
            evening.check_that_every_game_counts()
            evening.check_that_nobody_waits()
            evening.wait(evening.rng.choice((0, 1, 6, 30)))
            evening.check_that_nobody_waits()
    # Whoever is away, busy or muted now stays so for good.
    evening.play_out(30)
    assert evening.tournament.is_closed
    evening.check_that_every_game_counts()
    assert (
        evening.tournament.ending == PLAYED
        or evening.is_muted
        or evening.absent >= set(evening.active)
    )


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8, 9, 12])
def test_everybody_meets_everybody_once_with_even_seats(players):
    evening = Evening(players, players, None)
    evening.begin(players)
    evening.play_out(5)
    assert [evening.met(*pair) for pair in combinations(evening.nicks, 2)] == [1] * len(
        evening.tournament.pairings
    )
    assert {abs(lead) for lead in evening.first_seats.values()} == {(players - 1) % 2}
    rows = evening.tournament.rank(())
    assert sum(row.points for row in rows) == players * (players - 1)


def test_a_pair_swaps_seats_from_game_to_game():
    evening = Evening(0, 2, 1)
    evening.begin(2)
    evening.play_out(15)
    assert [game.players for game in evening.tournament.pairings] == [(0, 1), (1, 0)] * 2 + [(0, 1)]


def test_those_who_have_waited_longest_go_first():
    evening = Evening(0, 5, None)
    evening.begin(5)
    first, second = evening.tables
    evening.wait(10)
    evening.end(first, Outcome(0))
    evening.wait(10)
    evening.end(second, Outcome(0))
    assert [sorted(pair) for pair in evening.tables.values()] == [["p0", "p4"], ["p1", "p2"]]


@pytest.mark.parametrize("minutes", [None, 20])
def test_leaving_never_improves_a_place_however_close_it_is(minutes):
    for seed in range(120):
        evening = Evening(seed, 4 + seed % 3, minutes)
        evening.begin(len(evening.nicks))
        for _ in range(3 + seed // 3 % 3 + 2 * (seed % 3)):
            evening.end(evening.rng.choice(list(evening.tables)), Outcome(evening.rng.randrange(2)))
            evening.wait(10)
        evening.leave(evening.rng.choice(evening.active))


@pytest.mark.parametrize("seed", range(10))
def test_of_those_who_are_free_the_pair_that_has_met_least_plays(seed):
    evening = Evening(seed, 5 + seed % 3 * 2, 60)
    evening.begin(len(evening.nicks))
    for _ in range(60):
        table_id = evening.rng.choice(list(evening.tables))
        free, before = evening.free + evening.tables[table_id], set(evening.tables)
        least = min(evening.met(*pair) for pair in combinations(free, 2))
        evening.end(table_id, Outcome(0))
        evening.wait(NEW_OPPONENT_SECONDS)
        (new,) = set(evening.tables) - before
        assert evening.met(*evening.tables[new]) == least + 1


def test_players_who_owe_each_other_a_game_in_a_ring_play():
    evening = Evening(0, 3, 20)
    for nick in evening.nicks:
        evening.join(nick)
    for at, entrant in enumerate(evening.tournament.entrants):
        entrant.owes = (at + 1) % 3
    evening.do(events.Begun())
    assert len(evening.tables) == 1


def test_the_field_has_a_limit_and_a_place_given_up_is_free_again():
    evening = Evening(0, 34, None)
    for nick in evening.nicks[:32]:
        evening.join(nick)
    with pytest.raises(GameError, match="takes 32 players"):
        evening.join("p32")
    evening.do(shared.Left(5))
    evening.join("p33")
    assert len(evening.tournament.entrants) == len(evening.active) == 32
