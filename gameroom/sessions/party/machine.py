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
from ..players.presence import Who
from ..table.clocks import STALL_SECONDS
from . import phrases
from .party import MOST_PLAYERS, THE_COMPUTER, Party, Partygoer

FIRST_ROUND_SECONDS, ROUND_SECONDS = 40, 20
REMINDER_LEAD = 10
MOST_EMPTY_ROUNDS = 2
# For a line to go out, or for the bot to be back in the channel.
PATIENCE_SECONDS = 300
# A party that is over still takes late picks, which could else land in a slow game.
LINGER_SECONDS = 60


@dataclass(frozen=True)
class Picked(events.Event):
    who: Who
    pick: int


@dataclass(frozen=True)
class Moved(events.Event):
    """A connection has a new nick, user@host or account."""

    old: Who
    new: Who


@dataclass(frozen=True)
class Removed(events.Event):
    """A person is banned or forgotten."""

    who: Who


@dataclass(frozen=True)
class Stopped(events.Event):
    nick: str


@dataclass(frozen=True)
class RoundAnnounced(events.Event):
    round: int


@dataclass(frozen=True)
class Context:
    rules: PartyRules
    rng: Random
    scene: Scene
    can_speak: bool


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
    is_running = party.is_live and context.can_speak and not (party.is_paused or party.round_line)
    if is_running and any(each.is_expected for each in party.people) and not party.missing:
        _close_round(change)
    return party, change.effects


def next_alarm(party: Party) -> float:
    return party.deadline if party.remind_at is None else party.remind_at


def _opened(change: _Change, event: events.Opened) -> None:
    party, context = change.party, change.context
    _open_round(change, phrases.invitation(party, context.scene, context.rules.explain()))
    call = _("A party is on. To play: /msg {bot} 3").format(bot=context.scene.bot)
    change.effects.append(CallSubscribers(call, party.opener.nick if party.opener else ""))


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


def _start_clock(change: _Change) -> None:
    party = change.party
    _wait(change, FIRST_ROUND_SECONDS if party.round == 1 else ROUND_SECONDS)
    party.remind_at = party.deadline - REMINDER_LEAD


def _picked(change: _Change, event: Picked) -> None:
    party = change.party
    at, players = party.index(event.who), list(party.players)
    if not party.is_live:
        raise GameError("The party is over, so that number is not played.")
    if at is not None:
        players[at] = players[at].now_at(event.who)._replace(pick=event.pick)
    elif len(party.people) < MOST_PLAYERS:
        players.append(Partygoer(event.who, pick=event.pick))
        text = phrases.welcome(party, event.pick)
        change.effects.append(Say(event.who.nick, text, priority=Priority.ANSWER))
    else:
        raise GameError("The party is full: it takes {most} players.", most=MOST_PLAYERS)
    party.players = tuple(players)


def _moved(change: _Change, event: Moved) -> None:
    change.party.players = tuple(
        each.now_at(event.new) if each.who.may_be(event.old) else each
        for each in change.party.players
    )


def _removed(change: _Change, event: Removed) -> None:
    party = change.party
    party.players = tuple(each for each in party.players if not each.who.may_be(event.who))
    if party.opener and party.opener.may_be(event.who):
        party.opener = None


def _close_round(change: _Change) -> None:
    party, context = change.party, change.context
    if sum(player.pick is not None for player in party.players) == 1:
        _add_computers_pick(change)
    picks = [player.pick for player in party.players if player.pick is not None]
    is_last = party.round == party.rounds
    scores = {pick: score * (1 + is_last) for pick, score in context.rules.score(picks).items()}
    party.players = tuple(
        each._replace(total=each.total + scores.get(each.pick or 0, 0)) for each in party.players
    )
    line = phrases.result(party, context.scene, scores)
    party.players = tuple(
        each._replace(pick=None, is_expected=each.pick is not None) for each in party.players
    )
    party.empty_rounds = 0 if picks else party.empty_rounds + 1
    if is_last or party.empty_rounds >= MOST_EMPTY_ROUNDS:
        _end(change, line)
    else:
        party.round += 1
        _open_round(change, sentences(line, phrases.next_round(party)))


def _add_computers_pick(change: _Change) -> None:
    party, pick = change.party, change.context.rules.choose(change.context.rng)
    total = sum(player.total for player in party.players if player.who == THE_COMPUTER)
    party.players = (*party.people, Partygoer(THE_COMPUTER, total, pick))


def _stopped(change: _Change, event: Stopped) -> None:
    why = _("{nick} stops the party.").format(nick=event.nick)
    _end(change, sentences(why, phrases.total(change.party)))


def _end(change: _Change, line: str) -> None:
    party = change.party
    party.is_live, party.round_line = False, None
    party.last_line = sentences(line, phrases.verdict(party, change.context.scene))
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
    if change.now < next_alarm(party):
        return
    if not party.is_live:
        party.is_closed = True
    elif party.is_paused or party.round_line or party.empty_rounds > MOST_EMPTY_ROUNDS:
        # Nobody can be told.
        party.is_live = False
        _wait(change, LINGER_SECONDS)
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
    Moved: _moved,
    Removed: _removed,
    Stopped: _stopped,
    events.LastLineSent: _last_line_sent,
    events.AlarmFired: _alarm_fired,
    events.ChannelLost: _paused,
    events.Restored: _paused,
    events.Resumed: _resumed,
    events.Abandoned: _abandoned,
    events.ChannelChanged: lambda change, event: None,
}
