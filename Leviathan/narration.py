"""The channel's line for a move. It is made of public events and the bystanders' view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import KIND_NAMES, SIGNS, Event, HitSettled, Laid, Scored, View
from gameroom.rules.leviathan.pieces import HIDE, OPPOSITE, REST, STREAK, TRAP
from gameroom.rules.leviathan.strength import OVERWHELMING
from gameroom.text import Scene, bold, colored, listed, sentences, size, total

from . import terms
from .i18n import _

# What is left of an IRC line once a long prefix and channel name are taken off.
LINE_BYTES = 380
# About what follows a game's last hit: the winner, the ratings and the offer of a rematch.
_VERDICT_BYTES = 120
_SNAKE_LENGTH = 5
_SHORT_SNAKE_LENGTH = 2

EventT = TypeVar("EventT")


def explain(scene: Scene, events: Sequence[Event]) -> str:
    """One move's whole story, with its reasons and points."""
    return sentences(*_story(scene, events), _tie_break(events))


def narrate(scene: Scene, events: Sequence[Event], view: View) -> str:
    story = sentences(*_story(scene, events))
    if not _all(events, HitSettled):
        return sentences(story, total(scene, view.scores) if _all(events, Scored) else None)
    ending = sentences(_tie_break(events), total(scene, view.scores), _next_deal(events, view))
    room = LINE_BYTES - (_VERDICT_BYTES if view.outcome else size(next_up(scene, view)) + 1)
    asides = _asides(events, view)
    for aside in asides:
        if size(line := sentences(story, aside, ending)) <= room:
            return line
    return sentences(*_short_story(scene, events), asides[-1], ending)


def next_up(scene: Scene, view: View) -> str:
    if view.turn is None:
        return ""
    name = bold(scene, scene.names[view.turn])
    if view.lead is None:
        return _("{name} to lead.").format(name=name)
    if view.lead.wins:
        return _("{lead} stays; {name} to answer.").format(lead=view.lead.shown, name=name)
    return _("{name} to answer.").format(name=name)


def _all(events: Sequence[Event], sort: type[EventT]) -> list[EventT]:
    return [event for event in events if isinstance(event, sort)]


def _story(scene: Scene, events: Sequence[Event]) -> Iterator[str]:
    for scorer, group in groupby(events, lambda e: e.seat if isinstance(e, Scored) else None):
        if scorer is None:
            yield from (_sentence(scene, event, events) for event in group)
        else:
            yield _points(scene, _all(list(group), Scored))
    yield _face_down(events)


def _short_story(scene: Scene, events: Sequence[Event]) -> Iterator[str]:
    """For long nicks: each scorer is named once, and bonuses are named but not explained."""

    def gains(seat: int) -> str:
        scored = [event for event in _all(events, Scored) if event.seat == seat]
        return ", ".join(f"+{event.points} {event.bonus}" for event in scored)

    for event in events:
        if isinstance(event, Laid):
            what = terms.with_boosts(event.shown, event.shown.piece, event.shown.mon)
            yield _("{name} answers with {what}.").format(name=scene.names[event.seat], what=what)
        elif isinstance(event, HitSettled):
            hit, won = _sentence(scene, event, events), gains(event.winner)
            yield f"{hit.removesuffix('.')}: {won}." if won else hit
            if lost := gains(1 - event.winner):
                yield f"{scene.names[1 - event.winner]} {lost}."
        else:
            yield _sentence(scene, event, events)
    yield _face_down(events)


def _face_down(events: Sequence[Event]) -> str:
    turned_up = _turned_up(events, "end")
    return turned_up and _("Face down until now: {characters}.").format(characters=turned_up)


def _sentence(scene: Scene, event: Event, events: Sequence[Event]) -> str:
    if isinstance(event, Laid):
        return _laid(scene, event, events)
    if isinstance(event, rules.Rested):
        return _rested(event, _turned_up(events, REST))
    if isinstance(event, rules.TurnedUp) and event.cause == HIDE:
        return _("Its kind turns up the hidden {character}.").format(character=event.character)
    if isinstance(event, rules.TrapSprung):
        text = _("The {trigger} trap {trap} catches it.")
        if event.caught is None:
            text = _("The devastating trap {trap} springs.")
        return text.format(trigger=event.trigger, trap=event.character)
    if isinstance(event, rules.MotionFought):
        text = _("Motion: it does not beat {against}, so hit {number} stays lost.")
        if event.won:
            text = _("Motion: it beats {against} and takes back hit {number}.")
        return text.format(against=event.against, number=event.hit + 1)
    if isinstance(event, HitSettled):
        text = _("{name} takes the hit ({why}).")
        return text.format(name=scene.names[event.winner], why=_reason(event))
    if isinstance(event, rules.Retired):
        text = _("{character} retires after {hits}.")
        if event.cause == "zero_limit":
            text = _("{character} retires at the limit of zero hits.")
        return text.format(character=event.shown, hits=terms.hits(event.wins))
    if isinstance(event, rules.TookBack):
        text = _("{name} takes back all {count} characters.")
        return text.format(name=scene.names[event.seat], count=event.count)
    return ""


