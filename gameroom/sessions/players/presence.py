"""Where a person can be reached now, and how the server's news changes that.

Every seat, at a table, in a tournament or at a party, holds one `Presence`. Only four
events change it: `Seen`, `Renamed`, `Gone` and `Paused`. The bot applies them at once, whether or
not anything can be stored, and then lets the session react to the difference. A
presence passes whole to its person's next table.

It answers two separate questions.

Is the nick still theirs? It is while it is *tracked*: in any channel of the bot's, so that the bot
would see it change or quit. Otherwise the bot can be sure only for a moment after they have spoken
or the server has vouched for them. Secrets go only to a nick that is surely theirs.

Are they here? They are *found* once seen where their table wants them, and *away* once missed
there. Between the two, the bot does not know: it has been out itself, or the table does not
need their presence.

The clocks follow from this. A clock runs only against somebody who knows that it is their turn.
Being away holds it, twice in a turn at most, and being away for longer than the grace loses the
game. Nobody whom the bot has not seen since it started loses a live game. A slow game misses
nobody, so its clock always runs: otherwise anybody could sit out a lost game.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, Union

from .names import loosest

# A person who shares no channel with the bot is taken to keep their nick for this long
# after speaking.
CONFIRMED_SECONDS = 5


class Who(NamedTuple):
    """A connection as the server shows it at one moment. `mask` is user@host."""

    nick: str
    mask: str
    account: str | None = None

    def may_be(self, other: Who) -> bool:
        """Whether one person could be behind both: by account, or else by user@host."""
        if self.account and other.account:
            return loosest(self.account) == loosest(other.account)
        return bool(self.mask) and self.mask == other.mask


class Seen(NamedTuple):
    """This connection has shown that it is the seat's person."""

    who: Who
    is_tracked: bool = True
    # The connection is in the session's channel, or the session needs it in none.
    is_present: bool = True
    has_same_nick: bool = True
    spoke: bool = False
    # The channel hides its members, so being on the network is all that we can see.
    may_be_hidden: bool = False
    # Found in a WHO after the bot joined or started, and not by anything that they did.
    is_roll_call: bool = False


class Renamed(NamedTuple):
    """The seat's connection has a new nick or user@host."""

    who: Who


class Gone(NamedTuple):
    """The seat's connection has left the table's channel, or the bot's sight."""

    is_tracked: bool = False
    # Whether the session needs its players present.
    is_missed: bool = True
    # The nick of whoever has put them out.
    kicked_by: str | None = None


class Paused(NamedTuple):
    """The bot has lost the table's channel, or the network."""

    is_tracked: bool = False


Sighting = Union[Seen, Renamed, Gone, Paused]


@dataclass(frozen=True)
class Presence:
    """The connection that a person last had, and what the bot knows of it."""

    who: Who
    is_tracked: bool = False
    is_found: bool = False
    away_since: float | None = None
    # When they last spoke or the server vouched for them, unless out of touch since.
    confirmed_at: float | None = None
    # False from a restart until they are found.
    was_seen: bool = True
    # Who kicked them, until they rejoin or move. Until then they lose no game.
    kicked_by: str | None = None
    # The nick that the seat had, while a connection holds it under a fallback such as alice_.
    own_nick: str | None = None

    @property
    def is_away(self) -> bool:
        return self.away_since is not None

    def is_confirmed(self, now: float) -> bool:
        """Whether the nick was shown to be theirs a moment ago."""
        return self.confirmed_at is not None and now - self.confirmed_at < CONFIRMED_SECONDS

    def is_in_touch(self, now: float) -> bool:
        """Whether they are here, under a nick that is surely theirs."""
        return self.is_found and (self.is_tracked or self.is_confirmed(now))

    def after(self, news: Sighting, now: float) -> Presence:
        """Return the presence as the news leaves it."""
        if isinstance(news, Seen):
            return self._seen(news, now) if self._accepts(news) else self
        if isinstance(news, Renamed):
            who = news.who._replace(account=self.who.account)
            return replace(self, who=who, own_nick=_other_than(self.own_nick, who))
        away_since = None
        if isinstance(news, Gone) and (self.is_away or news.is_missed):
            away_since = self.away_since if self.is_away else now
        kicked_by = news.kicked_by if isinstance(news, Gone) and not self.is_away else None
        return replace(
            self,
            is_tracked=news.is_tracked,
            is_found=False,
            away_since=away_since,
            confirmed_at=None,
            kicked_by=self.kicked_by or kicked_by,
        )

    def with_new_grace(self, now: float) -> Presence:
        """Return it with any absence beginning now."""
        return replace(self, away_since=now) if self.is_away else self

    def unconfirmed(self) -> Presence:
        return replace(self, confirmed_at=None)

    def _accepts(self, news: Seen) -> bool:
        if news.has_same_nick:
            return news.spoke or news.is_present or news.may_be_hidden
        if self.is_found and self.is_tracked:
            # A second connection has to speak, and from where the table wants its players.
            return news.spoke and news.is_present
        return news.spoke or news.is_present

    def _seen(self, news: Seen, now: float) -> Presence:
        old, new = self.who, news.who
        confirmed_at = self.confirmed_at if news.has_same_nick else None
        return Presence(
            # The first account stays: logging in to another must not give the seat away.
            Who(new.nick, new.mask or old.mask, old.account or new.account),
            news.is_tracked,
            is_found=True,
            confirmed_at=now if news.spoke or news.may_be_hidden else confirmed_at,
            kicked_by=None if news.is_present else self.kicked_by,
            own_nick=_other_than(self.own_nick or old.nick, new),
        )


def _other_than(nick: str | None, who: Who) -> str | None:
    return None if nick is None or loosest(nick) == loosest(who.nick) else nick
