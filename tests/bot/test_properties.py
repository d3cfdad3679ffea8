"""Both plugins on two networks, driven at random, with the promises checked at every step."""

import gc
import re
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest
from supybot import schedule

from gameroom.sessions.players.people import Seat
from gameroom.sessions.table.table import Place, Table
from tests.stage import Stage
from tests.stage.play import locked_database, to

GAMES = {"Undercut": "uc", "Leviathan": "lv"}
CHANNELS = ["#games", "#more", "#third"]
OUTSIDER = 3
NICKS = ["ann", "ben", "cy[", "dee", "cpu", "e|f"]
COMMANDS = [
    *["start", "start {nick}", "start cpu easy", "join", "join", "rematch"] * 3,
    *("join 2", "join cpu easy", "leave", "status", "stop", "stop 1", "rules", "play 3", "play"),
    *("stats", "stats {nick}", "top", "replay", "forget", "showoptions", "review", "hand"),
    *("setoption grace 5", "setoption grace unset", "setoption move_timeout 0", "start {junk}"),
    *("setoption move_timeout 40", "setoption {junk} {junk}", "play {junk}", "start bo3"),
    *(
        "start slow",
        "start slow {nick}",
        "join 101",
        "join 102",
        "leave {nick}",
        "start bo3 {nick}",
    ),
    *("tournament join", "tournament leave", "tournament stop", "tournament", "tournament finish"),
    *("party 3", "join party", "leave party", "daily", "notify on", "void 1", "help"),
]
OCCASIONS = [
    ("start slow", "join", "status"),
    ("start bo3", "join", "status"),
    ("tournament open", "tournament join", "tournament begin"),
    ("tournament open 9 minutes", "tournament join", "tournament begin"),
]
JUNK = [
    "0",
    "6",
    "3.5",
    "[",
    "]",
    '"',
    "\x03",
    "\x01x",
    "é" * 99,
    "R99Z",
    "mon",
    "trap",
    "{0}",
    "%s",
]
EXTRAS = [
    "",
    "",
    "",
    " hide",
    " zero",
    " *",
    " +",
    " trap kind",
    " trap run open",
    " rest",
    " mon 9",
]
# Each run has to meet all of the first, and most of the second.
MILESTONES = ["wins!", "no result", "is back", "I am back"]
FEATURES = ["Slow game with", "The tournament begins", "Game 2.", "is locked"]
MISHAPS = ["cannot speak in #", "holding back", "asks for your seat"]
SECRET = re.compile(r"Your hand:|Your pick is changed")
CHARACTER = re.compile(r"\b[AEPRS]\d\d?[XY]\b")


