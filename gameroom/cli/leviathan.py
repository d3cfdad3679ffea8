"""Leviathan on the command line."""

from __future__ import annotations

from collections.abc import Iterator

from ..cpu import leviathan as cpu
from ..rules import leviathan as rules
from ..rules.errors import BadRecord
from ..rules.outcome import Outcome
from .answer import Adviser, Answer, ending, require_unfinished, result, verdict

LEVELS, DEFAULT_LEVEL = cpu.LEVELS, "hard"
looks_like_move = rules.looks_like_move


def replay(record: object) -> Answer:
    match = rules.from_record(record)
    outcome = ending(record, match.outcome)
    data = {**result(match.scores, outcome), "hits": list(match.hits)}
    return Answer(data, _moves(record, match, outcome))


def advise(record: object, adviser: Adviser) -> Answer:
    match = rules.from_record(record)
    require_unfinished(record, match.outcome)
    if not match.awaited:
        raise BadRecord('The last deal is over. Add the hands of the next to "deals".')
    level = adviser.level_for("Leviathan", LEVELS, DEFAULT_LEVEL)
    (seat,) = match.awaited
    view = match.view(seat)
    iterations = cpu.PLAYOUTS if adviser.repeatable else None
    move = cpu.choose_move(view, level, adviser.rng, iterations=iterations)
    action = f"answers {view.lead.shown} with" if view.lead else "leads"
    lines = [
        f"{_title(match)}, at {match.scores[0]} to {match.scores[1]}.",
        f"Seat {seat} holds {_hand(view)}.",
        f"At level {level} it {action}: {move}",
    ]
    return Answer({"move": str(move)}, lines)


def _title(match: rules.Match) -> str:
    goal = f", to {match.settings.goal}" if match.settings.goal else ""
    return f"Leviathan, {match.settings.variant}{goal}"


def _hand(view: rules.View) -> str:
    return " ".join(map(str, view.hand)) + (f" and {view.mon} mon" if view.mon else "")


def _moves(record: object, whole: rules.Match, outcome: Outcome | None) -> Iterator[str]:
    yield f"{_title(whole)}."
    for move, match, events in rules.replay(record):
        first = events[0]
        if isinstance(first, rules.DealStarted):
            if whole.settings.goal:
                yield f"Deal {first.number}."
            yield from (f"Seat {seat} holds {_hand(match.view(seat))}." for seat in (0, 1))
            if first.head_start:
                yield f"  +{first.head_start} to seat {first.opener} (head start)"
        elif isinstance(first, rules.Laid):
            action = "leads" if first.leads else "answers"
            happened = "; ".join(filter(None, map(_event, events)))
            yield f"  seat {first.seat} {action:<7} {move!s:<20} {happened}".rstrip()
    hits = whole.hit_counts
    yield f"Hits: seat 0 has {hits[0]}, seat 1 has {hits[1]}."
    yield verdict(whole.scores, outcome)


def _event(event: rules.Event) -> str | None:
    if isinstance(event, rules.HitSettled):
        rate = "" if event.rate is None else f"rate {event.rate}; "
        return f"{rate}hit to seat {event.winner}"
    if isinstance(event, rules.Scored):
        return f"+{event.points} to seat {event.seat} ({'stolen ' * event.stolen}{event.bonus})"
    if isinstance(event, rules.TrapSprung):
        return f"the trap {event.character} springs"
    if isinstance(event, rules.MotionFought):
        return f"Motion {'beats' if event.won else 'loses to'} {event.against}"
    if isinstance(event, rules.Retired):
        return f"{event.shown} retires"
    if isinstance(event, rules.TookBack):
        return f"seat {event.seat} takes back its {event.count} characters"
    return None
