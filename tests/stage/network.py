"""Just enough of an IRC server, and its users."""

from contextlib import contextmanager
from types import SimpleNamespace

from supybot import conf, irclib, ircmsgs

from gameroom.bot import uptime
from gameroom.bot.outgoing.outbox import PRIORITY
from gameroom.sessions.effects import Priority
from tests.irc.limits import LIMITS

CHANNEL = "#games"
BOT_PREFIX = "bot!bot@bot.example"


class Said(str):
    """The text of a line from the bot, with its `to` and its `command`."""

    def __new__(cls, msg, to):
        said = super().__new__(cls, msg.args[-1])
        said.to, said.command = to, msg.command
        said.is_spare = msg.tagged(PRIORITY) is Priority.LATER
        return said


class Network:
    """Whatever makes something happen returns the lines that the bot said in answer.

    That and `said` leave out the private copies of the channel's lines. `everything` has
    those too.
    """

    def __init__(
        self, stage, name, casemapping="rfc1459", accounts=False, version="", offers="", like=None
    ):
        conf.registerNetwork(name, ssl=False)
        self.stage = stage
        self.irc = irclib.Irc(name, callbacks=stage.callbacks)
        self.irc.driver = SimpleNamespace(connected=False)
        self.casemapping = casemapping
        self.accounts = accounts
        self.limits = LIMITS[like]()
        # For its greeting: 004 and 005.
        self.version, self.offers = version or self.limits.version, offers
        self.users = []
        self.channels = set()
        self.said = []
        self.everything = []
        self.sent = []
        # The server answers nothing, though the socket seems well.
        self.is_silent = False
        # A bouncer answers PINGs, and has not noticed that it has lost its server.
        self.is_cut_off = False
        self._is_held = False
        # From a nick or channel to the numeric with which lines to it are refused.
        self.refused = {}
        self.refusal_text = "No"

    def user(self, nick, mask=None, account=None, channel=CHANNEL):
        user = User(self, nick, mask or f"{nick.lower()}@{nick.lower()}.example", account)
        self.users.append(user)
        if channel:
            user.join(channel)
        return user

    def connect(self, channels=(CHANNEL,)):
        start = len(self.said)
        self.irc.reset()
        self.irc.fastqueue.reset()
        self.irc.driver.connected = True
        if self.accounts:
            self.irc.state.capabilities_ack.update({"account-tag", "extended-join"})
        self.feed(":server 001 bot :Welcome")
        if self.version:
            self.feed(f":server 004 bot server {self.version}")
        supported = f"CHANTYPES=#&+ PREFIX=(qaohv)~&@%+ STATUSMSG=@+ {self.offers}".strip()
        self.feed(f":server 005 bot CASEMAPPING={self.casemapping} {supported} :are supported")
        self.feed(":server 376 bot :End of MOTD")
        for channel in channels:
            self.bot_joins(channel)
        return self.said[start:]

    def disconnect(self):
        self.irc.driver.connected = False
        self.channels.clear()

    def bot_joins(self, channel=CHANNEL):
        self.channels.add(channel)
        nicks = " ".join(["bot", *(user.nick for user in self._members(channel))])
        return self.feed(
            f":{BOT_PREFIX} JOIN {channel}" + " * :bot" * self.accounts,
            f":server 353 bot = {channel} :{nicks}",
            f":server 366 bot {channel} :End of NAMES",
        )

    def kick(self, nick, channel=CHANNEL):
        if nick == "bot":
            self.channels.discard(channel)
        for user in self.users:
            if user.nick == nick:
                user.channels.discard(channel)
        return self.feed(f":op!op@op.example KICK {channel} {nick} :out")

    def mode(self, change, channel=CHANNEL):
        return self.feed(f":op!op@op.example MODE {channel} {change}")

    def feed(self, *lines):
        start = len(self.said)
        for line in lines:
            if self.irc.driver.connected:
                self.irc.feedMsg(ircmsgs.IrcMsg(line))
        self.stage.settle()
        return self.said[start:]

    @contextmanager
    def held(self):
        """Nothing leaves the bot's queue but by `take`, as under a long throttle."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
        self.stage.settle()

    def flow(self):
        while not self._is_held and self.irc.driver.connected and self.take():
            pass

    def take(self):
        msg = self.irc.takeMsg()
        if msg is None:
            return None
        self.sent.append(msg)
        if msg.command in ("PRIVMSG", "NOTICE", "CPRIVMSG", "CNOTICE"):
            copies = [self._deliver(Said(msg, to)) for to in msg.args[0].split(",")]
            return copies[0]
        for line in () if self.is_silent else self._answer(msg):
            self.irc.feedMsg(ircmsgs.IrcMsg(line))
        return msg

    def _deliver(self, said):
        self.everything.append(said)
        if not said.is_spare:
            self.said.append(said)
        refusal = self.limits.refusal(said.command, said.to, uptime.seconds())
        if said.to in self.refused and not said.command.startswith("C"):
            refusal = f"{self.refused[said.to]} bot {said.to} :{self.refusal_text}"
        said.is_refused = bool(refusal)
        if refusal:
            self.irc.feedMsg(ircmsgs.IrcMsg(f":server {refusal}"))
        return said

    def take_line(self):
        """The next line for people to read, past any PING."""
        while (taken := self.take()) and not isinstance(taken, Said):
            pass
        return taken

    def _answer(self, msg):
        if msg.command == "PING":
            yield f":server PONG server :{msg.args[0]}"
        elif self.is_cut_off:
            return
        elif msg.command == "ISON":
            yield f":server 303 bot :{msg.args[0]}"
        elif msg.command == "WHO":
            channel = msg.args[0]
            for user in self._members(channel):
                ident, host = user.mask.split("@")
                who = f"{user.nick} {'G' if user.is_away else 'H'}"
                if self.accounts:
                    fields = f"{ident} 127.0.0.1 {host} {who} {user.account or 0}"
                    yield f":server 354 bot 1 {fields} :x"
                else:
                    yield f":server 352 bot {channel} {ident} {host} server {who} :0 x"
            yield f":server 315 bot {channel} :End of WHO"

    def _members(self, channel):
        return [user for user in self.users if channel in (*user.channels, user.nick)]


class User:
    def __init__(self, network, nick, mask, account):
        self.network, self.nick, self.mask, self.account = network, nick, mask, account
        self.channels = set()
        self.is_away = False
        self.lines_dropped = 0

    def say(self, text, channel=CHANNEL):
        is_seen = channel in self.network.channels and self._passes(channel)
        return self._send(f"PRIVMSG {channel} :{text}", is_seen)

    def whisper(self, text):
        return self._send(f"PRIVMSG bot :{text}", self._passes("bot"))

    def flood(self, target="bot"):
        """Send notices until the server drops them."""
        while self._passes(target):
            self._send(f"NOTICE {target} :noise", True)

    def join(self, channel=CHANNEL):
        self.channels.add(channel)
        extended = f" {self.account or '*'} :x" * self.network.accounts
        return self._send(f"JOIN {channel}{extended}", channel in self.network.channels)

    def part(self, channel=CHANNEL):
        self.channels.discard(channel)
        return self._send(f"PART {channel}", channel in self.network.channels)

    def quit(self, reason="Bye"):
        self.network.users.remove(self)
        return self._send(f"QUIT :{reason}", self.is_in_sight)

    def rename(self, nick):
        return self._send(f"NICK {nick}", self.is_in_sight, nick=nick)

    def change_host(self, mask):
        return self._send(f"CHGHOST {mask.replace('@', ' ')}", self.is_in_sight, mask=mask)

    def log_in(self, account):
        self.account = account
        return self._send(f"ACCOUNT {account or '*'}", self.is_in_sight)

    @property
    def query(self):
        """All that has reached this nick in private."""
        lines = self.network.everything
        return [line for line in lines if line.to == self.nick and not line.is_refused]

    @property
    def is_in_sight(self):
        return bool(self.channels & self.network.channels)

    def _passes(self, target):
        is_passed = self.network.limits.passes(self.nick, target, uptime.seconds())
        self.lines_dropped += not is_passed
        return is_passed

    def _send(self, text, is_seen, **changes):
        tag = f"@account={self.account} " if self.account and self.network.accounts else ""
        line = f"{tag}:{self.nick}!{self.mask} {text}"
        vars(self).update(changes)
        return self.network.feed(line) if is_seen else []
