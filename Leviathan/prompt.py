"""The private line that shows a hand and teaches the next move, from that seat's view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import KIND_NAMES, Preview, View
from gameroom.rules.leviathan.formations import streak_bonus
from gameroom.rules.leviathan.settings import UNEVEN
from gameroom.text import Scene, bold, points, sentences, size

from . import kit, terms
from .i18n import _

_TIPS_UNTIL_MOVE = 10


class _Part(IntEnum):
    """In the order in which they are read."""

    HAND = auto()
    TURN = auto()
    STREAK = auto()
    RUN = auto()
    THREAT = auto()
    TRAPS = auto()
    KIT = auto()
    MON = auto()
    OWN_SECRETS = auto()
    TIP = auto()


_Offers = Iterator[tuple[_Part, str]]


def prompt(scene: Scene, view: View, room: int) -> str:
    """Each offer that still fits is taken, and replaces any earlier one for the same part."""
    taken = {_Part.HAND: _hand(" ".join(map(str, view.hand)) or _("empty"))}
    for part, text in (_on_turn if view.is_my_turn else _waiting)(scene, view):
        if text and size(_line({**taken, part: text})) <= room:
            taken[part] = text
    return _line(taken)


def _line(parts: dict[_Part, str]) -> str:
    return sentences(*(parts[part] for part in sorted(parts)))


def _hand(characters: str) -> str:
    return _("Your hand: {characters}.").format(characters=characters)


def _waiting(scene: Scene, view: View) -> _Offers:
    yield _Part.MON, _mon(view)
    yield _Part.KIT, kit.held(view)
    yield _Part.OWN_SECRETS, _own_secrets(view)
    if view.turn is not None:
        text = _("It is {name}'s move; I will tell you when it is yours.")
        yield _Part.TURN, text.format(name=scene.names[view.turn])
    yield from _tips(view)


def _on_turn(scene: Scene, view: View) -> _Offers:
    """The most needed first."""
    assert view.seat is not None
    opponent, previews = scene.names[1 - view.seat], rules.preview(view)
    example = max(previews, key=lambda each: (_worth(each), bool(each.wins))).character
    yield _Part.HAND, _marked_hand(scene, previews, named=False)
    yield _Part.TURN, _turn(view, previews)
    yield _Part.MON, _mon(view)
    yield _Part.KIT, kit.in_brief(view)
    yield _Part.STREAK, _streak(previews[0])
    yield _Part.RUN, _run(view)
    if _is_first_move(view):
        text = _("Send me one, such as {example} (kind {kind}, number {number}, side {side}).")
        kind, number, side = example
        how = text.format(example=example, kind=KIND_NAMES[kind], number=number, side=side)
        yield _Part.TURN, sentences(_turn(view, previews), how)
    yield _Part.TRAPS, terms.trap_warning(scene, view)
    yield _Part.HAND, _marked_hand(scene, previews, named=True)
    yield _Part.KIT, kit.in_full(view)
    yield _Part.THREAT, _threat(view, opponent)
    yield _Part.OWN_SECRETS, _own_secrets(view)
    yield from _tips(view)


def _tips(view: View) -> _Offers:
    if _is_first_move(view):
        yield _Part.TIP, f"{terms.what_beats_what(by_letter=True)}."
        yield _Part.TIP, f"{terms.what_beats_what()}."
    elif view.is_my_turn and view.deal_number == 1 and len(view.own_moves) < _TIPS_UNTIL_MOVE:
        yield _Part.TIP, kit.tip(view)


def _is_first_move(view: View) -> bool:
    return view.deal_number == 1 and not view.own_moves


def _worth(preview: Preview) -> int:
    return preview.points_if_lost if preview.wins is False else preview.points_if_won


def _marked_hand(scene: Scene, previews: Sequence[Preview], named: bool) -> str:
    def marked(preview: Preview) -> str:
        formation = preview.run if preview.wins is False else preview.formation
        if formation is None:
            return str(preview.character)
        return f"{preview.character}(+{formation.points}{f' {formation.name}' * named})"

    winners = " ".join(marked(each) for each in previews if each.wins)
    others = " ".join(marked(each) for each in previews if not each.wins)
    if not winners:
        return _hand(others)
    # Scripts take every character in this sentence for the hand, so the lead is named in the next.
    text = _("{winners} would beat the lead")
    if others:
        text = _("{winners} would beat the lead; {others} would not")
    return _hand(text.format(winners=bold(scene, winners), others=others))


def _turn(view: View, previews: Sequence[Preview]) -> str:
    lead = view.lead
    if lead is None:
        turn = _("Your lead.")
    elif lead.shown.is_zero:
        turn = _("Your answer to {lead}? Only a zero beats a zero.")
    elif lead.shown.is_face_down:
        turn = _("The lead {lead} is face down. Your answer?")
    elif any(each.wins for each in previews):
        turn = _("Your answer to {lead}?")
    else:
        turn = _("Your answer to {lead}? None would beat it alone.")
    is_unsure = any(each.wins is None and each.formation != each.run for each in previews)
    return sentences(
        turn.format(lead=lead and terms.lead(lead)),
        _("Marked points need the hit, except for a run.") if is_unsure else None,
    )


def _streak(preview: Preview) -> str:
    if not preview.streak:
        return ""
    return _("Taking this hit adds {gain} for your streak.").format(gain=preview.streak)


def _run(view: View) -> str:
    for kind in rules.run_kinds(view):
        is_held = any(character.kind == kind for character in view.hand)
        text = _("Next in a run: {kind}.") if is_held else _("Next in a run: {kind} (none held).")
        return text.format(kind=KIND_NAMES[kind])
    return ""


def _threat(view: View, opponent: str) -> str:
    """What the opponent gains by this hit that a loss would not bring."""
    assert view.seat is not None
    stake, lead = streak_bonus(view.streak(1 - view.seat) + 1), view.lead
    if lead and lead.formation:
        stake += lead.formation.points - (lead.run.points if lead.run else 0)
    if not stake:
        return ""
    return _("Losing this hit gives {name} {points}.").format(name=opponent, points=points(stake))


def _mon(view: View) -> str:
    was_given = view.settings.deal == UNEVEN and view.seat == view.opener
    return _("Mon: {mon}.").format(mon=view.mon) if was_given else ""


def _own_secrets(view: View) -> str:
    armed = [move for place, move in view.own_places.items() if view.snake[place].armed]
    moves = ", ".join(str(move._replace(mon=0)) for move in armed)
    return _("You have set: {moves}.").format(moves=moves) if armed else ""