class Crowd:
    """Four people on one network, each with a host or an account of their own. Nicks go round.

    The last channel has a key, and the last person is never in it.
    """

    def __init__(self, net, rng, seen):
        self.net, self.rng, self.seen = net, rng, seen
        self.masks = {person: f"p{person}@p{person}.example" for person in range(4)}
        self.online, self.last_nicks = {}, {}
        self.owners = {}
        # Dead connections that the server has not dropped yet, and whoever has ever left one.
        self.ghosts = []
        self.haunted = set()
        self.hold = ExitStack()
        take = net.take
        net.take = lambda: self._checked(take())
        for channel in CHANNELS[1:]:
            net.bot_joins(channel)
        self._lock_last_channel()
        for person in self.masks:
            self.come_back(person)

    def step(self):
        person = self.rng.choice(list(self.masks))
        if person not in self.online:
            self.come_back(person)
            return
        actions = {
            self.move: 50,
            self.command: 25,
            self.junk: 3,
            self.rename: 3,
            self.change_host: 1,
            self.part_or_join: 4,
            self.quit: 2,
            self.move_the_bot: 2,
            self.throttle: 3,
            self.mute: 2,
            self.refuse: 2,
            self.haunt: 4,
            self.arrange: 3,
            self.impersonate: 3,
            self.abuse_rank: 1,
        }
        self.rng.choices(list(actions), list(actions.values()))[0](person, self.online[person])

    def come_back(self, person):
        account = f"account{person}" if self.net.accounts and person else None
        nick, taken = self.last_nicks.get(person), {user.nick for user in self.net.users}
        while nick in taken:
            nick += "_"
        nick = self._free_nick() if account or not nick else nick
        user = self.net.user(nick, self.masks[person], account, channel=None)
        self.online[person] = user
        for channel in self._channels_of(person):
            user.join(channel)

    def _channels_of(self, person):
        return CHANNELS[:-1] if person == OUTSIDER else CHANNELS

    def _lock_last_channel(self):
        self.net.mode("+k key", CHANNELS[-1])

    def move(self, person, user):
        hand = next(iter(self._hands(person)), [])
        if hand and self.rng.random() < 0.7:
            user.whisper(self.rng.choice(hand) + self.rng.choice(EXTRAS))
        else:
            user.whisper(self.rng.choice("12345"))

    def command(self, person, user):
        text = self.rng.choice(list(GAMES.values())) + self.rng.choice(COMMANDS).format(
            nick=self.rng.choice(NICKS), junk=self.rng.choice(JUNK)
        )
        # Whatever their speaking changes, and all that is still to be said, comes first.
        user.whisper("ping")
        before, is_prompt = self._stored(), not self.net.irc.queue
        if user.channels and self.rng.random() < 0.85:
            said = user.say(f".{text}", self.rng.choice(sorted(user.channels)))
        else:
            said = user.whisper(text)
        if is_prompt and len(said) == 1 and "Error: " in said[0]:
            self.seen["refusals"] += 1
            assert self._stored() == before, f"a refusal changed something: {text}: {said}"

    def impersonate(self, person, user):
        """Somebody else has half of what makes a person: their user@host, or else their nick."""
        if not user.is_in_sight or not self.net.irc.driver.connected:
            return
        self.hold.close()
        nick, mask = "mallory", user.mask
        if self.rng.random() < 0.5:
            nick, mask = user.nick, "x9@elsewhere.example"
            self.quit(person, user)
        before, heard = self._history(), len(self.net.everything)
        stranger = self.net.user(nick, mask)
        for command in ("lvhand", "lvleave", "ucleave", "ucforget", "lvforget", "ucreplay"):
            stranger.whisper(command)
        stranger.quit()
        assert "Your hand:" not in " ".join(to(nick, self.net.everything[heard:]))
        assert self._history() == before
        self.seen["strangers"] += 1

    def abuse_rank(self, person, user):
        """No game that an op ends has a winner, unless the op is the one who loses it."""
        game, channel = self.rng.choice(list(GAMES)), self.rng.choice(CHANNELS[:-1])
        if channel not in user.channels & self.net.channels:
            return
        victim = self.rng.choice(list(self.online.values()))
        tables = [place.table for place in self._seats(game) if place.table.channel == channel]
        self.net.mode(f"+o {user.nick}", channel)
        deed = self.rng.choice([f"ban {victim.nick} 1m", f"stop {victim.nick}"])
        user.say(f".{GAMES[game]}{deed}", channel)
        lobby = self.net.stage.room(game, network=self.net.irc.network).lobby
        for table in filter(None, (lobby.get(each.id) for each in tables)):
            if table.outcome and table.outcome.winner is not None:
                assert table.seats[1 - table.outcome.winner].who.mask[1] == str(person)
            self.seen["ended by an op"] += bool(table.outcome)

    def _stored(self):
        return [path.read_bytes() for path in sorted((self.net.stage.data / "gameroom").iterdir())]

    def _history(self):
        databases = (self.net.stage.plugin(game).storage.database for game in GAMES)
        query = "SELECT key, rating, (SELECT count(*) FROM games) FROM players"
        return [each.run(query) for each in databases]

    def arrange(self, person, user):
        """What takes several people's commands, and would seldom come about by chance."""
        game, channel = self.rng.choice(list(GAMES.values())), self.rng.choice(CHANNELS)
        others = [other for other in self.online.values() if other is not user]
        opening, answer, closing = self.rng.choice(OCCASIONS)
        for speaker, text in [
            (user, opening),
            *((each, answer) for each in others),
            (user, closing),
        ]:
            if channel in speaker.channels:
                speaker.say(f".{game}{text}", channel)

    def junk(self, person, user):
        user.whisper(" ".join(self.rng.choices(JUNK, k=self.rng.randint(1, 3))))

    def rename(self, person, user):
        # A change that the bot cannot see, with a line still on its way, is a stated limit.
        if not user.is_in_sight:
            self.hold.close()
        user.rename(self._free_nick())

    def change_host(self, person, user):
        if user.is_in_sight:
            self.masks[person] = f"p{person}@{self.rng.getrandbits(32)}.example"
            user.change_host(self.masks[person])

    def part_or_join(self, person, user):
        channel = self.rng.choice(self._channels_of(person))
        (user.part if channel in user.channels else user.join)(channel)

    def quit(self, person, user):
        if not user.is_in_sight:
            self.hold.close()
        self.last_nicks[person] = self.online.pop(person).nick
        user.quit()

    def move_the_bot(self, person, user):
        channel = self.rng.choice(CHANNELS)
        if not self.net.irc.driver.connected:
            self.net.connect(CHANNELS)
            self._lock_last_channel()
        elif channel not in self.net.channels:
            self.net.bot_joins(channel)
            self._lock_last_channel()
        elif self.rng.random() < 0.3:
            self.net.kick("bot", channel)
        elif self.rng.random() < 0.3:
            self.net.disconnect()
        elif channel in user.channels:
            self.net.mode(f"+o {user.nick}", channel)

    def throttle(self, person, user):
        self.hold.close()
        if self.rng.random() < 0.5:
            self.hold.enter_context(self.net.held())

    def mute(self, person, user):
        self.net.mode(self.rng.choice(["+m", "-m", "-m", "-m"]), self.rng.choice(CHANNELS))

    def refuse(self, person, user):
        if self.net.refused:
            self.net.refused.clear()
        elif self.rng.random() < 0.3:
            self.net.refused[self.rng.choice(CHANNELS)] = "404"
        else:
            self.net.refused[user.nick] = self.rng.choice(["439", "707", "716"])

    def haunt(self, person, user):
        if self.ghosts:
            self.ghosts.pop().quit("Ping timeout")
        elif person < 3 and self._hands(person):
            self.ghosts.append(user)
            self.haunted.add(person)
            self.last_nicks[person] = user.nick
            self.come_back(person)
            self.online[person].whisper("lvhand")
            self.net.stage.wait(self.rng.choice([0, 20]))

    def check_seats(self):
        for game in GAMES:
            places = [place for place in self._seats(game) if self._owner(game, place) is not None]
            live = [each for each in places if not (each.table.is_slow or each.table.is_parked)]
            nicks = [place.seat.nick for place in live if place.seat.presence.is_tracked]
            assert len(nicks) == len(set(nicks)), f"one connection has two seats in {game}"
            self._check_tracked(game)
            # Under a nick that the bot did not see them take, a person is somebody else.
            seats = [(self._owner(game, place), place.seat) for place in live]
            holders = [
                person
                for person, seat in seats
                if person in self.online.keys() - self.haunted
                if seat.who.account or seat.nick == self.online[person].nick
            ]
            assert len(holders) == len(set(holders)), f"two seats in {game}"

    def _check_tracked(self, game):
        """Whoever has a tracked nick is the seat's person, in a tournament too."""
        room = self.net.stage.room(game, network=self.net.irc.network)
        holders = {user.nick: user.mask[1] for user in self.net.users}
        for each in room.lobby.sessions.values() if room and room.network.is_up else ():
            for seat in each.seats:
                if seat.presence.is_tracked and seat.who.mask:
                    assert holders.get(seat.nick) == seat.who.mask[1], (each, seat)

    def _seats(self, game):
        room = self.net.stage.room(game, network=self.net.irc.network)
        tables = [table for table in room.lobby if not table.outcome] if room else []
        return [Place(table, table.index(seat)) for table in tables for seat in table.people]

    def _owner(self, game, place):
        """The person behind a seat, who must never change."""
        person = int(place.seat.who.mask[1])
        if place.table.is_playing:
            first = self.owners.setdefault((place.table.id, place.at), person)
            assert first == person, f"a seat in {game} was stolen"
        return person

    def _hands(self, person):
        return [
            [str(card) for card in place.view.hand]
            for place in self._seats("Leviathan")
            if place.table.is_playing and self._owner("Leviathan", place) == person
        ]

    def _checked(self, line):
        if not isinstance(line, str):
            return line
        self.seen.update(word for word in MILESTONES + MISHAPS + FEATURES if word in line)
        if OUTSIDER in self.online and line.to == self.online[OUTSIDER].nick:
            assert CHANNELS[-1] not in line, "a closed channel was named to an outsider"
        if SECRET.search(line):
            assert line.to not in CHANNELS
            readers = [person for person, user in self.online.items() if user.nick == line.to]
            if readers and "Your hand:" in line:
                self.seen["hands"] += 1
                hands, shown = self._hands(readers[0]), set(CHARACTER.findall(line))
                assert any(hand and set(hand) <= shown for hand in hands), (line, hands)
            elif readers:
                assert readers[0] in [self._owner("Undercut", s) for s in self._seats("Undercut")]
        return line

    def _free_nick(self):
        taken = {user.nick for user in self.net.users}
        return self.rng.choice([nick for nick in NICKS if nick not in taken])


