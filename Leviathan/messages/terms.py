"""How the things of the game are named, wherever they come up."""

from __future__ import annotations

from gameroom.rules.leviathan import BEATS, KINDS, Lead, Scored, Shown, View
from gameroom.rules.leviathan.pieces import ALIKE, PATTERN, RUN, TRAP
from gameroom.text import Scene, clauses

from ..i18n import _

_PAIRED_SIDES_LENGTH = 8


def bare_name(kind: str) -> str:
    return {
        # Translators: The anglerfish. A kind's letter never changes; it is added to a name that
        # begins with another.
        "A": _("Angler"),
        "E": _("Eel"),
        "P": _("Piranha"),
        # Translators: The fish.
        "R": _("Ray"),
        "S": _("Shark"),
    }[kind]


def lettered(kind: str) -> str:
    return f"{bare_name(kind)} ({kind})"


def kind_name(kind: str) -> str:
    """With the kind's letter, in a language whose name for it begins with another."""
    name = bare_name(kind)
    return name if name.startswith(kind) else lettered(kind)


def what_beats_what() -> str:
    return clauses(
        _("{kind} beats {first} and {second}").format(
            kind=lettered(kind), first=bare_name(BEATS[kind][0]), second=bare_name(BEATS[kind][1])
        )
        for kind in KINDS
    )


def shape_name(name: str) -> str:
    # Translators: Nouns: the names of the three shapes.
    return {RUN: _("run"), PATTERN: _("pattern"), ALIKE: _("alike")}[name]


def scored_gain(amount: object, scored: Scored) -> str:
    """So many points for a bonus, with what makes it one. A shape is never shorter than 3."""
    bonus, of, length = scored.bonus, scored.of, scored.length
    if scored.stolen:
        amount = _("{amount} (stolen)").format(amount=amount)
    if bonus == RUN:
        # Translators: {amount} is a number of points, bare or with its noun.
        text = _("{amount} for a run of {length}")
    elif bonus == PATTERN and length == _PAIRED_SIDES_LENGTH:
        text = _("{amount} for a pattern (8 sides in pairs)")
    elif bonus == PATTERN:
        text = {
            "kind": _("{amount} for a pattern (two kinds in turn)"),
            "number": _("{amount} for a pattern (two numbers in turn)"),
            "side": _("{amount} for a pattern (two sides in turn)"),
        }[str(of)]
    elif bonus == ALIKE:
        text = {
            "kind": _("{amount} for {length} alike (same kind)"),
            "number": _("{amount} for {length} alike (same number)"),
            "side": _("{amount} for {length} alike (same side)"),
        }[str(of)]
    elif bonus == TRAP:
        text = _("{amount} for the trap")
    elif length:
        text = _("{amount} for a streak ({length} hits in a row)")
    else:
        text = _("{amount} for a streak")
    return text.format(amount=amount, length=length)


def in_snake(shown: Shown) -> str:
    """One that was laid face down keeps its brackets, because it is still a gap."""
    return f"[{shown}]" if shown.is_gap and shown.character else str(shown)


def snake_end(view: View, length: int) -> str:
    if not view.snake:
        return ""
    earlier = "... " * (len(view.snake) > length)
    return _("Snake: {end}.").format(end=earlier + " ".join(map(in_snake, view.snake[-length:])))


def with_boosts(character: object, note: str | None, mon: int) -> str:
    """A character, with a word on its public piece and the mon that goes with it."""
    # Translators: Players type the word mon, so it stays.
    boosts = [note, mon and _("{mon} mon").format(mon=mon)]
    named = [boost for boost in boosts if boost]
    return f"{character} ({', '.join(named)})" if named else str(character)


def lead(waiting: Lead) -> str:
    """With what still counts for it."""
    note = None
    if waiting.caught:
        note = _("caught")
    elif waiting.opposite:
        note = _("opposite: the weaker takes the hit")
    elif waiting.shown.armed and waiting.shown.character:
        note = _("a trap")
    return with_boosts(waiting.shown, note, waiting.mon)


def set_by_opponent(view: View) -> list[Shown]:
    """The hides and traps that still wait for the view's seat."""
    return [shown for shown in view.snake if shown.armed and shown.seat != view.seat]


def trap_warning(scene: Scene, view: View) -> str:
    """Goes with every forecast, since a trap can overturn a hit or steal its points."""
    armed = set_by_opponent(view)
    if not armed:
        return ""
    text = _("Beware: {name}'s [?] may be a trap.")
    if any(shown.character for shown in armed):
        text = _("Beware: {name} has a trap set.")
    return text.format(name=scene.names[armed[0].seat])
