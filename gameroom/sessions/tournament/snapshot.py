"""A tournament as the JSON that the store keeps. A change to it needs a migration there."""

from __future__ import annotations

from typing import Any

from ...rules.errors import BadRecord
from ...rules.outcome import Outcome
from ...rules.standings import Status
from ..options import TableOptions
from ..table.snapshot import OPTIONAL_TEXT, OPTIONS, TEXT, read, read_seat, write, write_seat
from .machine import TICK_SECONDS
from .tournament import Entrant, Pairing, Tournament

_OPTIONAL_NUMBER = (int, type(None))
_ENTRANT = {"status": (int,), "owes": _OPTIONAL_NUMBER}
_TOURNAMENT = {
    "network": TEXT,
    "channel": TEXT,
    "settings": (dict,),
    "minutes": _OPTIONAL_NUMBER,
    "opener": _OPTIONAL_NUMBER,
    "has_begun": (bool,),
    "ending": OPTIONAL_TEXT,
    "last_line": OPTIONAL_TEXT,
    "unlisted": (bool,),
    "is_time_up": (bool,),
    "has_title": (bool,),
}


def dump(tournament: Tournament) -> dict[str, Any]:
    """Describe a tournament. Time is kept to the last tick, so that most events need no write."""
    ticks = int(tournament.elapsed // TICK_SECONDS) if tournament.time_limit else 0
    return {
        **write(tournament, _TOURNAMENT),
        "elapsed": ticks * TICK_SECONDS,
        "terms": write(tournament.options, OPTIONS),
        "entrants": [
            {**write(entrant, _ENTRANT), "seat": write_seat(entrant.seat)}
            for entrant in tournament.entrants
        ],
        "pairings": [_write_pairing(pairing) for pairing in tournament.pairings],
    }


def load(number: int, data: dict[str, Any]) -> Tournament:
    """Read a tournament. Damaged data raises, here and not in the middle of play."""
    tournament = Tournament(
        **read(data, _TOURNAMENT),
        number=number,
        elapsed=float(data["elapsed"]),
        options=TableOptions(**read(data["terms"], OPTIONS)),
        entrants=tuple(map(_read_entrant, data["entrants"])),
        pairings=tuple(_read_pairing(*each) for each in data["pairings"]),
        is_paused=True,
    )
    players = {player for pairing in tournament.pairings for player in pairing.players}
    if not {tournament.opener, *players} <= {None, *range(len(tournament.entrants))}:
        raise BadRecord("The tournament has the wrong number of players.")
    return tournament


def _read_entrant(data: dict[str, Any]) -> Entrant:
    status, owes = read(data, _ENTRANT).values()
    return Entrant(read_seat(data["seat"]), Status(status), owes)


def _write_pairing(pairing: Pairing) -> list[Any]:
    outcome = pairing.outcome
    played = [outcome.winner, outcome.reason, *pairing.scores, pairing.game_id] if outcome else []
    return [pairing.table_id, *pairing.players, *played]


def _read_pairing(table_id: str, first: int, second: int, *played: Any) -> Pairing:
    pairing = Pairing(str(table_id), (first, second))
    if not played:
        return pairing
    winner, reason, first_score, second_score, game_id = played
    scores = int(first_score), int(second_score)
    return pairing._replace(outcome=Outcome(winner, reason), scores=scores, game_id=game_id)
