"""Settles a new connection's claim to a seat that an old one, on its user@host, still holds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ...i18n import _
from ...rules.errors import GameError
from ...text import duration
from .. import events
from ..effects import Priority, Probe, Say, TakeOver
from ..players.people import Claim, Seat
from ..players.presence import Seen
from . import audience, clocks, play
from .change import Change

ANSWER_SECONDS = 15
# The same, including the wait for the question to go out.
MOST_SECONDS = 20
# An alarm is no later than this unless the bot was stalled.
LATE_SECONDS = 3
# By then a server has dropped a dead connection, so one that is still there is only keeping quiet.
PING_TIMEOUT_SECONDS = 300
# Claims to one seat. Each holds the clock.
MOST_IN_A_TURN = 3


def claimed(change: Change, event: events.Claimed) -> None:
    table = change.table
    seat = table.seats[event.at]
    if seat.who.account:
        raise GameError("If {nick}'s game is yours, log in to your account first.", nick=seat.nick)
    if not change.context.is_in(table.channel or "", event.who):
        raise GameError("If {nick}'s game is yours, join its channel first.", nick=seat.nick)
    if seat.claim and change.context.same(seat.claim.who.nick, event.who.nick):
        seat.claim = replace(seat.claim, move=event.move or seat.claim.move)
    elif seat.claim or seat.claims >= MOST_IN_A_TURN:
        raise GameError("The seat is {nick}'s until that connection has gone.", nick=seat.nick)
    else:
        seat.claims += 1
        seat.claim = Claim(event.who, event.move, table.turn.number, change.now + MOST_SECONDS)
        question = _(
            "{nick} has your user@host and asks for your seat. To keep it, send me anything."
        )
        change.effects.append(Probe(event.at))
        audience.to_player(change, seat, question.format(nick=event.who.nick), "claim")
    if _is_shared(change, seat) or seat.claim.awaits_quit:
        _await_quit(change, seat)
    else:
        text = _(
            "{nick} still has that seat. If that connection does not answer me within {time}, the"
            " seat is yours."
        )
        _answer(change, seat.claim, text.format(nick=seat.nick, time=duration(MOST_SECONDS)))


def probed(change: Change, event: events.Probed) -> None:
    seat = change.table.seats[event.at]
    if seat.claim and not seat.claim.awaits_quit:
        until = min(seat.claim.until, change.now + ANSWER_SECONDS)
        seat.claim = replace(seat.claim, until=until, was_asked=change.context.can_hear(seat))


def probe_refused(change: Change, event: events.ProbeRefused) -> None:
    _await_quit(change, change.table.seats[event.at])


def _await_quit(change: Change, seat: Seat) -> None:
    """Wait for the old connection to go, because its silence would show nothing."""
    if claim := seat.claim:
        until = claim.until if claim.awaits_quit else change.now + PING_TIMEOUT_SECONDS
        seat.claim = replace(claim, until=until, awaits_quit=True)
        text = _(
            "I cannot tell whether the seat of {nick} is yours. I stop the clock for up to {time},"
            " until that connection has gone."
        )
        time = duration(PING_TIMEOUT_SECONDS)
        _answer(change, seat.claim, text.format(nick=seat.nick, time=time))


def not_asked(seat: Seat) -> None:
    """Note that the question to the old connection, or its answer, may have been lost."""
    if seat.claim:
        seat.claim = replace(seat.claim, was_asked=False)


def refuse(change: Change, seat: Seat) -> None:
    """Turn down any claim, because the old connection has answered."""
    claim, seat.claim = seat.claim, None
    if claim:
        _answer(
            change, claim, _("{nick} is still there, and keeps the seat.").format(nick=seat.nick)
        )


def time_up(change: Change, is_late: bool = False) -> None:
    for seat in change.table.people:
        claim = seat.claim
        if claim is None or claim.until > change.now:
            continue
        if is_late or change.now - claim.until > LATE_SECONDS:
            # The bot was stalled, and the answer may be waiting to be read.
            seat.claim = replace(claim, until=change.now + ANSWER_SECONDS)
        elif claim.awaits_quit:
            refuse(change, seat)
        elif claim.was_asked:
            grant(change, seat)
        else:
            _await_quit(change, seat)


def grant(change: Change, seat: Seat) -> bool:
    """Give the seat to its claimant. Return False if there is none who may have it."""
    table, claim, old_nick = change.table, seat.claim, seat.nick
    seat.claim = None
    if not (claim and table.is_playing and table.channel) or _is_shared(change, seat):
        return False
    if not change.context.is_in(table.channel, claim.who):
        return False
    change.effects.append(TakeOver(seat.who, claim.who))
    newcomer = Seen(claim.who, has_same_nick=False, spoke=True)
    seat.presence = seat.presence.after(newcomer, change.now)
    text = _("{nick} takes over the seat of {old}.").format(nick=seat.nick, old=old_nick)
    audience.commentate(change, text)
    audience.to_player(change, seat, _("The seat is yours again."))
    turn = table.turn
    clocks.count_return(table, seat, change.now)
    if seat in table.awaited:
        audience.send_prompt(change, seat)
    if claim.move and claim.turn == turn.number:
        # The prompt stands if the move is refused.
        with suppress(GameError):
            play.typed(change, events.Typed(table.index(seat), claim.move))
    return True


def _is_shared(change: Change, seat: Seat) -> bool:
    """Whether both players have one user@host, so that the claimant may be the opponent."""
    others = (other for other in change.table.people if other is not seat)
    return any(other.who.mask == seat.who.mask for other in others)


def _answer(change: Change, claim: Claim, text: str) -> None:
    change.effects.append(Say(claim.who.nick, text, "claim", priority=Priority.ANSWER))
