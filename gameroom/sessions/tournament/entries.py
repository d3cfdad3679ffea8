"""Joining a tournament, leaving it, and being missed."""

from __future__ import annotations

import uuid
from dataclasses import replace
from typing import Callable

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, Outcome
from ...rules.standings import WALKOVER, Status
from ...text import sentences
from .. import events as table_events
from ..players.names import loosest
from ..players.people import Seat
from ..table.clocks import STALL_SECONDS
from . import events, phrases
from .change import Change, EndGame
from .draw import Draw
from .tournament import MOST_PLAYERS, Entrant, Pairing


def entered(change: Change, event: events.Entered) -> None:
    tournament, at = change.tournament, event.at
    field = tournament.field
    if tournament.is_time_up:
        raise GameError("The tournament's time is up, and its last games are being played.")
    if at not in field and len(field) >= MOST_PLAYERS:
        raise GameError("The tournament is full: it takes {most} players.", most=MOST_PLAYERS)
    if at is None:
        at = _free_place(change, event.seat)
    entrant = tournament.entrants[at]
    # Somebody who comes back keeps the record and the name that they entered with.
    entrant.seat = replace(event.seat, person=entrant.seat.person)
    entrant.status = Status.IN
    # The games that they gave to those who are still in can be played after all.
    reopened = [((other, at), WALKOVER) for other in tournament.active]
    tournament.pairings = tuple(
        each for each in tournament.pairings if (each.players, each.outcome) not in reopened
    )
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
    entrants, taken = tournament.entrants, {tournament.opener, *tournament.field}
    taken.update(at for at, entrant in enumerate(entrants) if entrant.owes is not None)
    at = next(at for at in range(len(entrants) + 1) if at not in taken)
    tournament.entrants = (*entrants[:at], Entrant(seat), *entrants[at + 1 :])
    return at


def left(change: Change, event: table_events.Left) -> None:
    tournament, entrant = change.tournament, change.tournament.entrants[event.at]
    nick, game = entrant.seat.nick, tournament.game_of(event.at)
    withdraw(change, event.at, _("{nick} leaves the tournament.").format(nick=nick))
    if game:
        winner = 1 - game.players.index(event.at)
        if change.call_off(game):
            entrant.owes = game.players[winner]
        else:
            why = _("{nick} resigns.").format(nick=nick)
            change.effects.append(EndGame(game.table_id, Outcome(winner, RESIGNED), why))
    award_walkovers(change)
    if entrant.owes is None and event.at not in (tournament.opener, *tournament.field):
        entrant.seat = Seat.vacant()


def removed(change: Change, event: table_events.Removed) -> None:
    """Take a person out. Their table hears of it by itself, and nobody wins a game by it."""
    tournament, entrant = change.tournament, change.tournament.entrants[event.at]
    if tournament.is_live:
        if not entrant.is_withdrawn:
            change.announce(_("{nick} is out of the tournament.").format(nick=entrant.seat.nick))
            op = event.banned_by
            _forfeit_title(change, lambda seat: bool(op and op.may_be(seat.person)))
        entrant.status = Status.BANNED if event.banned_by else Status.WITHDRAWN
        if game := tournament.game_of(event.at):
            change.call_off(game)
    if not event.banned_by:
        # A last line that has not gone out may hold the name too.
        entrant.seat, tournament.last_line = Seat.vacant(), None


def withdraw(change: Change, at: int, why: str) -> None:
    tournament, entrant = change.tournament, change.tournament.entrants[at]
    if not entrant.is_withdrawn:
        entrant.status = Status.WITHDRAWN
        if kicker := entrant.seat.presence.kicked_by:
            _forfeit_title(change, lambda seat: loosest(seat.nick) == loosest(kicker))
        else:
            change.leavers.add(at)
        scene, gives_games = change.context.scene, at in change.leavers
        rest = phrases.after_withdrawal(scene, tournament, at, gives_games)
        change.announce(sentences(why, rest))


def _forfeit_title(change: Change, is_the_op: Callable[[Seat], bool]) -> None:
    """Give no title if the op who has put an entrant out is an entrant too."""
    tournament = change.tournament
    if tournament.has_begun and any(is_the_op(tournament.seats[at]) for at in tournament.field):
        tournament.has_title = False
        change.announce(_("An op who plays has put a rival out, so nobody wins the tournament."))


def award_walkovers(change: Change) -> None:
    """Give the leavers' unplayed games to their opponents, where everybody meets once.

    Players who withdrew earlier get a walkover too. Otherwise a friend could join and leave, to
    lift somebody past them.
    """
    tournament = change.tournament
    if change.leavers and tournament.owes_games:
        draw, opponents = Draw(tournament), sorted(tournament.field.keys() - change.leavers)
        tournament.pairings += tuple(
            Pairing(uuid.uuid4().hex, (opponent, at), outcome=WALKOVER)
            for at in sorted(change.leavers)
            for opponent in opponents
            if not draw.meetings(opponent, at)
        )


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
