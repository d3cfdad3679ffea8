"""A scripted IRC user, with a transcript of all that it sent and heard."""

import re
import threading
import time
from dataclasses import dataclass
from itertools import count

from gameroom.cli.play.wire import IrcSocket, Message, plain

BOT = "bot"
CHANNEL = "#games"
PASSWORD = "correct-horse"
TIMEOUT = 15.0


@dataclass(frozen=True)
class Line(Message):
    """A message, and the `time.perf_counter()` at which it arrived."""

    time: float

    @property
    def searchable(self):
        """What patterns are tried on: `:nick!user@host PRIVMSG #games :text`, without colours."""
        return plain(self.raw.partition(" ")[2] if self.tags else self.raw)

    def matches(self, pattern, sender=None, to=None):
        return (
            sender in (None, self.nick)
            and to in (None, self.target)
            and re.search(pattern, self.searchable) is not None
        )


class Client:
    """Connects at once. Whatever sends a line returns the `time.perf_counter()` of sending."""

    def __init__(self, port, nick, ident=None, capabilities=()):
        self.nick = nick
        self.ident = ident or re.sub(r"[^a-z0-9]", "", nick.lower())[:9] or "user"
        self.channel = CHANNEL
        self.lines = []
        self.connected = True
        self._sent = []
        self._cursor = 0
        self._pings = count()
        self._arrival = threading.Condition()
        self._connection = IrcSocket(port)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if capabilities:
            self.raw(f"CAP REQ :{' '.join(capabilities)}")
            self.raw("CAP END")
        self.raw(f"NICK {nick}")
        self.raw(f"USER {self.ident} 0 * :{nick}")
        self.expect(r"^\S+ (376|422) ")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def raw(self, line):
        now = time.perf_counter()
        self._sent.append((now, line))
        self._connection.send(line)
        return now

    def say(self, text, channel=None):
        """Speak in `channel`, or else in the one joined last."""
        return self.raw(f"PRIVMSG {channel or self.channel} :{text}")

    def whisper(self, text, to=BOT):
        return self.raw(f"PRIVMSG {to} :{text}")

    def join(self, channel=CHANNEL):
        self.channel = channel
        self._request(f"JOIN {channel}", rf"(?i)^\S+ 366 \S+ {re.escape(channel)} ")
        return self

    def part(self, channel=None):
        self._request(f"PART {channel or self.channel}", rf"^:{re.escape(self.nick)}!\S+ PART ")

    def rename(self, nick):
        self._request(f"NICK {nick}", rf"^\S+ NICK :?{re.escape(nick)}$")
        self.nick = nick

    def register(self, password=PASSWORD):
        """Register this nick with NickServ, which also logs in."""
        self._request(f"PRIVMSG NickServ :REGISTER {password}", r"^\S+ 900 ")

    def identify(self, account=None, password=PASSWORD):
        self._request(f"PRIVMSG NickServ :IDENTIFY {account or self.nick} {password}", r"^\S+ 900 ")

    def logout(self):
        self._request("PRIVMSG NickServ :LOGOUT", r"(?i)^:NickServ!.*logged out")

    def oper(self):
        """Become a server operator, who may CHGHOST and KILL. miniircd has none."""
        self._request(f"OPER oper {PASSWORD}", r"^\S+ 381 ")

    def mode(self, change):
        """Set a mode of the channel joined last, and wait until the server has."""
        self._request(f"MODE {self.channel} {change}", rf" MODE {re.escape(self.channel)} ")

    def sees(self, nick):
        """Whether somebody of that nick is on the server."""
        return nick in self._request(f"ISON {nick}", r"^\S+ 303 ").text.split()

    def sync(self):
        """Return once the server has handled all that this client sent."""
        token = f"sync{next(self._pings)}"
        self._request(f"PING {token}", rf" PONG .*\b{token}$")

    def quit(self, reason="Bye"):
        self.raw(f"QUIT :{reason}")
        self.wait_until_disconnected()
        self.close()

    def wait_until_disconnected(self, timeout=TIMEOUT):
        self._reader.join(timeout)
        assert not self.connected, f"{self.nick} is still connected.\n{self.transcript}"

    def close(self):
        """Drop the connection without a word."""
        self._connection.close()
        self._reader.join()

    def expect(self, pattern, timeout=TIMEOUT, *, sender=None, to=None):
        """Wait for the next line that matches. The one after it is where the next call starts."""
        __tracebackhide__ = True
        index = self._find(pattern, self._cursor, timeout, sender, to)
        self._cursor = index + 1
        return self.lines[index]

    def wait_for(self, pattern, timeout=TIMEOUT, *, sender=None, to=None, since=0):
        """Like `expect` for lines that come in no set order: it searches `lines[since:]`."""
        __tracebackhide__ = True
        return self.lines[self._find(pattern, since, timeout, sender, to)]

    def heard(self, pattern="", *, sender=None, to=None, since=0):
        """Every matching line so far, without waiting."""
        return [line for line in self.lines[since:] if line.matches(pattern, sender, to)]

    def skip(self):
        """Make `expect` pass over all that has arrived. Returns a value for `since`."""
        self._cursor = len(self.lines)
        return self._cursor

    @property
    def transcript(self):
        entries = [(when, f"-> {line!s}") for when, line in self._sent]
        for index, line in enumerate(list(self.lines)):
            entries.append((line.time, f"{'<-' if index < self._cursor else '<='} {line.raw}"))
        entries.sort(key=lambda entry: entry[0])
        return "\n".join(f"{when - entries[0][0]:8.3f} {text}" for when, text in entries[-60:])

    def _request(self, line, answer):
        since = len(self.lines)
        self.raw(line)
        return self.wait_for(answer, since=since)

    def _find(self, pattern, index, timeout, sender, to):
        __tracebackhide__ = True
        deadline = time.monotonic() + timeout
        with self._arrival:
            while True:
                while index < len(self.lines):
                    if self.lines[index].matches(pattern, sender, to):
                        return index
                    index += 1
                if not self.connected or not self._arrival.wait(deadline - time.monotonic()):
                    break
        why = f"within {timeout:g} s" if self.connected else "before the connection ended"
        where = (f" from {sender}" if sender else "") + (f" to {to}" if to else "")
        raise AssertionError(
            f"{self.nick} heard no {pattern!r}{where} {why}.\n"
            f"(-> sent, <- passed by expect, <= not yet passed)\n{self.transcript}"
        )

    def _read(self):
        for message in self._connection.messages():
            line = Line(**vars(message), time=time.perf_counter())
            with self._arrival:
                self.lines.append(line)
                self._arrival.notify_all()
        with self._arrival:
            self.connected = False
            self._arrival.notify_all()
