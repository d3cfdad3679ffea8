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
    # Somebody who comes back keeps the record and the name that they entered with.
    entrant.seat = replace(event.seat, person=entrant.seat.person)
    entrant.is_withdrawn, entrant.first_lap = False, lap
    change.send_to_back(at)
    count = len(tournament.active)
    text = ngettext(
        "{nick} joins the tournament, which has {count} player.",
        "{nick} joins the tournament, which has {count} players.",
        count,
    )
    change.announce(text.format(nick=event.seat.nick, count=count))


def _free_place(change: Change, seat: Seat) -> int:
    """Add an entrant, in the place of one who left without a game if there is one."""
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
    if event.is_forgotten or event.at not in (OPENER, *change.tournament.field):
        change.tournament.entrants[event.at].seat = Seat.vacant()


def withdraw(change: Change, at: int, why: str) -> None:
    tournament = change.tournament
    if not tournament.entrants[at].is_withdrawn:
        tournament.entrants[at].is_withdrawn = True
        count_laps(change, tournament.active)
        scene = change.context.scene(tournament)
        change.announce(sentences(why, phrases.after_withdrawal(scene, tournament, at)))


def count_laps(change: Change, players: Iterable[int]) -> None:
    """Note the laps that these players have completed.

    A lap stays complete, so that nobody can undo an absent leader's by joining.
    """
    tournament = change.tournament
    played = tuple(each for each in tournament.pairings if each.outcome)
    draw = Draw(replace(tournament, pairings=played))
    for at in players:
        entrant = tournament.entrants[at]
        if (lap := draw.lap_of(at)) > entrant.first_lap:
            entrant.laps_done = max(entrant.laps_done, lap)


def paused(change: Change, event: table_events.ChannelLost) -> None:
    change.tournament.is_paused, change.tournament.checking_since = True, None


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
    """Give everybody who is away a new grace: the bot cannot tell who stayed away by choice."""
    change.tournament.checking_since = None
    for seat in change.tournament.seats:
        seat.presence = seat.presence.with_new_grace(change.now)
