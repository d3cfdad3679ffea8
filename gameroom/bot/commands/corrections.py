"""The commands that correct the history: void and merge."""

from __future__ import annotations

from collections import Counter

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...store.values import StoredGame
from ...text import listed, sentences
from ..options import read_number
from ..runtime.storage import as_player
from .call import Call
from .lookup import Lookup, named
from .stats import rating_of

_MOST_VOIDED_AT_ONCE = 20
_LISTED_KEYS = 10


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
    games = [_game_to_void(call, game_id) for game_id in dict.fromkeys(game_ids)]
    numbers, op = listed([str(game.id) for game in games]), call.identities.person(call.who)
    if not (done := [game for game in games if not game.void]):
        why = ngettext("Game {id} is already void.", "Games {id} are already void.", len(games))
        raise GameError("{why}", why=why.format(id=numbers))
    with call.storage.transaction():
        call.storage.history.void(*game_ids, by=as_player(op))
        call.identities.keep(op)
    text = ngettext(
        "Game {id} is void: it counts in no rating or tally.",
        "Games {id} are void: they count in no rating or tally.",
        len(games),
    )
    # This may be said in any channel, so it names nobody of a hidden game.
    seats = [seat for game in done for seat in game.seats if all(each.public for each in done)]
    names, gains = {seat.player_id: seat.name for seat in seats}, Counter[object]()
    for seat in seats:
        gains[seat.player_id] += seat.gain
    changes = (_taken_back(name, gains[player]) for player, name in names.items() if gains[player])
    return [sentences(text.format(id=numbers), *changes)]


def _game_to_void(call: Call, game_id: int) -> StoredGame:
    history = call.storage.history
    game = history.game(game_id, call.network.name)
    if not (game and call.is_op(game.channel)):
        # One answer for both, so that it does not tell that a hidden game exists.
        raise GameError(
            "There is no such game for you to void: {id}. Nothing has changed. That takes the"
            " number of a finished game, and the bot's owner or an op of the channel where it was"
            " played.",
            id=game_id,
        )
    host_hash = history.hash_host(call.who.mask)
    if not call.is_owner and history.has_stake(game, call.records(), host_hash):
        raise GameError(
            "You may have played in game {id} or in its tournament, so only the bot's owner can"
            " void it. Nothing has changed.",
            id=game_id,
        )
    return game


def _taken_back(name: str | None, gain: int) -> str:
    if gain > 0:
        text = ngettext(
            "{name} gives back {count} point.", "{name} gives back {count} points.", gain
        )
    else:
        text = ngettext(
            "{name} gets back {count} point.", "{name} gets back {count} points.", -gain
        )
    return text.format(name=name, count=abs(gain))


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
    history, network = call.storage.history, call.network.name
    old, kept = (_only_key(call, named(call, name)) for name in call.names)
    if not history.merge(network, old, kept):
        raise GameError(
            "Both names mean {key}. Name the record to give up, and then the one to keep.", key=kept
        )
    done = _("The games of {old} now belong to {kept}.").format(old=old, kept=kept)
    return [sentences(done, *(rating_of(call, each) for each in history.find_all(network, [kept])))]


def _only_key(call: Call, who: Lookup) -> str:
    """Return the one record that a name means.

    A merge cannot be undone, so a name that leaves any doubt is refused.
    """
    history, network = call.storage.history, call.network.name
    keys = [key for key in who.keys if history.find(network, [key])]
    if len(keys) == 1:
        return keys[0]
    if keys:
        raise GameError(
            "{name} has more than one record. Write one of these instead: {keys}",
            name=who.name,
            keys=", ".join(keys),
        )
    if namesakes := history.keys_named(network, who.name):
        raise GameError(
            "There is no such record. For somebody who played as {name}, write: {keys}",
            name=who.name,
            keys=", ".join(namesakes[:_LISTED_KEYS]),
        )
    raise GameError(
        "I have no finished game of {name} on this network. Both records need at least one.",
        name=who.name,
    )
