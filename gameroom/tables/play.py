"""A table's way from opening to the last line."""

from __future__ import annotations

from typing import Any

from ..i18n import _
from ..rules.errors import IllegalMove
from ..rules.outcome import Outcome
from ..text import sentences, total
from . import audience, events, phrases
from .change import Change
from .effects import File, Think, Urgency
from .game import News
from .people import Seat
from .table import Phase

NUDGE_DELAY = 3
_MOST_NEWS = 6


def opened(change: Change, event: events.Opened) -> None:
    table = change.table
    if table.guest and table.guest.level:
        _begin(change, table.guest)
        return
    title = change.context.wording.title(table.settings)
    invitation = phrases.invitation(change.scene, table, title, bool(change.context.game.levels))
    audience.headline(change, invitation, audience.told(change, table.people))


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
    change.new_turn()
    table.turn.is_first = True
    audience.headline(change, sentences(heading, opening, _next_up(change)))
    if not table.is_computers_turn:
        for seat in table.people:
            audience.inform(change, seat)
            audience.teach(change, seat)
    ask_computer(change)


def typed(change: Change, event: events.Typed) -> None:
    table, context = change.table, change.context
    seat, turn = table.seats[event.at], table.turn
    is_change = seat not in table.awaited
    if is_change and not context.game.moves_at_once:
        raise IllegalMove("It is not your turn. Wait for the other player's move.")
    move = context.game.read_move(event.text, table.position.view(event.at))
    seat.has_moved, seat.news = True, ()
    _play(change, event.at, move)
    if is_change and table.turn is turn:
        audience.tell(change, seat, context.wording.changed(move), "changed", Urgency.ANSWER)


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
        _next_turn(change, News(happened, account))


def _next_up(change: Change) -> str:
    if change.table.is_computers_turn:
        return ""
    return change.context.wording.next_up(change.scene, change.table.position.view(None))


def _next_turn(change: Change, news: News) -> None:
    table = change.table
    change.new_turn()
    for seat in table.people:
        seat.news = (*seat.news, news)[-_MOST_NEWS:]
    if table.is_computers_turn:
        audience.defer(change, news.text)
        ask_computer(change)
        return
    is_copy = audience.asks_aloud(change)
    then = audience.told(change, table.awaited) if is_copy else None
    audience.comment(change, sentences(news.text, _next_up(change)), then=then)
    audience.explain_silence(change)
    for seat in table.people:
        with_prompt = change.context.wording.wants_prompt(news.events, seat in table.awaited)
        audience.inform(change, seat, with_prompt, is_copy)
        audience.teach(change, seat)


def ask_computer(change: Change) -> None:
    if change.table.is_computers_turn:
        change.effects.append(Think())


def ended(change: Change, event: events.Ended) -> None:
    end_early(change, event.outcome, event.why)


def end_early(change: Change, outcome: Outcome, why: str) -> None:
    table = change.table
    if table.is_open:
        audience.last_line(change, sentences(why, _("The table is closed.")))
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
    audience.last_line(change, table.last_line)


def last_line_sent(change: Change, event: events.LastLineSent) -> None:
    change.table.last_line = None


def erased(change: Change, event: events.Erased) -> None:
    """The table stays for the opponent, without the name."""
    table = change.table
    table.last_line = None
    table.seats = tuple(
        Seat(phrases.ERASED) if at == event.at else seat for at, seat in enumerate(table.seats)
    )
