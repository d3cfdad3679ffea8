"""Joining a tournament, leaving it, and being missed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, Outcome
from ...text import sentences
from .. import events as table_events
from ..clocks import STALL_SECONDS
from ..people import Seat
from ..phrases import ERASED
from . import events, phrases
from .change import Change, EndGame
from .draw import Draw
from .tournament import MOST_PLAYERS, OPENER, Entrant


def entered(change: Change, event: events.Entered) -> None:
    tournament, at = change.tournament, event.at
    field = tournament.field
    if tournament.is_time_up:
        raise GameError("The tournament's time is up, and its last games are being played.")
    if at not in field and len(field) >= MOST_PLAYERS:
        raise GameError("The tournament is full: it takes {most} players.", most=MOST_PLAYERS)
    draw = Draw(tournament)
    lap = min(map(draw.lap_of, tournament.active), default=0) if tournament.minutes else 0
    if at is None:
        at = _free_place(change, event.seat)
    entrant = tournament.entrants[at]
    entrant.seat, entrant.is_withdrawn, entrant.first_lap = event.seat, False, lap
    change.send_to_back(at)
    count = len(tournament.active)
    text = ngettext(
        "{nick} joins the tournament, which has {count} player.",
        "{nick} joins the tournament, which has {count} players.",
        count,
    )
    change.announce(text.format(nick=event.seat.nick, count=count))


def _free_place(change: Change, seat: Seat) -> int:
    """Those who left without a game give their places up, or joining could go on without end."""
    tournament = change.tournament
    entrants, taken = tournament.entrants, {OPENER, *tournament.field}
    at = next(at for at in range(len(entrants) + 1) if at not in taken)
    tournament.entrants = (*entrants[:at], Entrant(seat), *entrants[at + 1 :])
    return at


def left(change: Change, event: events.Left) -> None:
    nick = change.tournament.entrants[event.at].seat.nick
    game = change.tournament.game_of(event.at)
    withdraw(change, event.at, _("{nick} leaves the tournament.").format(nick=nick))
    if game:
        outcome = Outcome(1 - game.players.index(event.at), RESIGNED)
        change.effects.append(
            EndGame(game.table_id, outcome, _("{nick} resigns.").format(nick=nick))
        )


def withdraw(change: Change, at: int, why: str) -> None:
    tournament = change.tournament
    if not tournament.entrants[at].is_withdrawn:
        tournament.entrants[at].is_withdrawn = True
        count_laps(change, tournament.active)
        scene = change.context.scene(tournament)
        change.announce(sentences(why, phrases.after_withdrawal(scene, tournament, at)))


def count_laps(change: Change, players: Iterable[int]) -> None:
    """A lap stays complete, so that nobody can undo an absent leader's by joining."""
    tournament = change.tournament
    played = tuple(each for each in tournament.pairings if each.outcome)
    draw = Draw(replace(tournament, pairings=played))
    for at in players:
        entrant = tournament.entrants[at]
        if (lap := draw.lap_of(at)) > entrant.first_lap:
            entrant.laps_done = max(entrant.laps_done, lap)


def erased(change: Change, event: table_events.Erased) -> None:
    entrant = change.tournament.entrants[event.at]
    entrant.seat, entrant.is_withdrawn = Seat(ERASED), True
    change.tournament.last_line = None


def seen(change: Change, event: table_events.Seen) -> None:
    """No secret goes to an entrant's seat: each table makes sure of its players by itself."""
    tournament, who = change.tournament, event.who
    seat = tournament.entrants[event.at].seat
    has_same_nick = change.context.same(seat.nick, who.nick)
    is_there = event.in_channel or (event.may_be_hidden and (has_same_nick or event.spoke))
    others = (other for other in tournament.seats if other.followed and other is not seat)
    is_another_entrant = any(change.context.same(other.nick, who.nick) for other in others)
    if tournament.is_paused or is_another_entrant or not is_there:
        return
    if has_same_nick or event.spoke or not seat.followed:
        seat.follow(who, event.in_channel)
        seat.heard_at, seat.away_since = change.now, None


def renamed(change: Change, event: table_events.Renamed) -> None:
    seat = change.tournament.entrants[event.at].seat
    seat.nick, seat.person = event.who.nick, replace(seat.person, mask=event.who.mask)


def gone(change: Change, event: table_events.Gone) -> None:
    seat = change.tournament.entrants[event.at].seat
    seat.followed, seat.heard_at = False, None
    if not (seat.is_away or change.tournament.is_paused):
        seat.away_since = change.now


def paused(change: Change, event: table_events.Paused) -> None:
    change.tournament.is_paused, change.tournament.checking_since = True, None
    for seat in change.tournament.seats:
        seat.followed, seat.heard_at, seat.away_since = False, None, None


def caught_up(change: Change, event: table_events.CaughtUp) -> None:
    tournament = change.tournament
    since, tournament.checking_since = tournament.checking_since, None
    if since is None:
        return
    if change.now - since > STALL_SECONDS:
        wait_anew(change)
    for at, deadline in tournament.absences.items():
        if deadline <= since:
            why = _("{nick} did not come back, and is withdrawn from the tournament.")
            withdraw(change, at, why.format(nick=tournament.entrants[at].seat.nick))


def wait_anew(change: Change) -> None:
    """The bot was out of touch, so it cannot tell who has stayed away."""
    change.tournament.checking_since = None
    for seat in change.tournament.seats:
        if seat.is_away:
            seat.away_since = change.now
