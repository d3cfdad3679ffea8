"""A table's way from opening to the last line."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...i18n import _
from ...rules.errors import IllegalMove
from ...rules.outcome import LEFT, RESIGNED, TIMEOUT, Outcome
from ...text import sentences, total
from .. import events
from ..effects import Archive, Priority, Think
from ..game import News
from ..players.people import Seat
from . import audience, phrases, series
from .change import Change
from .table import Phase

NUDGE_DELAY = 3
CALL_DELAY = 15
# A player whom no line has reached for longer hears only of so many moves.
_MOST_NEWS = 12


def opened(change: Change, event: events.Opened) -> None:
    table = change.table
    if table.phase is Phase.READY:
        return
    if table.guest and table.guest.level:
        _seat(change, table.guest)
        return
    if table.guest is None:
        table.turn.nudge_at = change.now + CALL_DELAY
    context = change.context
    invitation = phrases.invitation(change.scene, table, context.wording, bool(context.game.levels))
    audience.to_channel(change, invitation, audience.await_delivery(change, table.people))
    guest = table.guest
    if guest and not (table.needs_presence or context.is_in(table.channel or "", guest.who)):
        scene = context.scene(table, private=True)
        guest.news = (News((), phrases.invitation(scene, table, context.wording, False)),)
        audience.send_news(change, guest)


def joined(change: Change, event: events.Joined) -> None:
    change.table.climbs = event.climbs
    _seat(change, event.seat)


def _seat(change: Change, newcomer: Seat) -> None:
    table, context = change.table, change.context
    goes_first = table.guest_first
    if goes_first is None:
        goes_first = context.game.seats_by_lot and table.chance("seats", context.rng).random() < 0.5
    host = table.seats[0]
    table.seats = (newcomer, host) if goes_first else (host, newcomer)
    table.guest_first = None
    begin(change)


def begin(change: Change) -> None:
    table, context = change.table, change.context
    table.state = context.game.begin(table.settings, table.chance("deal", context.rng))
    table.phase, table.active_at = Phase.PLAYING, change.now
    is_one_person = not table.computer and table.seats[0].who.may_be(table.seats[1].who)
    table.is_rated = not (table.options.unrated or is_one_person)
    heading = phrases.heading(table, context.wording)
    for seat in table.people:
        seat.presence = seat.presence.with_new_grace(change.now)
    change.new_turn()
    table.turn.is_first = True
    if audience.channel_hears(change):
        is_known = table.tournament or table.series.played
        opening = None if is_known else _opening(change, private=False)
        audience.to_channel(change, sentences(heading, opening, _next_up(change)))
    for seat in table.people:
        opening = None if seat.knows_rules else _opening(change, private=True)
        if audience.channel_hears(change):
            seat.news = (News((), sentences(heading, opening)),)
        else:
            audience.to_player(change, seat, sentences(heading, opening))
    if not table.is_computers_turn:
        for seat in table.people:
            audience.send_prompt(change, seat, with_tip=True)
    ask_computer(change)


def _opening(change: Change, private: bool) -> str:
    table, context = change.table, change.context
    return context.wording.opening(context.scene(table, private), table.position.view(None))


def typed(change: Change, event: events.Typed) -> None:
    table, context = change.table, change.context
    seat, turn = table.seats[event.at], table.turn
    is_change = seat not in table.awaited
    if is_change and not context.game.moves_at_once:
        raise IllegalMove("It is not your turn. Wait for the other player's move.")
    move = context.game.read_move(event.text, table.position.view(event.at))
    seat.has_moved, seat.moved_at, seat.news = True, change.now, audience.untold_moves(change, seat)
    seat.presence = replace(seat.presence, kicked_by=None)
    # Out of our sight the opponent may have moved and quit, and anybody taken the nick.
    opponent = table.seats[1 - event.at]
    opponent.presence = opponent.presence.unconfirmed()
    _play(change, event.at, move)
    if is_change and table.turn is turn:
        audience.to_player(change, seat, context.wording.changed(move), "changed", Priority.ANSWER)


def computer_moved(change: Change, event: events.ComputerMoved) -> None:
    assert change.table.computer
    _play(change, change.table.index(change.table.computer), event.move)


def _play(change: Change, at: int, move: Any) -> None:
    table, context = change.table, change.context
    dice = table.chance("dice", context.rng)
    table.state, happened = context.game.play(table.position, at, move, dice)
    table.moves_made, table.active_at = table.moves_made + 1, change.now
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
        audience.commentate(change, news.text)
        ask_computer(change)
        return
    is_copy = audience.asks_in_channel(change)
    then = audience.await_delivery(change, table.awaited) if is_copy else None
    audience.commentate(change, sentences(news.text, _next_up(change)), then=then)
    audience.explain_silence(change)
    for seat in table.people:
        with_prompt = change.context.wording.wants_prompt(news.events, seat in table.awaited)
        with_prompt |= table.is_slow and seat in table.awaited
        audience.send_prompt(change, seat, with_prompt, is_copy, with_tip=True)


def ask_computer(change: Change) -> None:
    if change.table.is_computers_turn:
        change.effects.append(Think())


def ended(change: Change, event: events.Ended) -> None:
    end_early(change, event.outcome, event.why)


def end_early(change: Change, outcome: Outcome, why: str) -> None:
    table = change.table
    if table.tournament and not (table.is_playing or why):
        # Called off before anybody was told of it.
        table.phase = Phase.CLOSED
        return
    if table.is_open or (table.tournament and not table.is_playing):
        _close(change, outcome, sentences(why, _("The table is closed.")))
        return
    if table.daily and not table.people[0].has_moved:
        text = _("You made no move, so your try at the daily deal is not used up.")
        audience.to_player(change, table.people[0], text)
        table.phase = Phase.CLOSED
        return
    if table.tournament and outcome.reason in (TIMEOUT, LEFT) and outcome.winner is not None:
        # A no-show loses the pairing, but says nothing of anybody's strength.
        table.is_rated &= table.seats[1 - outcome.winner].has_moved
    if table.phase is Phase.READY:
        # The forfeit counts in a series, but is not rated, since no game was played.
        table.state = change.context.game.begin(table.settings, change.context.rng)
        table.is_rated = False
    _finish(change, outcome, sentences(why, total(change.scene, table.position.scores)))


def _close(change: Change, outcome: Outcome, text: str) -> None:
    """Close a table at which no game was played. A slow one stays until its host has heard."""
    table, host = change.table, change.table.seats[0]
    if not table.is_slow or outcome.reason == RESIGNED:
        audience.to_channel(change, text)
        table.phase = Phase.CLOSED
        return
    host.news = (News((), sentences(f"{phrases.title(table, change.context.wording)}:", text)),)
    table.seats, table.last_line = (host,), text
    table.phase, table.outcome, table.ended_at = Phase.OVER, outcome, change.now
    audience.send_last_line(change)
    audience.send_news(change, host, Priority.LATER)


def _finish(change: Change, outcome: Outcome, account: str) -> None:
    table = change.table
    table.phase, table.outcome, table.ended_at = Phase.OVER, outcome, change.now
    table.last_line = sentences(account, phrases.verdict(change.scene, outcome))
    change.new_turn()
    change.effects.append(Archive())


def archived(change: Change, event: events.Archived) -> None:
    table, scene = change.table, change.scene
    standing, goes_on = series.after_game(change)
    levels = change.context.game.levels
    table.game_id = event.game_id
    is_last = not (goes_on or table.tournament or table.daily)
    offers_more = is_last and table.outcome and table.outcome.has_result
    table.last_line = text = sentences(
        table.last_line,
        phrases.ratings(scene, event.ratings),
        standing or event.standing,
        phrases.play_again(scene, table, levels, event.next_level) if offers_more else None,
        event.url if table.is_public else None,
    )
    if table.daily:
        table.last_line = f"{table.people[0].nick}: {event.standing}"
    audience.send_last_line(change)
    # In a tournament, the next game's first line must not overtake this one.
    is_copy = audience.channel_hears(change) and not table.tournament
    for seat in table.people:
        seat.news = (*seat.news, News((), sentences(text, _review_offer(change, seat))))
        audience.send_news(change, seat, Priority.LATER if is_copy else Priority.NOW)


def _review_offer(change: Change, seat: Seat) -> str:
    """Tell somebody who has lost one of their first games that it can be reviewed."""
    table, context = change.table, change.context
    has_lost = table.outcome and table.outcome.winner == 1 - table.index(seat)
    if not (has_lost and seat.has_moved and seat.games_to_learn and context.wording.has_review):
        return ""
    review = context.scene(table, private=True).command("review")
    return _("{review} shows what cost you most.").format(review=review)


def last_line_sent(change: Change, event: events.LastLineSent) -> None:
    change.table.last_line = None
