"""The private line that shows a hand and teaches the next move, from that seat's view alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from gameroom.bot.text import bold, points, sentences, size
from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import EXTRAS, KIND_NAMES, SIGNS, SUPERIORITIES, Preview, View
from gameroom.rules.leviathan.formations import streak_bonus
from gameroom.rules.leviathan.legality import allows
from gameroom.rules.leviathan.pieces import DEVASTATING, HIDE, MOTION, OPPOSITE, REST, TRAP, ZERO
from gameroom.rules.leviathan.strength import OVERWHELMING
from gameroom.tables.game import Scene

from . import terms
from .i18n import _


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
    yield _Part.KIT, _("Kit: {pieces}.").format(pieces=_pieces(view, view.kit))
    yield _Part.OWN_SECRETS, _own_secrets(view)
    if view.turn is not None:
        text = _("It is {name}'s move; I will tell you when it is yours.")
        yield _Part.TURN, text.format(name=scene.names[view.turn])
    if _is_first_move(view):
        yield _Part.TIP, f"{terms.what_beats_what()}."


def _on_turn(scene: Scene, view: View) -> _Offers:
    """The most needed first."""
    assert view.seat is not None
    opponent, previews = scene.names[1 - view.seat], rules.preview(view)
    example = max(previews, key=lambda each: (_worth(each), bool(each.wins))).character
    yield _Part.HAND, _marked_hand(scene, view, previews, named=False)
    yield _Part.TURN, _turn(view, previews)
    yield _Part.MON, _mon(view)
    yield _Part.KIT, _short_kit(view)
    yield _Part.STREAK, _streak(previews[0])
    yield _Part.RUN, _run(view)
    if _is_first_move(view):
        text = _("Send me one, such as {example} (kind {kind}, number {number}, side {side}).")
        kind, number, side = example
        how = text.format(example=example, kind=KIND_NAMES[kind], number=number, side=side)
        yield _Part.TURN, sentences(_turn(view, previews), how)
    if any(shown.armed and shown.seat != view.seat for shown in view.snake):
        yield _Part.TRAPS, _("A trap may be waiting.")
    yield _Part.HAND, _marked_hand(scene, view, previews, named=True)
    yield _Part.KIT, _kit(view)
    yield _Part.THREAT, _threat(view, opponent)
    yield _Part.OWN_SECRETS, _own_secrets(view)
    yield _Part.TIP, _tip(view, previews)


def _is_first_move(view: View) -> bool:
    return view.deal_number == 1 and not view.own_moves


def _worth(preview: Preview) -> int:
    return preview.points_if_lost if preview.wins is False else preview.points_if_won


def _marked_hand(scene: Scene, view: View, previews: Sequence[Preview], named: bool) -> str:
    def marked(preview: Preview) -> str:
        formation = preview.run if preview.wins is False else preview.formation
        if formation is None:
            return str(preview.character)
        return f"{preview.character}(+{formation.points}{f' {formation.name}' * named})"

    winners = " ".join(marked(each) for each in previews if each.wins)
    others = " ".join(marked(each) for each in previews if not each.wins)
    if not (winners and view.lead):
        return _hand(others)
    text = _("{winners} would beat {lead}")
    if others:
        text = _("{winners} would beat {lead}; {others} would not")
    return _hand(
        text.format(winners=bold(scene, winners), lead=terms.lead(view.lead), others=others)
    )


def _turn(view: View, previews: Sequence[Preview]) -> str:
    if any(each.wins for each in previews):
        return ""
    if view.lead and view.lead.shown.is_zero:
        return _("Answer 00: only a zero beats a zero.")
    if view.lead and not view.lead.shown.is_face_down:
        return _("None would beat {lead} alone.").format(lead=terms.lead(view.lead))
    turn = (
        _("Answer {lead}, which is face down.").format(lead=terms.lead(view.lead))
        if view.lead
        else None
    )
    needs_hit = any(each.formation != each.run for each in previews)
    return sentences(
        turn or _("Your lead."), _("Only a run scores if it loses.") if needs_hit else None
    )


def _streak(preview: Preview) -> str:
    if not preview.streak:
        return ""
    return _("This hit adds {gain} for your streak.").format(gain=preview.streak)


def _run(view: View) -> str:
    for kind in rules.run_kinds(view):
        return _("Next in a run: {kind}.").format(kind=KIND_NAMES[kind])
    return ""


def _threat(view: View, opponent: str) -> str:
    """What the opponent gains by this hit that a loss would not bring."""
    assert view.seat is not None
    stake, lead = streak_bonus(view.streak(1 - view.seat) + 1), view.lead
    if lead and lead.formation:
        stake += lead.formation.points - (lead.run.points if lead.run else 0)
    if not stake:
        return ""
    return _("Losing it gives {name} {points}.").format(name=opponent, points=points(stake))


def _mon(view: View) -> str:
    return _("Mon: {mon}.").format(mon=view.mon) if view.mon else ""


def _own_secrets(view: View) -> str:
    armed = [move for place, move in view.own_places.items() if view.snake[place].armed]
    moves = ", ".join(str(move._replace(mon=0)) for move in armed)
    return _("You have set: {moves}.").format(moves=moves) if armed else ""


def _pieces(view: View, pieces: Iterable[str]) -> str:
    """Those of `pieces` that can still matter in this deal."""
    held = set(pieces)
    signs = [piece for piece in (*SIGNS, *SUPERIORITIES) if piece in held]
    extras = [extra for extra in EXTRAS if extra in held and view.extras_left]
    return ", ".join(filter(None, (" ".join(signs), *extras))) or _("nothing")


def _usable(view: View) -> set[str]:
    """The pieces that can be played now, with the superiority pieces that a challenge would use."""
    usable = set(rules.usable_pieces(view))
    if view.lead and view.lead.shown.character and usable.intersection(SIGNS):
        lead = view.lead.shown.character
        usable |= view.kit & {lead.side + character.side for character in view.hand}
    return usable


def _short_kit(view: View) -> str:
    usable = _usable(view)
    return sentences(
        _("Now: {pieces}.").format(pieces=_pieces(view, usable)) if usable else None,
        _later(view, usable),
    )


def _later(view: View, usable: set[str]) -> str:
    later = view.kit - usable - (set() if view.extras_left else set(EXTRAS))
    return _("Later: {pieces}.").format(pieces=_pieces(view, later)) if later else ""


def _kit(view: View) -> str:
    usable = _usable(view)
    choices = []
    if signs := " ".join(sign for sign in SIGNS if sign in usable):
        pairs = " ".join(pair for pair in SUPERIORITIES if pair in usable)
        choices.append(_("a challenge ({signs} with {pairs})").format(signs=signs, pairs=pairs))
    if extras := ", ".join(extra for extra in EXTRAS if extra in usable):
        choices.append(
            _("an extra ({left} left: {extras})").format(left=view.extras_left, extras=extras)
        )
    now = _("You may add {choices}.").format(choices=_(" or ").join(choices)) if choices else None
    return sentences(now, _later(view, usable))


def _tip(view: View, previews: Sequence[Preview]) -> str:
    """One of the pieces that can be played now, a different one each turn."""
    if _is_first_move(view):
        return ""
    lessons = {
        "*": _("{move} rolls dice to multiply its number; the higher number takes the hit."),
        OPPOSITE: _("{move} reverses the result."),
        ZERO: _("{move} beats anything, but makes no shape."),
        TRAP: _("{move} lies face down and catches the next of its kind."),
        HIDE: _("{move} lies face down."),
        DEVASTATING: _("{move} lies face down and steals the next streak points."),
        MOTION: _("{move} also fights your last lost hit again."),
        REST: _("{move} disarms your opponent's traps."),
    }
    triggers = {TRAP: "kind", DEVASTATING: "streak"}
    by_strength = sorted(previews, key=lambda each: (not each.wins, each.character.number))
    tips = []
    for piece, lesson in lessons.items():
        able = [each for each in by_strength if allows(view.means, piece, each.character.side)]
        if able:
            move = rules.Move(able[-1].character, piece, triggers.get(piece))
            tips.append(lesson.format(move=move))
    if view.mon:
        text = _("{move} adds {mon} to its number; {margin} ahead beats any kind.")
        move = rules.Move(by_strength[-1].character, mon=min(view.mon, OVERWHELMING + 20))
        tips.insert(0, text.format(move=move, mon=move.mon, margin=OVERWHELMING))
    return _("Tip: {tip}").format(tip=tips[(len(view.own_moves) - 1) % len(tips)]) if tips else ""
