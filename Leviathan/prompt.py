"""The private lines that show a hand, from that seat's view alone.

Their forecasts are for characters that are played alone. While a trap of the opponent's could
overturn them, they come with a warning or not at all.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import Preview, View
from gameroom.rules.leviathan.previews import opponent_stakes, run_ahead, still_set
from gameroom.rules.leviathan.settings import UNEVEN
from gameroom.text import Scene, bold, sentences, size

from . import kit, terms
from .i18n import _, ngettext


class _Part(IntEnum):
    """In the order in which they are read."""

    HAND = auto()
    TURN = auto()
    MARKS = auto()
    STAKES = auto()
    RUN = auto()
    TRAPS = auto()
    KIT = auto()
    MON = auto()
    OWN_SECRETS = auto()
    HELP = auto()


# Sentences that are said together or not at all.
_Offer = dict[_Part, str]


def prompt(scene: Scene, view: View, space: int) -> str:
    """For the seat to move. The hand and the turn are said even if they overrun `space` bytes."""
    offers = [{_Part.MON: _mon(view) if view.mon else ""}, *_forecasts(scene, view)]
    return _fitted(scene, view, offers, space)


def hand(scene: Scene, view: View, space: int) -> str:
    """All that the seat holds, on its turn or not."""
    offers = [
        {_Part.MON: _mon(view)},
        {_Part.KIT: kit.held(view)},
        {_Part.OWN_SECRETS: _own_secrets(view)},
        *(_forecasts(scene, view) if view.is_my_turn else ()),
        {_Part.HELP: _("Help: {command}.").format(command=scene.command("rules kit"))},
    ]
    return _fitted(scene, view, offers, space)


def _fitted(scene: Scene, view: View, offers: Iterable[_Offer], space: int) -> str:
    """Each offer that still fits is taken, and replaces any earlier one for the same parts."""
    characters = " ".join(map(str, view.hand))
    taken = {
        _Part.HAND: _hand(characters) if characters else _("Your hand: empty."),
        _Part.TURN: _turn(scene, view),
    }
    for offer in offers:
        if size(_line({**taken, **offer})) <= space:
            taken.update(offer)
    return _line(taken)


def _line(parts: _Offer) -> str:
    return sentences(*(parts[part] for part in sorted(parts)))


def _hand(characters: str) -> str:
    return _("Your hand: {characters}.").format(characters=characters)


def _turn(scene: Scene, view: View) -> str:
    lead = view.lead
    if view.turn is None:
        return ""
    if not view.is_my_turn:
        return _("It is {name}'s move.").format(name=scene.names[view.turn])
    if lead is None:
        # Translators: It is your turn to lay the first character of a hit.
        return _("Your lead.")
    if lead.shown.is_zero:
        text = _("Your answer to {lead}? Only a zero beats a zero.")
    elif lead.shown.is_face_down:
        text = _("Your answer to {lead}, which is face down?")
    elif lead.wins:
        text = _("Your answer to {lead}, which stays?")
    else:
        text = _("Your answer to {lead}?")
    return text.format(lead=terms.lead(lead))


def _forecasts(scene: Scene, view: View) -> Iterator[_Offer]:
    """The most needed first."""
    previews = rules.preview(view)
    warning = {_Part.TRAPS: terms.trap_warning(scene, view)}
    yield warning
    for named in (False, True):
        marked = _marked_hand(scene, previews, named)
        yield {**warning, _Part.HAND: marked, _Part.MARKS: _about_marks(view, previews)}
    stakes = _threat(scene, view) if view.lead else _streak(view, previews[0])
    yield {**warning, _Part.STAKES: stakes}
    yield {_Part.RUN: _run(view)}


def _marked_hand(scene: Scene, previews: Sequence[Preview], named: bool) -> str:
    def marked(preview: Preview) -> str:
        shape = preview.run if preview.wins is False else preview.formation
        if shape is None:
            return str(preview.character)
        name = f" {terms.shape_name(shape.name)}" if named else ""
        return f"{preview.character}(+{shape.points}{name})"

    winners = [marked(each) for each in previews if each.wins]
    others = " ".join(marked(each) for each in previews if not each.wins)
    if not winners:
        return _hand(others)
    # Scripts take every character in this sentence for the hand, so the lead is named in the next.
    text = _("Your hand: {winners} would beat the lead.")
    if others:
        text = _("Your hand: {winners} would beat the lead; {others} would not.")
    return text.format(winners=bold(scene, " ".join(winners)), others=others)


def _about_marks(view: View, previews: Sequence[Preview]) -> str:
    if view.lead and view.lead.shown.character and not any(each.wins for each in previews):
        return _("None would beat it alone.")
    if any(each.wins is None and each.formation != each.run for each in previews):
        return _("Only runs score if you lose the hit.")
    return ""


def _streak(view: View, preview: Preview) -> str:
    assert view.seat is not None
    if not preview.streak:
        return ""
    text = _("Taking this hit adds {gain} ({count} in a row).")
    return text.format(count=view.streak(view.seat) + 1, gain=preview.streak)


def _threat(scene: Scene, view: View) -> str:
    assert view.seat is not None
    won, lost = opponent_stakes(view)
    if not (won or lost):
        return ""
    if won == lost:
        text = _("{name} scores {won} whoever takes the hit.")
    elif lost:
        text = _("{name} scores {won} if you lose the hit, and {lost} if you take it.")
    else:
        text = ngettext(
            "Losing this hit gives {name} {won} point.",
            "Losing this hit gives {name} {won} points.",
            won,
        )
    return text.format(name=scene.names[1 - view.seat], won=won, lost=lost)


def _run(view: View) -> str:
    ahead = run_ahead(view, 2)
    is_held = any(character.kind in ahead[:1] for character in view.hand)
    if not (is_held or (ahead and view.tail[0].run)):
        return ""
    first, *later = map(terms.kind_name, ahead)
    if not later:
        return _("Next in a run: {first}.").format(first=first)
    return _("Next in a run: {first}, then {second}.").format(first=first, second=later[0])


def _mon(view: View) -> str:
    was_given = view.settings.deal == UNEVEN and view.seat == view.opener
    return _("Mon: {mon}.").format(mon=view.mon) if was_given else ""


def _own_secrets(view: View) -> str:
    armed = still_set(view)
    moves = ", ".join(str(move._replace(mon=0)) for move in armed)
    return _("You have set: {moves}.").format(moves=moves) if armed else ""
