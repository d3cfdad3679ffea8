"""Playing over IRC. A duel keeps its own copy of the game, and holds the bot's lines to it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from gameroom.rules import leviathan, undercut

from .client import BOT, CHANNEL

# For tests in which one host sends more commands than Limnoria allows in a minute.
NO_FLOOD_GUARD = {
    "supybot.abuse.flood.command": False,
    "supybot.abuse.flood.command.invalid": False,
}
BACK = "I am back, and play goes on"
CHARACTER = r"\b[AEPRS][0-9]{1,2}[XY]\b"
HAND = "Your hand:"


class BotGone(AssertionError):
    """The bot quit while a player was waiting for it."""


def option(plugin, name):
    return f"supybot.plugins.{plugin}.{name}"


def arrive(server, *nicks, channel=CHANNEL, **options):
    """New users, who join in this order. InspIRCd lets people in only once a second."""
    with ThreadPoolExecutor(len(nicks)) as pool:
        clients = pool.map(lambda nick: server.client(nick, None, **options), nicks)
        return [client.join(channel) for client in clients]


def mark(client):
    """A value for `since` that is past all that the server has sent to this client so far."""
    client.sync()
    return len(client.lines)


def await_bot(client, pattern, since, to=None, **options):
    """The bot's first matching line from `since` on, or BotGone."""
    __tracebackhide__ = True
    earlier = (client.lines[index] for index in reversed(range(since)))
    line = next((line for line in earlier if line.nick == BOT), None)
    if line is None or line.command != "QUIT":
        wanted = rf"^\S+ (?:PRIVMSG|NOTICE) {re.escape(to) if to else '[^ ]+'} (?=:).*(?:{pattern})"
        line = client.wait_for(rf"^\S+ QUIT|{wanted}", sender=BOT, since=since, **options)
    if line.command == "QUIT":
        raise BotGone(f"The bot quit before it said {pattern!r}.\n{client.transcript}")
    return line


def ask(client, text, answer, to=None, **options):
    """Send `text` to the bot in private, and wait for the answer."""
    __tracebackhide__ = True
    since = mark(client)
    client.whisper(text)
    return await_bot(client, answer, since, to, **options)


def tell(client, text, answer, **options):
    """Say `text` in the client's channel, and wait for the answer there."""
    __tracebackhide__ = True
    since = mark(client)
    client.say(text)
    return await_bot(client, answer, since, client.channel, **options)


def settle(client):
    """Return once a bot without a throttle has sent all that it had to say.

    The first answer can overtake lines that wait in the outbox; the second cannot.
    """
    for _ in range(2):
        ask(client, "ping", "pong", client.nick)


def total(names, scores):
    first, second = (f"{name}({score})" for name, score in zip(names, scores))
    return f"Total: {first}, {second}."


def hand_in(line):
    """The characters in a `Your hand:` line."""
    listing = re.split(r"\.(?: |$)", line.text.partition(HAND)[2])[0]
    return sorted(re.findall(rf"(?<!beat ){CHARACTER}", listing))


class Duel:
    """Two people at a table in their channel. Replace one in `players` when they reconnect.

    `state` is the game as the bot has acknowledged it. `hoped` is ahead of it by one move while
    that move is on its way.
    """

    plugin = prefix = first_prompt = None

    def __init__(self, host, guest, seed=0):
        self.players = [host, guest]
        self.channel = host.channel
        self.rng = Random(seed)
        self.state = self.hoped = None

    @property
    def names(self):
        return [player.nick for player in self.players]

    @property
    def total(self):
        return total(self.names, self.state.scores)

    @property
    def awaited(self):
        return self.players[self.state.awaited[0]]

    def start(self, *words, **options):
        self.open(*words, **options)
        return self.join(**options)

    def open(self, *words, **options):
        host = self.players[0]
        answer = rf"{re.escape(host.nick)} (opens table|challenges you)"
        tell(host, " ".join((f".{self.prefix}start", *words)), answer, **options)

    def join(self, **options):
        host, guest = self.players
        marks = {player: mark(player) for player in self.players}
        one, other = map(re.escape, self.names)
        pairing = rf"{one} against {other}\.|{other} against {one}\."
        heading = tell(guest, f".{self.prefix}join {host.nick}", pairing, **options)
        prompts = {
            player: await_bot(player, self.first_prompt, since, player.nick, **options)
            for player, since in marks.items()
        }
        if f" {guest.nick} against {host.nick}." in heading.text:
            self.players.reverse()
        first_state = self.first_state(heading, [prompts[player] for player in self.players])
        self.state = self.hoped = first_state
        return self

    def play(self, moves):
        for _ in range(moves):
            self.move()
        return self

    def finish(self):
        """Play to the end, and check the verdict."""
        since = {player: mark(player) for player in self.players}
        while not self.state.outcome:
            self.move()
        winner, listener = self.state.outcome.winner, self.players[0]
        verdict = "a tie" if winner is None else f"{re.escape(self.names[winner])} wins"
        await_bot(listener, rf"The game is over\. .*{verdict}", since[listener], self.channel)

    def move(self):
        """Make one move, and wait until the bot has acknowledged it."""
        raise NotImplementedError

    def first_state(self, heading, prompts):
        raise NotImplementedError

    def restore(self, saved):
        """The state in a journal's entry or a record."""
        raise NotImplementedError

    def essence(self, state):
        """Equal for two states that are the same game."""
        return state


