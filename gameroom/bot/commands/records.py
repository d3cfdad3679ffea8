"""Ratings and finished games."""

from __future__ import annotations

import calendar
import re
import time

from ...rules.errors import GameError
from ...rules.fields import Record
from ...store.values import StoredGame
from ...web import game_path
from ..limnoria.i18n import _
from ..options import read_number
from ..runtime.identities import KINDS
from ..runtime.loaded_plugin import PLUGINS
from ..runtime.storage import as_player
from .call import Call
from .ratings_text import Lookup, Standings

_MONTH = re.compile(r"(?:month )?(2[0-9]{3})-(0?[1-9]|1[0-2])")
_MOST_VOIDED_AT_ONCE = 20


def stats(call: Call) -> list[str]:
    """[<nick> [<nick>]]

    Shows a player's rating and results, by default your own. With two nicks, shows how they have
    done against each other.
    """
    if call.is_relayed and not call.names:
        raise GameError("Name a player: another plugin runs this, so it cannot mean you.")
    people = [look_up(call, word) for word in call.names or [call.who.nick]]
    if len(people) > 2:
        raise GameError("Name one player, or two for their games against each other.")
    if len(people) == 2:
        return standings_for(call).head_to_head(call.network.name, people[0], people[1])
    return standings_for(call).stats(call.network.name, people[0])


def top(call: Call) -> list[str]:
    """[<channel>] [month|<year>-<month>]

    Shows the highest ratings on this network, or among those who play in <channel>. With month, it
    shows this month's best results instead, and with 2026-11 that month's.
    """
    network = call.network
    channels = [word for word in call.words if network.irc.isChannel(word)]
    when = " ".join(word.lower() for word in call.words if word not in channels)
    month = _MONTH.fullmatch(when)
    if len(channels) > 1 or not (month or when in ("", "month", "this month")):
        raise GameError(
            "Name a channel, month, both or nothing, as in {example}. Write an earlier month as"
            " 2026-11.",
            example=call.command("top month"),
        )
    channel = channels[0] if channels else None
    month_of = time.time() if when else None
    if month:
        month_of = calendar.timegm((int(month[1]), int(month[2]), 1, 0, 0, 0))
    is_member = channel and not call.is_relayed and network.members.get(call.who.nick, channel)
    return standings_for(call).top(
        network.name,
        channel=channel,
        month_of=month_of,
        names_month=bool(month),
        asked_in=call.channel,
        is_member=bool(is_member),
    )


def void(call: Call) -> list[str]:
    """<id> [<id> ...]

    Takes back the rating points and tallies that finished games moved. The games stay, marked
    void. For the bot's owner, or an op of the games' channel who did not play in them.
    """
    words = " ".join(call.words).replace(",", " ").split()
    game_ids = [n for word in words if (n := read_number(word.lstrip("#"))) is not None]
    if not 0 < len(game_ids) == len(words) <= _MOST_VOIDED_AT_ONCE:
        raise GameError(
            "Give a game's number, or up to {most}, as in {example}. {replay} lists a player's.",
            most=_MOST_VOIDED_AT_ONCE,
            example=call.command("void 12 13"),
            replay=call.command("replay ") + _("<nick>"),
        )
    op, history = call.identities.person(call.who), call.storage.history

    def may_void(game: StoredGame) -> bool:
        if not call.is_op(game.channel):
            return False
        if not call.is_owner and history.has_stake(game, call.records(), op.host_hash or ""):
            raise GameError(
                "You played in game {id} or in its tournament, so only the bot's owner can void it."
                " Nothing has changed.",
                id=game.id,
            )
        return True

    with call.storage.transaction():
        lines = standings_for(call).void(call.network.name, game_ids, as_player(op), may_void)
        call.identities.keep(op)
    return lines


def merge(call: Call) -> list[str]:
    """<from> <into>

    Joins two players' records, and keeps the second. For the bot's owner. A name can be a nick, or
    account:<name>, user:<name> or nick:<name>.
    """
    if not call.is_owner:
        raise GameError("Only the bot's owner can join two records.")
    if len(call.names) != 2:
        raise GameError(
            "Name the record to give up, and then the one to keep, as in {example}",
            example=call.command("merge nick:ann account:ann"),
        )
    source, target = (_named(call, name) for name in call.names)
    return standings_for(call).merge(call.network.name, source, target)


def replay(call: Call) -> list[str]:
    """[<id>|<nick>]

    Shows how a finished game went, by default your last one. With a nick, lists that player's
    latest games.
    """
    game_id = read_number(" ".join(call.words).lstrip("#"))
    standings, network, asker = standings_for(call), call.network.name, _caller(call)
    if game_id is not None or not call.words:
        return standings.replay(network, game_id, asker, call.channel)
    if len(call.names) != 1:
        raise GameError(
            "Give a game's number, as in {example}, or one nick.", example=call.command("replay 12")
        )
    return standings.games_of(network, look_up(call, call.names[0]), asker, call.channel)


def in_other_games(call: Call, command: str) -> list[str]:
    """Return how a command is typed in each of the bot's other games."""
    typed = call.network.command_prefix(call.channel)
    return [each.names.to_type(command, typed) for each in PLUGINS if each is not call.plugin]


def _caller(call: Call) -> Lookup:
    """Return who is asking: nobody, if another plugin runs the command."""
    records = call.records()
    unproven = [key for key in records if not records[key]]
    recent = [
        table.game_id for table, _at in call.lobby.past_players.find(call.who) if not table.daily
    ]
    return Lookup(call.who.nick, list(records), unproven, recent)


def look_up(call: Call, word: str) -> Lookup:
    is_caller = not call.is_relayed and call.network.same(word, call.who.nick)
    return _caller(call) if is_caller else _named(call, word)


def _named(call: Call, word: str) -> Lookup:
    name = word[:64]
    kind, _colon, bare = name.partition(":")
    kinds, bare = ([kind], bare) if kind in KINDS and bare else (list(KINDS), name)
    return Lookup(bare, [call.identities.key(kind, bare) for kind in kinds])


def standings_for(call: Call) -> Standings:
    def summarise(record: Record) -> str:
        return call.wording.summary(call.game.restore(record).view(None))

    return Standings(
        call.storage.history, summarise, lambda id: call.plugin.page_url(game_path(id))
    )
