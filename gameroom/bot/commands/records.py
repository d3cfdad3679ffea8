"""Ratings and finished games."""

from __future__ import annotations

import time

from ...rules.errors import GameError
from ...rules.fields import Record
from ..options import read_number
from ..running.identities import KINDS
from ..standings import Lookup, Standings
from .call import Call


def stats(call: Call) -> list[str]:
    """[<nick> [<nick>]]

    Shows a player's rating and results, by default your own. With two nicks, shows how they have
    done against each other.
    """
    people = [look_up(call, word) for word in call.names or [call.who.nick]]
    if len(people) > 2:
        raise GameError("Name one player, or two for their games against each other.")
    if len(people) == 2:
        return standings_for(call).head_to_head(call.network.name, people[0], people[1])
    return standings_for(call).stats(call.network.name, people[0])


def top(call: Call) -> list[str]:
    """[<channel>] [month]

    Shows the highest ratings on this network, or among those who play in <channel>. With month, it
    shows this month's best results instead.
    """
    network = call.network
    channels = [word for word in call.words if network.irc.isChannel(word)]
    others = [word.lower() for word in call.words if word not in channels]
    if len(channels) > 1 or others not in ([], ["month"], ["this", "month"]):
        raise GameError(
            "Name a channel, month, both or nothing, as in {example}",
            example=call.command("top month"),
        )
    channel = channels[0] if channels else None
    return standings_for(call).top(
        network.name,
        channel=channel,
        month_of=time.time() if others else None,
        asked_in=call.channel,
        is_member=bool(channel and network.members.get(call.who.nick, channel)),
    )


def void(call: Call) -> list[str]:
    """<id>

    Takes back the rating points and tallies that a finished game moved. The game stays, marked
    void. For the bot's owner, or an op of the game's channel.
    """
    game_id = read_number(" ".join(call.words).lstrip("#"))
    if game_id is None:
        raise GameError(
            "Give a game's number, as in {example}. {replay} shows the number of the last one.",
            example=call.command("void 12"),
            replay=call.command("replay"),
        )
    return standings_for(call).void(call.network.name, game_id, call.is_op)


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
    """[<id>]

    Shows how a finished game went, by default your last one.
    """
    game_id = read_number(" ".join(call.words).lstrip("#"))
    if call.words and game_id is None:
        raise GameError("Give a game's number, as in {example}", example=call.command("replay 12"))
    return standings_for(call).replay(call.network.name, game_id, _caller(call), call.channel)


def _caller(call: Call) -> Lookup:
    return Lookup(call.who.nick, call.identities.keys(call.who))


def look_up(call: Call, word: str) -> Lookup:
    return _caller(call) if call.network.same(word, call.who.nick) else _named(call, word)


def _named(call: Call, word: str) -> Lookup:
    name = word[:64]
    kind, _, bare = name.partition(":")
    kinds, bare = ([kind], bare) if kind in KINDS and bare else (list(KINDS), name)
    return Lookup(bare, [call.identities.key(kind, bare) for kind in kinds])


def standings_for(call: Call) -> Standings:
    def summarise(record: Record) -> str:
        return call.service.wording.summary(call.service.game.restore(record).view(None))

    return Standings(call.runner.storage.history, summarise, call.service.url_of)