class UndercutDuel(Duel):
    plugin, prefix = "Undercut", "uc"
    first_prompt = "You are playing"

    def first_state(self, heading, prompts):
        title, goal = re.search(r"(Undercut|Flaunt\d) to (\d+)", heading.text).groups()
        return undercut.new_game(title.lower(), int(goal))

    def restore(self, saved):
        state = undercut.from_record(saved)
        return state.play(*saved["pending"])[0] if saved.get("pending") else state

    def move(self):
        seat = self.rng.choice(self.state.awaited)
        player, pick = self.players[seat], self.rng.choice(undercut.PICKS)
        self.hoped, revealed = self.state.play(seat, pick)
        if revealed:
            line = ask(player, pick, self.reveal(self.hoped), self.channel)
        else:
            # A first pick gets no answer for a while, but the same one again does.
            twice = f"{pick}\r\nPRIVMSG {BOT} :{pick}"
            line = ask(player, twice, f"Your pick is changed to {pick}", player.nick)
        self.state = self.hoped
        return line

    def round(self, thought=(0, 0)):
        """Both pick, each after a random time within `thought`, without waiting for an answer."""
        picks = self.rng.choices(undercut.PICKS, k=2)
        self.hoped = self.state.play(0, picks[0])[0].play(1, picks[1])[0]
        listener, now = self.players[0], 0
        since = mark(listener)
        for at, seat in sorted((self.rng.uniform(*thought), seat) for seat in (0, 1)):
            time.sleep(at - now)
            self.players[seat].whisper(picks[seat])
            now = at
        line = await_bot(listener, self.reveal(self.hoped), since, self.channel)
        self.state = self.hoped
        return line

    def reveal(self, state):
        """A pattern for the announcement of the state's last round."""
        picks = state.public.rounds[-1].picks
        first, second = (f"{re.escape(name)}: {pick}" for name, pick in zip(self.names, picks))
        return rf"{first}[^,]*, {second}[^,]* // .*?{re.escape(total(self.names, state.scores))}"


class LeviathanDuel(Duel):
    """One even deal of characters alone, so that no roll decides anything."""

    plugin, prefix = "Leviathan", "lv"
    first_prompt = HAND

    def first_state(self, heading, prompts):
        points = re.search(r"head start of (\d+)", heading.text)
        hands = [hand_in(prompt) for prompt in prompts]
        return leviathan.from_record(
            {"hands": hands, "head_start": int(points[1]) if points else 0}
        )

    def restore(self, saved):
        return leviathan.from_record(saved)

    def essence(self, state):
        record = leviathan.to_record(state)
        return [sorted(hand) for hand in record["hands"]], record["moves"]

    def hand(self, player):
        return sorted(map(str, self.state.view(self.players.index(player)).hand))

    def move(self):
        player = self.awaited
        character = self.rng.choice(self.hand(player))
        self.hoped, _ = self.state.play(leviathan.parse_move(character), None)
        is_hit = len(self.hoped.hits) > len(self.state.hits)
        answer = re.escape(total(self.names, self.hoped.scores)) if is_hit else rf"\b{character}\b"
        line = ask(player, character, answer, self.channel)
        self.state = self.hoped
        return line


DUELS = {duel.plugin: duel for duel in (UndercutDuel, LeviathanDuel)}
