"""Finds the record of the player whom a command names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...i18n import _
from ...rules.errors import GameError
from ...store.values import Standing
from ..runtime.identities import KINDS
from .call import Call


class Lookup(NamedTuple):
    """A name as it was typed, and the keys that it may stand for, the best first."""

    name: str
    keys: Sequence[str]


def look_up(call: Call, word: str) -> Lookup:
    """Read a name. The caller's own nick stands for all the caller's records."""
    if not call.is_relayed and call.network.same(word, call.who.nick):
        return Lookup(call.who.nick, list(call.records()))
    return named(call, word)


def named(call: Call, word: str) -> Lookup:
    """Read a nick, or account:<name>, user:<name> or nick:<name>."""
    name = word[:64]
    kind, _colon, bare = name.partition(":")
    kinds, bare = ([kind], bare) if kind in KINDS and bare else (list(KINDS), name)
    return Lookup(bare, [call.identities.key(kind, bare) for kind in kinds])


def find(call: Call, who: Lookup) -> Standing | None:
    history, network = call.storage.history, call.network.name
    return history.find(network, who.keys) or history.find_by_name(network, who.name)


def require(call: Call, who: Lookup) -> Standing:
    if player := find(call, who):
        return player
    raise GameError("I have no finished game of {name} on this network.", name=who.name)


def shown_name(player: Standing) -> str:
    return player.name if player.verified else _("{name} (unverified)").format(name=player.name)
