"""The answer to `lvhint`, and the reasons for a move that it shares with `lvreview`.

Every reason says what the better move does and the worse one does not.
"""

from __future__ import annotations

from functools import partial
from typing import Callable

from gameroom.cpu.leviathan.advice import Advice
from gameroom.cpu.leviathan.reasons import Cause, Contrast
from gameroom.rules.leviathan import SIGNS, Move
from gameroom.rules.leviathan.pieces import ALIKE, PATTERN, REST, RUN, STREAK, TRAP
from gameroom.text import Scene, bold, listed, percent, points, sentences

from ..i18n import _, ngettext
from ..messages import terms

# A chance of the hit that is better by less than this is no reason.
_LEAST_EDGE = 0.15

# Fills in a sentence, in which {move} is better than {other}, and {name} is the opponent.
_Say = Callable[..., str]


def hint(scene: Scene, advice: Advice) -> str:
    move, equals, contrast, unlearnt = advice
    as_good = ngettext("{moves} is about as good.", "{moves} are about as good.", len(equals))
    left_out = _("Hints leave out {move}, since your opponent's level does not play that way.")
    topic = topic_of(move)
    more = _("Help: {command}.").format(command=scene.command(f"rules {topic}"))
    return sentences(
        _("Hint: play {move}.").format(move=bold(scene, str(move))),
        why(scene, contrast) if contrast else None,
        as_good.format(moves=listed([str(each) for each in equals])) if equals else None,
        None if contrast or equals else _("You have no choice of character."),
        left_out.format(move=unlearnt) if unlearnt else None,
        more if topic else None,
    )


def topic_of(move: Move) -> str | None:
    """The topic of `lvrules` that explains what the move adds to its character."""
    return "challenge" if move.piece in SIGNS else move.piece or ("mon" if move.mon else None)


def why(scene: Scene, contrast: Contrast) -> str:
    """At most two reasons. One of them is an estimate, unless a fact shows the main cause."""
    view, better, worse, causes, *_cost = contrast
    assert view.seat is not None
    other = str(worse.move)
    if worse.move == Move(better.move.character):
        other = _("{character} alone").format(character=other)
    say = partial(str.format, move=better.move, other=other, name=scene.names[1 - view.seat])
    facts = {cause: _fact(say, contrast, cause) for cause in causes}
    reasons = list(filter(None, (*facts.values(), _piece(say, contrast), _hit(say, contrast))))
    if (main := next(iter(causes), None)) and not facts[main]:
        reasons.insert(1, _estimate(say, contrast, main))
    placed = _("Counting unused pieces, traps and who leads, {move} is ahead of {other}.")
    return sentences(
        *(reasons[:2] or [say(placed)]),
        None if better.move.piece == REST else terms.trap_warning(scene, view),
    )


def _fact(say: _Say, contrast: Contrast, cause: Cause) -> str:
    """The trap, or the points in this hit, that only one of the two moves brings about."""
    view, better, worse = contrast.view, contrast.better, contrast.worse
    (kind, number, side), piece, trigger, *_rest = better.move
    if cause == (view.seat, TRAP) and trigger and trigger != worse.move.trigger:
        if piece != TRAP:
            text = _("The trap steals {name}'s next points from {bonuses}, and {other} does not.")
            return say(text, bonuses=_bonuses(trigger))
        prey = {"kind": terms.kind_name(kind), "number": number, "side": side}[trigger]
        text = _("The trap catches {name}'s next face-up {prey}, and {other} does not.")
        return say(text, prey=prey)
    with_it, without = (better, worse) if cause[0] == view.seat else (worse, better)
    if cause not in with_it.points or cause in without.points:
        return ""
    scored, is_sure = with_it.points[cause]
    if with_it is worse and is_sure:
        text = _("{other} would let {name} score {gain}.")
    elif with_it is worse:
        text = _("{other} could let {name} score {gain}.")
    elif is_sure:
        text = _("{move} scores {gain}, and {other} does not.")
    else:
        text = _("{move} can score {gain}, and {other} cannot.")
    return say(text, gain=terms.scored_gain(scored.points, scored))


def _piece(say: _Say, contrast: Contrast) -> str:
    view, move, other = contrast.view, contrast.better.move, contrast.worse.move
    if move.piece == REST != other.piece:
        return say(_("Rest clears what {name} has set, and {other} does not."))
    is_saved = (other.piece and not move.piece) or other.mon > move.mon
    goes_on = len(view.hand) > 1 and min(view.hand_sizes) > (view.lead is None)
    text = _("{move} saves for later what {other} would spend.")
    return say(text) if is_saved and goes_on else ""


def _hit(say: _Say, contrast: Contrast) -> str:
    view, better, worse = contrast.view, contrast.better, contrast.worse
    edge = better.chance - worse.chance
    if view.lead is None:
        beaten = better.beats - worse.beats - {worse.move.character.kind}
        kinds = listed([terms.kind_name(kind) for kind in sorted(beaten)])
        text = _("{move} beats {kinds}, which {name} can still hold, and {other} does not.")
        return say(text, kinds=kinds) if kinds and edge >= _LEAST_EDGE else ""
    if edge == 1:
        return say(_("{move} takes the hit, and {other} does not."))
    if edge >= _LEAST_EDGE or (better.move.piece in SIGNS and edge < -0.01):
        text = _("{move} takes the hit about {odds} of the time, and {other} about {worse}.")
        return say(text, odds=percent(better.chance), worse=percent(worse.chance))
    would_score = any(seat == view.seat for seat, _bonus in worse.points)
    if better.chance == 0 < worse.chance and not would_score:
        return say(_("Taking the hit with {other} would score nothing."))
    return ""


def _estimate(say: _Say, contrast: Contrast, cause: Cause) -> str:
    seat, bonus = cause
    # Translators: {move} and {other} are moves, and {bonuses} is "runs", "streaks" or the like.
    text = _("In the next hits, {other} would likely give {name} {points} more from {bonuses}.")
    if seat == contrast.view.seat:
        text = _("In the next hits, {move} should earn {points} more from {bonuses} than {other}.")
    return say(text, points=points(round(contrast.causes[cause])), bonuses=_bonuses(bonus))


def _bonuses(bonus: str) -> str:
    shapes = {RUN: _("runs"), PATTERN: _("patterns"), ALIKE: _("alikes")}
    return {**shapes, STREAK: _("streaks"), TRAP: _("traps")}[bonus]
