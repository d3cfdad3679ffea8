"""How the things of the game are named, wherever they come up."""

from __future__ import annotations

from gameroom.rules.leviathan import BEATS, KIND_NAMES, KINDS, Lead, Shown, View
from gameroom.rules.leviathan.pieces import ALIKE, PATTERN, RUN
from gameroom.text import Scene

from .i18n import _


def hits(count: int) -> str:
    return (_("{count} hit") if count == 1 else _("{count} hits")).format(count=count)


def what_beats_what(by_letter: bool = False) -> str:
    if by_letter:
        return ", ".join(_("{0} beats {1}/{2}").format(kind, *BEATS[kind]) for kind in KINDS)
    return "; ".join(
        _("{0} beats {1} and {2}").format(*(KIND_NAMES[each] for each in (kind, *BEATS[kind])))
        for kind in KINDS
    )


def bonus(name: str, of: str | None, length: int) -> str:
    """A formation or a streak by its name, with what makes it one."""
    if name == RUN:
        return _("a run of {length}").format(length=length)
    if name == PATTERN and length == 8:
        return _("a pattern (8 sides in pairs)")
    if name == PATTERN:
        things = {"kind": _("kinds"), "number": _("numbers"), "side": _("sides")}[str(of)]
        return _("a pattern (two {things} in turn)").format(things=things)
    if name == ALIKE:
        thing = {"kind": _("kind"), "number": _("number"), "side": _("side")}[str(of)]
        return _("{length} alike (same {thing})").format(length=length, thing=thing)
    return _("a streak ({length} hits in a row)").format(length=length) if length else _("a streak")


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


def trap_warning(scene: Scene, view: View) -> str:
    """Of what the opponent of the view's seat has set."""
    armed = [shown for shown in view.snake if shown.armed and shown.seat != view.seat]
    if not armed:
        return ""
    is_open = any(shown.character for shown in armed)
    text = _("{name} has a trap set.") if is_open else _("{name}'s [?] may be a trap.")
    return text.format(name=scene.names[armed[0].seat])