def count_alive(kind):
    gc.collect()
    return sum(type(thing) is kind for thing in gc.get_objects())


@pytest.mark.parametrize("seed", (0, 3, 5, 6))
def test_nothing_is_stuck_stolen_leaked_or_left_behind(tmp_path, seed):
    rng, seen = Random(seed), Counter()
    before = count_alive(Table), count_alive(Seat)
    with Stage(tmp_path, seed=seed) as stage:
        for game in GAMES:
            stage.set(f"plugins.{game}.private_games", True)
            stage.set(f"plugins.{game}.moves_per_minute", 0)
        stage.set("plugins.Undercut.undercut_goal", 12)
        networks = stage.net, stage.network("other", casemapping="ascii", accounts=True)
        crowds = [Crowd(net, rng, seen) for net in networks]

        lock = ExitStack()
        for _ in range(2500):
            luck = rng.random()
            if luck < 0.005 or luck > 0.85:
                lock.close()
            if luck > 0.99:
                lock.enter_context(locked_database(stage))
            elif luck < 0.005:
                for crowd in crowds:
                    crowd.hold.close()
                stage.reload(rng.choice(list(GAMES)))
            elif luck < 0.008:
                stage.jump(rng.choice([30, 1000]))
            elif luck < 0.04:
                stage.wait(rng.choice([1, 5, 5, 60, 200]))
            else:
                rng.choice(crowds).step()
            for crowd in crowds:
                crowd.check_seats()
            assert all("Cannot write" in line for line in stage.errors), stage.errors
        lock.close()
        assert sum(word in seen for word in FEATURES) >= 3, seen
        assert min(seen["hands"], seen["refusals"], seen["strangers"]) > 20, seen
        for game in GAMES:
            shown = stage.plugin(game).storage.history.public.latest_games(1000)
            assert CHANNELS[-1] not in {each.channel for each in shown}
        assert all(seen[word] for word in MILESTONES), seen
        assert sum(word in seen for word in MISHAPS) >= 2, seen

        # Everybody walks away, and every table has to end by itself.
        for crowd in crowds:
            crowd.hold.close()
            crowd.net.connect(CHANNELS)
            for person, user in list(crowd.online.items()):
                crowd.quit(person, user)
            for ghost in crowd.ghosts:
                ghost.quit()
        stage.wait(14 * 86400)
        for game in GAMES:
            assert not (stage.tables(game) or stage.plugin(game).thinker._jobs)
            for room in stage.rooms(game):
                assert not any(roster._index for roster in room.lobby.rosters)
                assert not (room.outbox or room.alarms._set)
            stage.reload(game)
            assert not stage.tables(game)
        assert not [name for name in schedule.schedule.events if "-alarms-" in str(name)]
        assert (count_alive(Table), count_alive(Seat)) == before
        assert stage.errors == []
