"""A table's way from opening to the last line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..i18n import _
from ..rules.errors import IllegalMove
from ..rules.outcome import Outcome
from ..text import sentences, total
from . import audience, events, phrases
from .change import Change
from .clocks import RETRY_SECONDS
from .effects import File, Think
from .people import Seat
from .table import Phase

NUDGE_DELAY = 3


def opened(change: Change, event: events.Opened) -> None:
    table = change.table
    if table.guest and table.guest.level:
        _begin(change, table.guest)
        return
    title = change.context.wording.title(table.settings)
    audience.ask_aloud(
        change,
        phrases.invitation(change.scene, table, title, bool(change.context.game.levels)),
        table.people,
    )


def joined(change: Change, event: events.Joined) -> None:
    _begin(change, event.seat)


def _begin(change: Change, newcomer: Seat) -> None:
    table, context = change.table, change.context
    goes_first = table.guest_first
    if goes_first is None:
        goes_first = context.game.seats_by_lot and context.rng.random() < 0.5
    host = table.seats[0]
    table.seats = (newcomer, host) if goes_first else (host, newcomer)
    table.phase, table.guest_first = Phase.PLAYING, None
    table.state = context.game.begin(table.settings, context.rng)
    heading = phrases.heading(table, context.wording)
    opening = context.wording.opening(change.scene, table.position.view(None))
    _next_turn(change, sentences(heading, opening), prompted=table.people)


def typed(change: Change, event: events.Typed) -> None:
    table, context = change.table, change.context
    seat, turn = table.seats[event.at], table.turn
    is_change = seat not in table.awaited
    if is_change and not context.game.moves_at_once:
        raise IllegalMove("It is not your turn. Wait for the other player's move.")
    move = context.game.read_move(event.text, table.position.view(event.at))
    _play(change, event.at, move)
    if is_change and table.turn is turn:
        audience.whisper(change, seat, context.wording.changed(move), "changed")


def computer_moved(change: Change, event: events.ComputerMoved) -> None:
    assert change.table.computer
    _play(change, change.table.index(change.table.computer), event.move)


def _play(change: Change, at: int, move: Any) -> None:
    table, context = change.table, change.context
    table.state, happened = context.game.play(table.state, at, move, context.rng)
    if not happened:
        if table.awaited and table.turn.nudge_at is None and not table.turn.nudged:
            table.turn.nudge_at = change.now + NUDGE_DELAY
        ask_computer(change)
        return
    account = context.wording.narrate(change.scene, happened, table.position.view(None))
    if table.position.outcome:
        _finish(change, table.position.outcome, account)
    else:
        _next_turn(change, account, _to_prompt(change, happened))


def _to_prompt(change: Change, happened: Sequence[Any]) -> list[Seat]:
    table, wants_prompt = change.table, change.context.wording.wants_prompt
    return [seat for seat in table.people if wants_prompt(happened, seat in table.awaited)]


def _next_turn(change: Change, account: str, prompted: list[Seat]) -> None:
    table = change.table
    change.new_turn()
    if table.is_computers_turn:
        audience.defer(change, account)
        ask_computer(change)
        return
    next_up = change.context.wording.next_up(change.scene, table.position.view(None))
    asked_aloud = [seat for seat in table.awaited if seat not in prompted]
    audience.ask_aloud(change, sentences(account, next_up), asked_aloud)
    for seat in prompted:
        audience.send_prompt(change, seat)


def ask_computer(change: Change) -> None:
    if change.table.is_computers_turn:
        change.table.turn.retry_at = change.now + RETRY_SECONDS
        change.effects.append(Think())


def ended(change: Change, event: events.Ended) -> None:
    end_early(change, event.outcome, event.why)


def end_early(change: Change, outcome: Outcome, why: str) -> None:
    table = change.table
    if table.is_open:
        audience.announce_end(change, sentences(why, _("The table is closed.")))
        table.phase = Phase.CLOSED
    else:
        _finish(change, outcome, sentences(why, total(change.scene, table.position.scores)))


def _finish(change: Change, outcome: Outcome, account: str) -> None:
    table = change.table
    table.phase, table.outcome, table.ended_at = Phase.OVER, outcome, change.now
    table.last_line = sentences(account, phrases.verdict(change.scene, outcome))
    change.new_turn()
    change.effects.append(File())


def filed(change: Change, event: events.Filed) -> None:
    table, scene = change.table, change.scene
    table.last_line = sentences(
        table.last_line,
        phrases.ratings(scene, event.ratings),
        phrases.play_again(scene),
        event.url if table.is_public else None,
    )
    audience.announce_end(change, table.last_line)


def last_line_sent(change: Change, event: events.LastLineSent) -> None:
    change.table.last_line = None


def erased(change: Change, event: events.Erased) -> None:
    """The table stays for the opponent, without the name."""
    table = change.table
    table.last_line = None
    table.seats = tuple(
        Seat(phrases.ERASED) if at == event.at else seat for at, seat in enumerate(table.seats)
    )
