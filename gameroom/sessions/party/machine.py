"""The one way in which a party changes. A round's clock starts when its line has gone out."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any, Callable

from ...i18n import _
from ...rules.errors import GameError
from ...text import Scene, sentences
from .. import events
from ..effects import CallSubscribers, Effect, Priority, Say
from ..game import PartyRules
from ..players.people import Seat
from ..table.clocks import STALL_SECONDS
from . import phrases
from .party import MOST_PLAYERS, Party, Partygoer

FIRST_ROUND_SECONDS, ROUND_SECONDS = 40, 20
# Time for somebody new to read a round's line and pick in that round.
SHORTEST_ROUND_SECONDS = 8
REMINDER_LEAD = 10
MOST_EMPTY_ROUNDS = 2
# For a line to go out, for the bot to be back in the channel, or for a flood to end.
PATIENCE_SECONDS = 300
# A party that is over still takes late picks, which could else land in a slow game.
LINGER_SECONDS = 60


@dataclass(frozen=True)
class Picked(events.Event):
    # Their seat's index, or a seat for somebody who has none yet.
    player: int | Seat
    pick: int


@dataclass(frozen=True)
class RoundAnnounced(events.Event):
    round: int


@dataclass(frozen=True)
class Context:
    rules: PartyRules
    rng: Random
    scene: Scene
    can_speak: bool
    # For how much longer the server may be dropping picks.
    deaf_seconds: float


@dataclass
class _Change:
    party: Party
    now: float
    context: Context
    effects: list[Effect] = field(default_factory=list)


def step(
    party: Party, event: events.Event, now: float, context: Context
) -> tuple[Party, list[Effect]]:
    """Return the party after an event, and what to do about it. A refusal is a GameError."""
    change = _Change(copy(party), now, context)
    _HANDLERS[type(event)](change, event)
    party = change.party
    if party.is_live and not (party.is_paused or party.round_line):
        if context.deaf_seconds:
            party.is_held, party.first_held_at = True, party.first_held_at or now
            _wait(change, context.deaf_seconds)
        is_complete = party.has_all_picks and now >= party.open_until and not party.is_held
        if is_complete and context.can_speak:
            _close_round(change)
    return party, change.effects


def next_alarm(party: Party, now: float) -> float:
    is_early = party.has_all_picks and now < party.open_until
    return party.open_until if is_early else _next_deadline(party)


def _next_deadline(party: Party) -> float:
    return party.deadline if party.remind_at is None else party.remind_at


def _opened(change: _Change, event: events.Opened) -> None:
    party, context = change.party, change.context
    _open_round(change, phrases.invitation(party, context.scene, context.rules.explain()))
    call = _("A party is on. To play: /msg {bot} 3").format(bot=context.scene.bot)
    change.effects.append(CallSubscribers(call, party.seats[0].nick if party.seats else ""))


def _open_round(change: _Change, line: str) -> None:
    party = change.party
    party.round_line = line
    _wait(change, PATIENCE_SECONDS)
    change.effects.append(Say(None, line, f"round {party.round}", RoundAnnounced(party.round)))


def _announced(change: _Change, event: RoundAnnounced) -> None:
    party = change.party
    if party.is_live and event.round == party.round:
        party.round_line = None
        _start_clock(change)


def _start_clock(change: _Change, delay: float = 0) -> None:
    party = change.party
    _wait(change, delay + (FIRST_ROUND_SECONDS if party.round == 1 else ROUND_SECONDS))
    party.remind_at = party.deadline - REMINDER_LEAD
    party.open_until = change.now + delay + SHORTEST_ROUND_SECONDS


def _channel_refused(change: _Change, event: events.ChannelRefused) -> None:
    """Wait for the repetition of a dropped line, which may be the one that opens the round."""
    party = change.party
    if event.seconds and party.is_live and not (party.is_paused or party.round_line):
        _start_clock(change, event.seconds)


def _ask_again(change: _Change) -> None:
    party = change.party
    if change.now - (party.first_held_at or 0) > PATIENCE_SECONDS:
        why = _("The server keeps dropping picks, so the party ends with no winner.")
        _end(change, sentences(why, phrases.total(party)))
    elif not change.context.deaf_seconds:
        party.is_held = False
        _open_round(change, phrases.ask_again(party, change.context.scene))


def _picked(change: _Change, event: Picked) -> None:
    party = change.party
    if not party.is_live:
        raise GameError("The party is over, so that number is not played.")
    at = event.player if isinstance(event.player, int) else _add(party, event.player)
    player = party.players[at]
    if player.total is None and len(party.playing) >= MOST_PLAYERS:
        raise GameError("The party is full: it takes {most} players.", most=MOST_PLAYERS)
    if player.pick is None and not player.is_expected:
        text = phrases.receipt(party, event.pick, is_first=player.total is None)
        change.effects.append(Say(player.seat.nick, text, priority=Priority.ANSWER))
    _pick(party, at, event.pick)


def _add(party: Party, seat: Seat) -> int:
    party.players += (Partygoer(seat),)
    return len(party.players) - 1


def _pick(party: Party, at: int, pick: int) -> None:
    """Note a pick. A latecomer starts level with the last."""
    total = party.players[at].total
    if total is None:
        total = min((each.total or 0 for each in party.playing), default=0)
    _update(party, at, total=total, pick=pick, has_left=False)


def _update(party: Party, at: int, **changes: Any) -> None:
    players = party.players
    party.players = (*players[:at], players[at]._replace(**changes), *players[at + 1 :])


def _left(change: _Change, event: events.Left) -> None:
    change.effects.append(Say(None, phrases.farewell(change.party.seats[event.at].nick)))
    _take_out(change.party, event.at)


def _removed(change: _Change, event: events.Removed) -> None:
    party, op = change.party, event.banned_by
    if op is None:
        # The last line may hold the name too.
        _update(party, event.at, total=None)
        party.last_line = None
    elif party.players[event.at] in party.playing:
        party.has_winner &= not any(op.may_be(each.seat.person) for each in party.playing)
    _take_out(party, event.at)


def _take_out(party: Party, at: int) -> None:
    _update(party, at, pick=None, is_expected=False, has_left=True, is_opener=False)
    if party.players[at].total is None:
        party.players = party.players[:at] + party.players[at + 1 :]


def _close_round(change: _Change) -> None:
    """Score the round. Whoever has missed it scores as its worst pick."""
    party, context = change.party, change.context
    if sum(player.pick is not None for player in party.players) == 1:
        _add_computers_pick(change)
    picks = [player.pick for player in party.players if player.pick is not None]
    scores = context.rules.score(picks)
    worst = min(scores.values(), default=0)
    for at, player in enumerate(party.players):
        if player.total is not None:
            _update(party, at, total=player.total + scores.get(player.pick or 0, worst))
    line = phrases.result(party, context.scene, scores)
    party.players = tuple(
        each._replace(pick=None, is_expected=each.pick is not None and not each.seat.level)
        for each in party.players
    )
    party.empty_rounds = 0 if picks else party.empty_rounds + 1
    if party.round == party.rounds or party.empty_rounds >= MOST_EMPTY_ROUNDS:
        why = None if party.round == party.rounds else _("Nobody picks, so the party ends early.")
        _end(change, sentences(line, why, phrases.verdict(party, context.scene)))
    else:
        party.round, party.first_held_at = party.round + 1, None
        _open_round(change, sentences(line, phrases.next_round(party, context.scene)))


def _add_computers_pick(change: _Change) -> None:
    party = change.party
    seated = [at for at, seat in enumerate(party.seats) if seat.level]
    at = seated[0] if seated else _add(party, Seat.computer(party.name))
    _pick(party, at, change.context.rules.choose(change.context.rng))


def _stopped(change: _Change, event: events.Stopped) -> None:
    why = _("{nick} stops the party, so it has no winner.").format(nick=event.by.name)
    _end(change, sentences(why, phrases.total(change.party)))


def _end(change: _Change, line: str) -> None:
    party = change.party
    party.is_live, party.round_line, party.last_line = False, None, line
    _say_last_line(change)


def _say_last_line(change: _Change) -> None:
    _wait(change, PATIENCE_SECONDS if change.party.last_line else LINGER_SECONDS)
    if change.party.last_line:
        change.effects.append(Say(None, change.party.last_line, "end", events.LastLineSent()))


def _last_line_sent(change: _Change, event: events.LastLineSent) -> None:
    change.party.last_line = None
    _wait(change, LINGER_SECONDS)


def _alarm_fired(change: _Change, event: events.AlarmFired) -> None:
    party = change.party
    if change.now < _next_deadline(party):
        return
    if not party.is_live:
        party.is_closed = True
    elif party.is_paused or party.round_line or party.empty_rounds > MOST_EMPTY_ROUNDS:
        # Nobody can be told.
        party.is_live = False
        _wait(change, LINGER_SECONDS)
    elif party.is_held:
        _ask_again(change)
    elif change.now - event.due_at > STALL_SECONDS:
        # Picks may be waiting to be read.
        _start_clock(change)
    elif party.remind_at is None and not change.context.can_speak:
        party.empty_rounds += 1
        _wait(change, ROUND_SECONDS)
    elif party.remind_at is None:
        _close_round(change)
    else:
        party.remind_at = None
        if party.missing and change.context.can_speak:
            change.effects.append(Say(None, phrases.reminder(party)))


def _paused(change: _Change, event: events.ChannelLost) -> None:
    change.party.is_paused = True
    _wait(change, PATIENCE_SECONDS)


def _resumed(change: _Change, event: events.Resumed) -> None:
    party = change.party
    party.is_paused = False
    if party.is_live:
        back = sentences(_("I am back."), phrases.status(party, change.context.scene))
        _open_round(change, party.round_line or back)
    else:
        _say_last_line(change)


def _abandoned(change: _Change, event: events.Abandoned) -> None:
    change.party.is_live, change.party.is_closed = False, True


def _wait(change: _Change, seconds: float) -> None:
    change.party.deadline, change.party.remind_at = change.now + seconds, None


_HANDLERS: dict[type[events.Event], Callable[[_Change, Any], None]] = {
    events.Opened: _opened,
    RoundAnnounced: _announced,
    Picked: _picked,
    events.Left: _left,
    events.Removed: _removed,
    events.Stopped: _stopped,
    events.LastLineSent: _last_line_sent,
    events.AlarmFired: _alarm_fired,
    events.ChannelLost: _paused,
    events.Restored: _paused,
    events.Resumed: _resumed,
    events.Abandoned: _abandoned,
    events.ChannelRefused: _channel_refused,
    events.ChannelChanged: lambda change, event: None,
    events.Deafened: lambda change, event: None,
}
