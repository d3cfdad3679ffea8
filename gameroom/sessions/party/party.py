"""A party as a value, and as the JSON that the journal keeps."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..options import TableOptions
from ..players.people import Seat
from ..table.snapshot import OPTIONAL_TEXT, OPTIONS, TEXT, read, read_seat, write, write_seat

USUAL_ROUNDS, FEWEST_ROUNDS, MOST_ROUNDS = 8, 3, 20
MOST_PLAYERS = 40
# Marks a party's row among the tables in the journal.
ID_PREFIX = "party "

_STORED = {
    "network": TEXT,
    "channel": TEXT,
    "rounds": (int,),
    "round": (int,),
    "empty_rounds": (int,),
    "is_live": (bool,),
    "has_winner": (bool,),
    "last_line": OPTIONAL_TEXT,
    "round_line": OPTIONAL_TEXT,
}


class Partygoer(NamedTuple):
    seat: Seat
    # None for an opener who has not picked yet.
    total: int | None = None
    # Their pick in this round.
    pick: int | None = None
    # They picked in the last round, so this one waits for them.
    is_expected: bool = False
    # Their total runs on unseen, or leaving and coming back would wipe a deficit.
    has_left: bool = True
    is_opener: bool = False


@dataclass(eq=False)
class Party:
    name = "party"
    needs_presence = True

    network: str
    channel: str
    options: TableOptions
    rounds: int
    players: tuple[Partygoer, ...] = ()
    round: int = 1
    # Rounds in a row without a pick, counting those that the channel could not have heard.
    empty_rounds: int = 0
    is_live: bool = True
    # False once one of its players has banned another.
    has_winner: bool = True
    # The line that opens this round, and the party's last, until they have been sent.
    round_line: str | None = None
    last_line: str | None = None
    id: str = field(default_factory=lambda: ID_PREFIX + uuid.uuid4().hex)

    # When the round closes, or else when the bot stops waiting for something.
    deadline: float = 0.0
    remind_at: float | None = None
    # Until then the round stays open, however quick its players are.
    open_until: float = 0.0
    # The round is held while picks may have been dropped and have not been asked for again.
    is_held: bool = False
    first_held_at: float | None = None
    is_paused: bool = False
    is_closed: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(player.seat for player in self.players)

    @property
    def in_charge(self) -> int | None:
        return next((at for at, each in enumerate(self.players) if each.is_opener), None)

    @property
    def playing(self) -> list[Partygoer]:
        """Those whose totals are shown, the computer included."""
        return [player for player in self.players if not player.has_left]

    @property
    def missing(self) -> list[Partygoer]:
        return [player for player in self.playing if player.is_expected and player.pick is None]

    @property
    def has_all_picks(self) -> bool:
        return any(player.is_expected for player in self.playing) and not self.missing

    def is_in_play(self, at: int) -> bool:
        player = self.players[at]
        return not player.has_left or (player.is_opener and player.total is None)


def dump(party: Party) -> dict[str, Any]:
    players = [[write_seat(player.seat), *player[1:]] for player in party.players]
    return {**write(party, _STORED), "terms": write(party.options, OPTIONS), "players": players}


def load(party_id: str, data: dict[str, Any]) -> Party:
    """Read a party. Damaged data raises."""
    return Party(
        **read(data, _STORED),
        id=party_id,
        options=TableOptions(**read(data["terms"], OPTIONS)),
        players=tuple(
            Partygoer(read_seat(seat), total and int(total), pick and int(pick), *map(bool, flags))
            for seat, total, pick, *flags in data["players"]
        ),
    )
