"""Showing a game, a person's games, or a channel's tables."""

from __future__ import annotations

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...sessions.players.names import same_channel
from ...sessions.table import clocks, phrases
from ...sessions.table.table import Place, Table
from ...text import roughly, sentences, unhighlighted
from ..runtime.loaded_plugin import PLUGINS, LoadedPlugin
from ..runtime.room import rooms_of
from . import choosing
from .call import Call

_LISTED_TABLES = 8
_LISTED_CHALLENGES = 5


def status(call: Call) -> list[str]:
    """[<channel>] [<table>|<nick>]

    Shows the position in your game and whose move it is, or else the tables in the channel. With a
    table's number or a player's nick, shows that game as a spectator sees it. For the bot's owner,
    all counts the whole bot's tables.
    """
    first = call.words[0] if call.words else ""
    # In #3 it is a table's number, and in &ann a rank.
    if _is_inside(call, first) or (first.startswith("#") and not first[1:].isdigit()):
        return [_in_channel(call, first, call.names[1:])]
    if call.is_relayed:
        channel, _words = call.channel_and_words("status #channel")
        return [_in_channel(call, channel, call.names)]
    if first.lower() == "all" and call.is_owner:
        return list(map(_count, PLUGINS))
    place, slow = call.place(), call.slow_places()
    if call.words:
        named, _rest = choosing.named_game(call, call.words)
        table = named.table if named else choosing.named_table(call, _watchable(call), call.names)
        return [_position(call, table)]
    if place is None and len(slow) == 1:
        place = slow.pop()
    own = [_position(call, place.table)] if place else []
    challenges = (
        phrases.invitation(call.scene, table, call.wording, has_computer=False)
        for table in call.lobby.invitations(call.who)[:_LISTED_CHALLENGES]
        if same_channel(call.channel or table.channel, table.channel)
    )
    if others := sentences(*(_slow_entry(call, each) for each in slow), *challenges):
        own.append(others)
    if call.channel is None:
        return own or [call.not_seated().translated(_)]
    is_live = place and not place.table.is_slow
    shows_tables = not own or (not is_live and call.room.lobby.on_show_in(call.channel))
    return [*own, _tables(call, call.channel)] if shows_tables else own


def _is_inside(call: Call, channel: str) -> bool:
    """Whether all who will read the answer may see that channel's tables."""
    if call.channel:
        return same_channel(call.channel, channel)
    if call.is_relayed or not call.network.is_in(channel):
        return False
    return bool(call.network.members.get(call.who.nick, channel)) or call.is_owner


def _in_channel(call: Call, channel: str, words: list[str]) -> str:
    if not _is_inside(call, channel):
        # The same for every channel, so that it does not tell of a secret one.
        raise GameError("Ask in that channel, or in private while you are in it.")
    tables = call.room.lobby.live_in(channel) + call.room.lobby.slow_in(channel)
    if not (tables or call.channel):
        return _("There is no table in {channel}.").format(channel=channel)
    if words:
        return _position(call, choosing.named_table(call, tables, words))
    return _tables(call, channel)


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


def _position(call: Call, table: Table) -> str:
    if table.daily and call.channel:
        return _("The daily deal is secret. Ask me in private.")
    scene, left = call.room.scene_in(call.channel, table.names), None
    if table.is_slow and table.is_playing:
        left = _("{time} left to move.").format(time=_time_left(call, table))
    return sentences(phrases.status(scene, table, call.wording), left)


def _slow_entry(call: Call, place: Place) -> str:
    table = place.table
    if not table.is_playing:
        return phrases.listing(table, call.wording)
    if place.is_awaited:
        text = _("Slow game with {opponent}: your move, {time} left.")
    else:
        text = _("Slow game with {opponent}: their move, {time} left.")
    return text.format(opponent=unhighlighted(place.opponent.nick), time=_time_left(call, table))


def _time_left(call: Call, table: Table) -> str:
    return roughly(clocks.seconds_left(table, call.room.alarms.now()))


def _tables(call: Call, channel: str) -> str:
    lobby = call.room.lobby
    listed = lobby.on_show_in(channel)[:_LISTED_TABLES]
    more = len(lobby.live_in(channel)) + len(lobby.slow_in(channel)) - len(listed)
    entries = [phrases.listing(table, call.wording) for table in listed]
    if not listed and not more:
        text = _("There is no table here. Type {start} to open one.")
        return text.format(start=call.command("start"))
    text = ngettext(
        "{count} other game is under way; {status} shows it.",
        "{count} other games are under way; {status} shows one.",
        more,
    )
    rest = text.format(count=more, status=call.command("status ") + _("<nick>")) if more else None
    return sentences(*entries, rest)


def _watchable(call: Call) -> list[Table]:
    """List the tables that the caller may look at: in private, their own and those of their
    channels."""
    member, lobby, own = call.network.members.get(call.who.nick), call.room.lobby, call.place()
    channels = [call.channel] if call.channel else list(member.ranks) if member else []
    tables = [own.table] if own and not call.channel else []
    tables += [table for name in channels for table in lobby.live_in(name) + lobby.slow_in(name)]
    return list(dict.fromkeys(tables))