def _laid(scene: Scene, laid: Laid, events: Sequence[Event]) -> str:
    shown, name = laid.shown, scene.names[laid.seat]
    if shown.piece in SIGNS:
        raises = shown.piece in ("+", "*")
        how = _("its number {sign} rate") if raises else _("the lead's number {sign} rate")
        what = terms.with_boosts(shown, how.format(sign=shown.piece), shown.mon)
    elif shown.lurking:
        how = _("face down") if shown.is_face_down else _("a trap")
        what = terms.with_boosts(shown, how, shown.mon)
    else:
        what = terms.with_boosts(shown, shown.piece, shown.mon)
    if laid.leads:
        return _("{name} leads {what}.").format(name=name, what=what)
    (hit,) = _all(events, HitSettled)
    # A lead that this very move turns up was answered blind.
    lead = "[?]" if hit.lead.is_gap and _shows(events, hit.lead_place) else hit.lead
    text = _("{name} answers {lead} with {what}.")
    if shown.piece in SIGNS:
        text = _("{name} challenges {lead} with {what}.")
    return text.format(name=name, lead=lead, what=what)


def _shows(events: Sequence[Event], place: int) -> bool:
    return any(
        isinstance(event, (rules.TurnedUp, rules.TrapSprung)) and event.place == place
        for event in events
    )


def _turned_up(events: Sequence[Event], cause: str) -> str:
    turned = _all(events, rules.TurnedUp)
    return listed([str(event.character) for event in turned if event.cause == cause])


def _rested(rested: rules.Rested, turned_up: str) -> str:
    if turned_up:
        return _("Rest turns up {characters} and disarms any trap.").format(characters=turned_up)
    return _("Rest disarms every trap.") if rested.places else _("Rest finds nothing to disarm.")


def _reason(hit: HitSettled) -> str:
    if hit.reason == "hidden":
        return _("face down, so the reason is secret")
    if hit.reason == "zero":
        return _("the later zero counts") if hit.loser.is_zero else _("a zero beats anything")
    if hit.reason == "zero rate":
        return _("{rate}, which beats anything").format(rate=_rate(hit))
    if hit.reason == "caught":
        caught = _("a caught character loses")
        return _("{rate}, but {why}").format(rate=_rate(hit), why=caught) if hit.rate else caught
    if hit.reversed:
        return _("{why}, but Opposite reverses that").format(why=_strength(hit))
    if hit.answer.piece == OPPOSITE:
        return _("{why}, and the two Opposites cancel").format(why=_strength(hit))
    return _strength(hit)


def _rate(hit: HitSettled) -> str:
    if hit.rate is None:
        return ""
    first, second = hit.rate.formula[1], hit.rate.formula[3]
    # 6-1/5 is 1 here, which looks like a slip to anybody who divides first.
    surprises = first in "+-" and second in "*/"
    text = _("left to right, rate {rate}") if surprises else _("rate {rate}")
    return text.format(rate=hit.rate)


def _strength(hit: HitSettled) -> str:
    if hit.numbers is None:
        pair = (hit.loser, hit.victor) if hit.reversed else (hit.victor, hit.loser)
        kinds = (KIND_NAMES[shown.character.kind] for shown in pair if shown.character)
        return _("{0} beats {1}").format(*kinds)
    lead, answer = hit.numbers
    if hit.reason == "challenge" and lead == answer:
        text = _("{rate}: {answer} against {lead}, and a challenge must be higher")
    elif hit.reason == "challenge":
        text = _("{rate}: {answer} against {lead}")
    elif hit.reason == "overwhelming":
        text = _("{high} against {low}: {margin} ahead beats any kind")
    elif hit.reason == "tie":
        text = _("same kind, {high} against {low}: the lead holds")
    else:
        text = _("same kind, {high} beats {low}")
    low, high = sorted(hit.numbers)
    return text.format(
        rate=_rate(hit), lead=lead, answer=answer, high=high, low=low, margin=OVERWHELMING
    )


def _points(scene: Scene, scored: list[Scored]) -> str:
    gains = []
    for event in scored:
        what = terms.bonus(event.bonus, event.of, event.length)
        text = _("{gain} for {what}")
        if event.bonus == TRAP:
            text = _("{gain} for the trap")
        elif event.stolen:
            text = _("{gain} for stealing {what}")
        gains.append(text.format(gain=colored(scene, f"+{event.points}", "green"), what=what))
    return f"{scene.names[scored[0].seat]} {listed(gains)}."


def _asides(events: Sequence[Event], view: View) -> list[str]:
    """What can stand between a hit and the total, longest first."""
    if _all(events, rules.DealStarted):
        return [""]
    # Far enough back to show each formation that has scored.
    reach = [
        len(view.snake) - event.place - 1 + event.length
        for event in _all(events, Scored)
        if event.bonus != STREAK
        if event.length
    ]
    lengths = max([_SNAKE_LENGTH, *reach]), _SNAKE_LENGTH, _SHORT_SNAKE_LENGTH
    snakes = [terms.snake_end(view, length) for length in lengths]
    if sum(view.hit_counts) == 1:
        lesson = _("A hit alone scores nothing: shapes in the snake and 3 hits in a row do.")
        return [sentences(lesson, snakes[0]), *snakes]
    return snakes


def _tie_break(events: Sequence[Event]) -> str:
    for ended in _all(events, rules.DealEnded):
        if ended.outcome and ended.scores[0] == ended.scores[1]:
            counts = sorted(ended.hit_counts, reverse=True)
            return _("The points are level, so hits count: {0} to {1}.").format(*counts)
    return ""


def _next_deal(events: Sequence[Event], view: View) -> str:
    if not _all(events, rules.DealStarted):
        return ""
    text = _("Nobody has {goal} yet, so deal {number} begins.")
    return text.format(goal=view.settings.goal, number=view.deal_number)
