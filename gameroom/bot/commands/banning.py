"""The commands that ban a person from a channel's games, and lift a ban."""

from __future__ import annotations

import time

from ...rules.errors import GameError
from ...sessions.players.names import fold, same_channel
from ...sessions.players.presence import Who
from ...store.bans import Ban
from ...text import bare_name, duration, listed, quoted, roughly, sentences, unhighlighted
from ..limnoria.i18n import _
from ..runtime.bans import bans_in, covers, person_of
from . import stopping
from .call import Call
from .lengths import may_be_length, take_length

_LONGEST_SECONDS = 100 * 365 * 86400
_LISTED_BANS = 30


def ban(call: Call) -> list[str]:
    """[<channel>] [<nick> [<duration>] [<reason>]]

    Bans a person from this game in the channel, for a time such as 30m, 2h or 7d, or else until an
    op lifts it. Their live game ends with no result, and they are out of the tournament and the
    party. Alone, lists the bans. For channel ops.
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
        call.identities.keep(op := call.identities.person(call.who))
    seats = (ref for ref in call.room.lobby.find(who) if same_channel(ref.session.channel, channel))
    stopping.remove(call, seats, banned_by=op)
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
    """Return the seconds that the words name, or 0 for a lasting ban. A reason is passed over."""
    seconds, reason = take_length(words)
    # A mistyped length must not pass for a reason, and so ban for good.
    is_mistyped = seconds is None and may_be_length(reason)
    if is_mistyped or not (seconds is None or 0 < seconds <= _LONGEST_SECONDS):
        raise GameError(
            "Give a time such as 30m, 1h30m, 7d or 4w, or no time for a lasting ban: {example}",
            example=call.command("ban ") + _("<nick>") + " 2h",
        )
    return seconds or 0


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
    others = call.in_other_games(name)
    text = _("Each game has its own bans: see {commands}.")
    return text.format(commands=listed(others)) if others else None
