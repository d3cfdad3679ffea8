"""The questions that a command can put to a table, a tournament and a party alike.

Leaving, stopping and removing need no entry here: every machine takes those events.
"""

from __future__ import annotations

from typing import Any, Callable, NamedTuple

from ...sessions.party.party import Party
from ...sessions.session import Session
from ...sessions.table.table import Table
from ...sessions.tournament.tournament import Tournament
from . import parties, tables, tournaments
from .call import Call


class SessionKind(NamedTuple):
    describe: Callable[[Call, Any], str]
    # Whether the caller is not in it, and might join.
    can_join: Callable[[Call, Any], bool]
    join: Callable[[Call, Any], list[str] | None]


_KINDS: dict[type, SessionKind] = {
    kind: SessionKind(module.describe, module.can_join, module.join)
    for kind, module in ((Table, tables), (Tournament, tournaments), (Party, parties))
}


def kind_of(session: Session) -> SessionKind:
    return _KINDS[type(session)]


def own_groups(call: Call) -> list[Session]:
    """List the live tournaments and parties that the caller is playing in."""
    refs = call.lobby.entrants.find(call.who)
    return [ref.session for ref in refs if ref.session.is_live and ref.session.is_in_play(ref.at)]
