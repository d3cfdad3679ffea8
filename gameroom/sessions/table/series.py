"""Several games between the same two, each at a table of its own."""

from __future__ import annotations

from ...i18n import _
from ...rules.outcome import PLAYED, leader
from ...text import bold, duration, sentences
from .change import Change, Open
from .clocks import READY_SECONDS
from .phrases import games_won
from .table import Phase, Series, Table

MOST_GAMES = 9


def after_game(change: Change) -> tuple[str, bool]:
    """Return the standing, and whether another game follows. A tie counts as a game."""
    table, names = change.table, change.scene.names
    outcome, best_of = table.outcome, table.options.best_of
    assert outcome
    if best_of == 1:
        return "", False
    if not outcome.has_result:
        return _("The series ends with it."), False
    first, second = (wins + (outcome.winner == at) for at, wins in enumerate(table.series.wins))
    played = table.series.played + 1
    standing = games_won(table, (first, second))
    if outcome.reason == PLAYED and abs(first - second) <= best_of - played and played < best_of:
        change.effects.append(Open(_next_table(table, Series((second, first), played))))
        text = _("Game {number} of at most {games} begins in {time}.")
        next_up = text.format(number=played + 1, games=best_of, time=duration(READY_SECONDS))
        return sentences(standing, next_up), True
    # Whoever gives up a game gives up the series.
    winner = leader((first,), (second,)) if outcome.reason == PLAYED else outcome.winner
    result = _("The series is a tie!")
    if winner is not None:
        result = _("{name} wins the series!").format(name=names[winner])
    return sentences(standing, bold(change.scene, result)), False


def _next_table(table: Table, series: Series) -> Table:
    seats = tuple(seat.for_next_table() for seat in reversed(table.seats))
    place = table.network, table.channel, table.number
    return Table(
        *place,
        table.options,
        table.settings,
        seats,
        phase=Phase.READY,
        series=series,
        climbs=table.climbs,
    )
