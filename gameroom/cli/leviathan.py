"""Leviathan on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random, SystemRandom

from ..cpu import leviathan as cpu
from ..rules import leviathan as rules
from ..rules.errors import BadRecord
from ..rules.fields import Record

LEVELS, DEFAULT_LEVEL = cpu.LEVELS, "hard"
from_record, looks_like_move = rules.from_record, rules.looks_like_move


def replay(match: rules.Match) -> tuple[Record, Iterator[str]]:
    return {"hits": match.hits}, _moves(match)


def advise(match: rules.Match, level: str, rng: Random) -> tuple[Record, list[str]]:
    if not match.awaited:
        raise BadRecord('The last deal is over. Add the hands of the next to "deals".')
    (seat,) = match.awaited
    view = match.view(seat)
    # Seeded advice must not depend on the clock.
    iterations = None if isinstance(rng, SystemRandom) else cpu.PLAYOUTS
    move = cpu.choose_move(view, level, rng, iterations=iterations)
    action = f"answers {view.lead.shown} with" if view.lead else "leads"
    lines = [
        f"{_title(match)}, at {match.scores[0]} to {match.scores[1]}.",
        f"Seat {seat} holds {_hand(view)}.",
        f"At level {level} it {action}: {move}",
    ]
    return {"move": str(move)}, lines


def _title(match: rules.Match) -> str:
    goal = f", to {match.settings.goal}" if match.settings.goal else ""
    return f"Leviathan, {match.settings.variant}{goal}"


def _hand(view: rules.View) -> str:
    return " ".join(map(str, view.hand)) + (f" and {view.mon} mon" if view.mon else "")


def _moves(whole: rules.Match) -> Iterator[str]:
    yield f"{_title(whole)}."
    for move, match, events in rules.replay(rules.to_record(whole)):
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
