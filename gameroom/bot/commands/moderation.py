"""What an op can do about a game, or about a person."""

from __future__ import annotations

import re
import time

from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, STOPPED, Outcome
from ...sessions import events
from ...sessions.party.machine import Removed
from ...sessions.players.names import fold, same_channel
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...sessions.tournament.events import Left
from ...store.bans import Ban
from ...text import bare_name, duration, listed, quoted, roughly, sentences, unhighlighted
from ..limnoria.i18n import _
from . import choosing
from .bans import bans_in, covers, person_of
from .call import Call, Command, Route
from .records import in_other_games

_LENGTH = re.compile(r"(?:for )?([1-9][0-9]{0,3}) ?(m|mins?|minutes?|h|hours?|d|days?|w|weeks?)")
_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_LISTED_BANS = 30


def stop(call: Call) -> list[str] | None:
    """[<channel>] [<table>]

    Ends a game with no result, or closes an open table. For channel ops; the number is needed only
    if the channel has several tables, and for a slow game. In private, the bot's owner can name the
    player of a private game.
    """
    table = _table_to_stop(call)
    # A slow table stores this line until its players have heard it, out of reach of `forget`.
    text = _("An op stops table {number}.") if table.is_slow else _("{op} stops table {number}.")
    why = text.format(op=call.who.nick, number=table.number)
    op = call.identities.enrol(call.who)
    call.room.apply(table, events.Ended(Outcome(None, STOPPED), why, by=op))
    is_told = call.channel and same_channel(table.channel, call.channel)
    return None if is_told else [_("Table {number} is stopped.").format(number=table.number)]


def _table_to_stop(call: Call) -> Table:
    lobby = call.room.lobby
    names_channel = call.words and call.network.irc.isChannel(call.words[0])
    if not (call.channel or names_channel) and call.is_owner and lobby.live_in(None):
        return choosing.named_table(call, lobby.live_in(None), call.names)
    channel, words = call.channel_and_words("stop #channel [table]")
    call.require_op(channel)
    live, slow = lobby.live_in(channel), lobby.slow_in(channel)
    if not (live or slow):
        raise GameError("There is no table in {channel}.", channel=channel)
    is_plain = len(live) == 1 and not words
    return live[0] if is_plain else choosing.named_table(call, live + slow, words)


def ban(call: Call) -> list[str]:
    """[<channel>] [<nick> [<duration>]]

    Bans a person from this game in the channel, for a time such as 30m, 2h or 7d, or else until an
    op lifts it. They forfeit their live game and leave the tournament. Alone, lists the bans. For
    channel ops.
    """
    channel, words = _channel_of_op(call, "ban #channel [nick [duration]]")
    if not words:
        return [_ban_list(call, channel)]
    seconds, who = _read_length(call, words[1:]), _find(call, channel, bare_name(words[0]))
    if who is None:
        raise GameError(
            "I see no player {nick} in {channel}. Name somebody who is there, or at a table there.",
            nick=quoted(words[0]),
            channel=channel,
        )
    new = Ban(who.nick, who.mask, who.account, time.time() + seconds if seconds else None)
    with call.storage.transaction():
        call.storage.bans.add(call.network.name, fold(channel), new)
    _remove(call, channel, new)
    if seconds:
        text = _("{nick} is banned from {plugin} in {channel} for {time}.")
    else:
        text = _("{nick} is banned from {plugin} in {channel}, until an op lifts the ban.")
    plugin, length = call.plugin.title, duration(seconds)
    done = text.format(nick=who.nick, plugin=plugin, channel=channel, time=length)
    return [sentences(done, _own_bans(call, "ban"))]


