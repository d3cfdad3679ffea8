"""A party as a value, and as the JSON that the journal keeps."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..options import TableOptions
from ..players.people import COMPUTER, Seat
from ..players.presence import Who
from ..table.snapshot import OPTIONAL_TEXT, OPTIONS, TEXT, read, write

USUAL_ROUNDS, FEWEST_ROUNDS, MOST_ROUNDS = 8, 3, 20
MOST_PLAYERS = 40
# Marks a party's row among the tables in the journal.
ID_PREFIX = "party "
# No connection can be taken for it, because it has no user@host.
THE_COMPUTER = Who(COMPUTER, "")

_STORED = {
    "network": TEXT,
    "channel": TEXT,
    "rounds": (int,),
    "round": (int,),
    "empty_rounds": (int,),
    "is_live": (bool,),
    "last_line": OPTIONAL_TEXT,
    "round_line": OPTIONAL_TEXT,
}


class Partygoer(NamedTuple):
    who: Who
    total: int = 0
    # In this round.
    pick: int | None = None
    # They picked in the last round, so this one waits for them.
    is_expected: bool = False

    def now_at(self, who: Who) -> Partygoer:
        """Follow a connection. An account stays, or logging out would make a second player."""
        return self._replace(who=who._replace(account=self.who.account or who.account))


@dataclass(eq=False)
class Party:
    network: str
    channel: str
    options: TableOptions
    rounds: int
    # None if another plugin opened it.
    opener: Who | None
    players: tuple[Partygoer, ...] = ()
    round: int = 1
    # In a row, with those that the channel could not have heard.
    empty_rounds: int = 0
    is_live: bool = True
    # The line that opens this round, and the party's last, until they have been sent.
    round_line: str | None = None
    last_line: str | None = None
    id: str = field(default_factory=lambda: ID_PREFIX + uuid.uuid4().hex)

    # When the round closes, or else when the bot stops waiting for something.
    deadline: float = 0.0
    remind_at: float | None = None
    is_paused: bool = False
    is_closed: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return ()

    @property
    def people(self) -> list[Partygoer]:
        return [player for player in self.players if player.who != THE_COMPUTER]

    @property
    def missing(self) -> list[Partygoer]:
        return [player for player in self.people if player.is_expected and player.pick is None]

    def index(self, who: Who) -> int | None:
        """Find a person among the players, by account or else by user@host."""
        return next((at for at, each in enumerate(self.players) if each.who.may_be(who)), None)


def dump(party: Party) -> dict[str, Any]:
    return {
        **write(party, _STORED),
        "terms": write(party.options, OPTIONS),
        "opener": party.opener,
        "players": party.players,
    }


def load(party_id: str, data: dict[str, Any]) -> Party:
    """Read a party. Damaged data raises."""
    return Party(
        **read(data, _STORED),
        id=party_id,
        options=TableOptions(**read(data["terms"], OPTIONS)),
        opener=data["opener"] and Who(*data["opener"]),
        players=tuple(
            Partygoer(Who(*who), int(total), pick and int(pick), bool(is_expected))
            for who, total, pick, is_expected in data["players"]
        ),
    )
