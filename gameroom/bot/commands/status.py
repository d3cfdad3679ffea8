"""Showing a game, a person's games, or all that is on in a channel."""

from __future__ import annotations

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...sessions.players.names import same_channel
from ...sessions.session import Session
from ...sessions.table import phrases
from ...sessions.table.table import Place
from ...text import sentences, unhighlighted
from ..runtime.loaded_plugin import PLUGINS, LoadedPlugin
from ..runtime.room import rooms_of
from . import which_game
from .call import Call
from .parties import parties_of
from .session_kinds import kind_of, own_groups
from .tables import time_left

_LISTED_TABLES = 8
_LISTED_CHALLENGES = 5


def status(call: Call) -> list[str]:
    """[<channel>] [<table>|<nick>|tournament|party]

    Shows the position in your game and whose move it is, or else all that is on in the channel.
    With a table's number or a player's nick, shows that game as a spectator sees it. For the bot's
    owner, all counts the whole bot's tables.
    """
    first = call.words[0] if call.words else ""
    # In #3 it is a table's number, and in &ann a rank.
    if _may_see(call, first) or (first.startswith("#") and not first[1:].isdigit()):
        return _in_channel(call, first, call.names[1:])
    if call.is_relayed:
        channel, _words = call.channel_and_words("status #channel")
        return _in_channel(call, channel, call.names)
    if first.lower() == "all" and call.is_owner:
        return list(map(_count, PLUGINS))
    place, slow = call.place(), call.slow_places()
    if call.words:
        named, _rest = which_game.named_game(call, call.words)
        table = (
            named.table if named else which_game.named_session(call, _watchable(call), call.names)
        )
        return [_describe(call, table)]
    if place is None and len(slow) == 1:
        place = slow.pop()
    own = [_describe(call, place.table)] if place else []
    challenges = (
        phrases.invitation(call.scene, table, call.wording, has_computer=False)
        for table in call.lobby.invitations(call.who)[:_LISTED_CHALLENGES]
        if same_channel(call.channel or table.channel, table.channel)
    )
    parked = [call.not_seated().translated(_)] if call.lobby.parked_players.find(call.who) else []
    if others := sentences(*(_slow_entry(call, each) for each in slow), *parked, *challenges):
        own.append(others)
    is_playing = call.room.is_busy(call.who)
    if call.channel is None:
        groups = [] if is_playing else own_groups(call) or parties_of(call.room, call.who)
        own += [_describe(call, each) for each in groups if each.is_live]
        return own or [call.not_seated().translated(_)]
    if is_playing:
        return own
    return [*own, *_all_in(call, call.channel)] if own else _in_channel(call, call.channel, [])


def _describe(call: Call, session: Session) -> str:
    return kind_of(session).describe(call, session)


def _may_see(call: Call, channel: str) -> bool:
    is_for_owner = not call.channel and call.is_owner and call.network.is_in(channel)
    return call.is_inside(channel) or is_for_owner


def _in_channel(call: Call, channel: str, words: list[str]) -> list[str]:
    if not _may_see(call, channel):
        # The same for every channel, so that it does not tell of a secret one.
        raise GameError("Ask in that channel, or in private while you are in it.")
    sessions = _sessions_in(call, channel)
    if not (sessions or call.channel):
        return [_("There is no table in {channel}.").format(channel=channel)]
    if words:
        return [_describe(call, which_game.named_session(call, sessions, words))]
    nothing = _("There is no table here. Type {start} to open one.")
    if lines := _all_in(call, channel, lists_all=True):
        return lines
    return [nothing.format(start=call.command("start"))]


def _sessions_in(call: Call, channel: str) -> list[Session]:
    lobby = call.room.lobby
    return [*lobby.live_in(channel), *lobby.slow_in(channel), *lobby.group_play_in(channel)]


def _all_in(call: Call, channel: str, lists_all: bool = False) -> list[str]:
    """Describe the tables, the tournament and the party. Slow games alone need `lists_all`."""
    lobby = call.room.lobby
    has_tables = lobby.on_show_in(channel) or (lists_all and lobby.slow_in(channel))
    groups = [_describe(call, each) for each in lobby.group_play_in(channel)]
    return [_tables(call, channel), *groups] if has_tables else groups


def _count(plugin: LoadedPlugin) -> str:
    lobbies = [room.lobby for room in rooms_of(plugin)]
    tables = [table for lobby in lobbies for table in lobby if table.is_live]
    slow, private = (sum(t.is_slow for t in tables), sum(t.is_private for t in tables))
    # Translators: Counts. Word it so that any number fits.
    text = _(
        "{plugin}, on all networks. Live tables in channels: {live}. In private: {private}."
        " Slow: {slow}. Tournaments: {tournaments}."
    )
    return text.format(
        plugin=plugin.title,
        live=len(tables) - slow - private,
        private=private,
        slow=slow,
        tournaments=sum(each.is_live for lobby in lobbies for each in lobby.tournaments.values()),
    )


def _slow_entry(call: Call, place: Place) -> str:
    table = place.table
    if not table.is_playing:
        return phrases.listing(table, call.wording)
    if place.is_awaited:
        text = _("Slow game with {opponent}: your move, {time} left.")
    else:
        text = _("Slow game with {opponent}: their move, {time} left.")
    return text.format(opponent=unhighlighted(place.opponent.nick), time=time_left(call, table))


def _tables(call: Call, channel: str) -> str:
    lobby = call.room.lobby
    listed = lobby.on_show_in(channel)[:_LISTED_TABLES]
    more = len(lobby.live_in(channel)) + len(lobby.slow_in(channel)) - len(listed)
    entries = [phrases.listing(table, call.wording) for table in listed]
    text = ngettext(
        "{count} other game is under way; {status} shows it.",
        "{count} other games are under way; {status} shows one.",
        more,
    )
    rest = text.format(count=more, status=call.command("status ") + _("<nick>")) if more else None
    return sentences(*entries, rest)


def _watchable(call: Call) -> list[Session]:
    """List what the caller may look at: in private, their own table and all in their channels."""
    member, own = call.network.members.get(call.who.nick), call.place()
    channels = [call.channel] if call.channel else list(member.ranks) if member else []
    sessions = [each for name in channels for each in _sessions_in(call, name)]
    return list(dict.fromkeys([own.table, *sessions] if own and not call.channel else sessions))