def unban(call: Call) -> list[str]:
    """[<channel>] <nick>

    Lifts a person's ban from this game in the channel. For channel ops.
    """
    channel, words = _channel_of_op(call, "unban #channel nick")
    bans, nick = bans_in(call.room, channel), bare_name(" ".join(words))
    named = [person_of(each) for each in bans if call.network.same(each.nick, nick)]
    people = named or list(filter(None, [_find(call, channel, nick)]))
    lifted = [each for each in bans if any(covers(each, who) for who in people)]
    if not lifted:
        raise GameError(
            "Name somebody who is banned in {channel}. {ban} lists them.",
            channel=channel,
            ban=call.command("ban" if words == call.words else f"ban {channel}"),
        )
    with call.storage.transaction():
        for each in lifted:
            call.storage.bans.lift(call.network.name, fold(channel), each)
    done = _("{nick} may play {plugin} in {channel} again.")
    done = done.format(nick=nick, plugin=call.plugin.title, channel=channel)
    return [sentences(done, _own_bans(call, "unban"))]


def _channel_of_op(call: Call, usage: str) -> tuple[str, list[str]]:
    channel, words = call.channel_and_words(usage)
    call.require_here_or_private(channel)
    call.require_op(channel)
    return channel, words


def _read_length(call: Call, words: list[str]) -> int:
    """Return the seconds that the words name, or 0 if there are no words."""
    length = _LENGTH.fullmatch(" ".join(words).lower())
    if words and not length:
        raise GameError(
            "Give a time such as 30m, 2h, 7d or 4w, or no time for a lasting ban: {example}",
            example=call.command("ban ") + _("<nick>") + " 2h",
        )
    return int(length[1]) * _SECONDS[length[2][0]] if length else 0


def _find(call: Call, channel: str, nick: str) -> Who | None:
    """Return whoever has the nick in the channel, or else has a seat there under it."""
    network, lobby = call.network, call.room.lobby
    refs = (ref for ref in lobby.named(nick) if same_channel(ref.session.channel, channel))
    people = [ref.seat.who for ref in refs]
    if member := network.members.get(nick, channel):
        # A seat may know an account of which the server tells only when its owner speaks.
        people = [network.identify(member), *(who for who in people if who.mask == member.mask)]
    people = [who for who in people if who.mask and not network.is_me(who.nick)]
    return max(people, key=lambda who: bool(who.account), default=None)


def _remove(call: Call, channel: str, new: Ban) -> None:
    """Take a banned person out of all but their slow games, which a short ban must not cost."""
    lobby = call.room.lobby
    seats = found.seats if (found := lobby.tournament_in(channel)) else ()
    for at in [at for at, entrant in enumerate(seats) if covers(new, entrant.who)]:
        # One entrant's leaving may end the tournament.
        if (found := lobby.tournament_in(channel)) and at in found.active:
            call.room.apply(found, Left(at))
    if party := lobby.party_in(channel):
        call.room.apply(party, Removed(person_of(new)))
    for table in lobby.on_show_in(channel):
        seat = next((seat for seat in table.seats if covers(new, seat.who)), None)
        if seat is None:
            continue
        if table.is_open:
            outcome, why = Outcome(None, STOPPED), _("{nick} is banned.")
        else:
            outcome = Outcome(1 - table.index(seat), RESIGNED)
            why = _("{nick} is banned, and forfeits.")
        call.room.apply(table, events.Ended(outcome, why.format(nick=seat.nick)))


def _ban_list(call: Call, channel: str) -> str:
    bans, plugin = bans_in(call.room, channel), call.plugin.title
    entries = [
        unhighlighted(each.nick) + (f" ({roughly(each.until - time.time())})" if each.until else "")
        for each in bans[:_LISTED_BANS]
    ]
    if len(bans) > len(entries):
        entries.append(_("{count} more").format(count=len(bans) - len(entries)))
    if entries:
        text = _("Banned from {plugin} in {channel}, with any time left: {people}.")
    else:
        text = _("Nobody is banned from {plugin} in {channel}.")
    return text.format(plugin=plugin, channel=channel, people=", ".join(entries))


def _own_bans(call: Call, name: str) -> str | None:
    others = in_other_games(call, name)
    text = _("Each game has its own bans: see {commands}.")
    return text.format(commands=listed(others)) if others else None


COMMANDS = {
    "stop": Command(stop, Route.LITERAL),
    "ban": Command(ban, Route.LITERAL),
    "unban": Command(unban, Route.LITERAL),
}
