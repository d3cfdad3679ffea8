"""What a prompt says of the kit: the pieces that are left, and a tip on using one."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import EXTRAS, SIGNS, SUPERIORITIES, Move, View
from gameroom.rules.leviathan.legality import allows
from gameroom.rules.leviathan.pieces import (
    DEVASTATING,
    HIDE,
    MOTION,
    OPPOSITE,
    REST,
    STREAK,
    TRAP,
    ZERO,
)
from gameroom.rules.leviathan.previews import beats_lead
from gameroom.rules.leviathan.strength import OVERWHELMING
from gameroom.text import sentences

from .i18n import _


def held(view: View) -> str:
    pieces = _listed(view, view.kit) or _("empty")
    if view.extras_left:
        text = _("Kit: {pieces} (extras left to play: {left}).")
        return text.format(pieces=pieces, left=view.extras_left)
    return _("Kit: {pieces}.").format(pieces=pieces)


def in_brief(view: View) -> str:
    return _offer(view, _listed(view, rules.usable_pieces(view)))


def in_full(view: View) -> str:
    usable = rules.usable_pieces(view)
    choices = []
    if signs := [sign for sign in SIGNS if sign in usable]:
        sides = {character.side for character in view.hand}
        able = {side for side in sides if allows(view.means, signs[0], side)}
        text = (
            _("a challenge ({signs})")
            if able == sides
            else _("a challenge ({signs}, side {side} only)")
        )
        choices.append(text.format(signs=" ".join(signs), side=min(able)))
    if extras := [extra for extra in EXTRAS if extra in usable]:
        text = _("an extra ({left} left: {extras})")
        choices.append(text.format(left=view.extras_left, extras=", ".join(extras)))
    return _offer(view, _(" or ").join(choices))


def tip(view: View) -> str:
    """A legal move that shows a piece at work; a different piece each turn."""
    examples = list(_examples(view))
    if all(preview.wins is False for preview in rules.preview(view)):
        # With no winner in the hand, the way out is what is worth knowing.
        examples = [each for each in examples if _may_turn_the_hit(each[0])] or examples
    if not examples:
        return ""
    move, effect = examples[(len(view.own_moves) - 1) % len(examples)]
    return _('Tip: "{move}" {effect}.').format(move=move, effect=effect)


def _offer(view: View, choices: str) -> str:
    if not choices:
        return held(view)
    now = _("You may add {choices}.").format(choices=choices)
    others = _listed(view, view.kit.difference(rules.usable_pieces(view)))
    return sentences(now, others and _("Also in kit: {pieces}.").format(pieces=others))


def _listed(view: View, pieces: Collection[str]) -> str:
    """Without the extras, once no more of them can be played."""
    signs = [piece for piece in (*SIGNS, *SUPERIORITIES) if piece in pieces]
    extras = [extra for extra in EXTRAS if extra in pieces and view.extras_left]
    return ", ".join(filter(None, (" ".join(signs), *extras)))


def _may_turn_the_hit(move: Move) -> bool:
    return move.piece in (*SIGNS, OPPOSITE, ZERO) or move.mon > 0


def _examples(view: View) -> Iterator[tuple[Move, str]]:
    lead = view.lead
    # Last comes the highest number among those that need help.
    hand = sorted(view.hand, key=lambda each: (not (lead and beats_lead(lead, each)), each.number))

    def example(piece: str, effect: str, trigger: str | None = None) -> list[tuple[Move, str]]:
        able = [character for character in hand if allows(view.means, piece, character.side)]
        return [(Move(character, piece, trigger), effect) for character in able[-1:]]

    if view.mon and not (lead and lead.shown.is_zero):
        effect = _("adds that much to its number; {margin} ahead beats any kind")
        yield Move(hand[-1], mon=min(view.mon, 40)), effect.format(margin=OVERWHELMING)
    challenges = (
        example("*", _("multiplies its number by a dice roll, and the higher number counts"))
        + example("+", _("adds a dice roll to its number, and the higher number counts"))
        + example("/", _("divides the lead's number by a dice roll, and the higher number counts"))
        + example("-", _("takes a dice roll off the lead's number, and the higher number counts"))
    )
    yield from challenges[:1]
    if not (lead and (lead.shown.is_zero or lead.caught)):
        yield from example(OPPOSITE, _("reverses the result"))
    yield from example(ZERO, _("takes the hit, but makes no shape"))
    yield from example(TRAP, _("lies face down and catches the next of its kind"), "kind")
    yield from example(MOTION, _("also fights your last lost hit again"))
    yield from example(DEVASTATING, _("lies face down and steals the next streak points"), STREAK)
    yield from example(HIDE, _("lies face down, safe from challenges"))
    if any(shown.armed and shown.seat != view.seat for shown in view.snake):
        yield from example(REST, _("disarms your opponent's traps"))
