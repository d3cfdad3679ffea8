"""The private lines that show a hand, from that seat's view alone.

Their forecasts are for characters that are played alone. While a trap of the opponent's could
overturn them, they come with a warning or not at all.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import product

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import BEATS, Preview, View
from gameroom.rules.leviathan.previews import opponent_stakes, run_ahead, still_set, unseen_kinds
from gameroom.rules.leviathan.settings import EVEN, UNEVEN
from gameroom.text import Scene, bold, sentences, size

from ..i18n import _, ngettext
from . import kit, terms


class _Part(IntEnum):
    """In the order of a prompt, which ends on the hand and the question."""

    THEIR_KINDS = auto()
    RUN = auto()
    STAKES = auto()
    TRAPS = auto()
    KIT = auto()
    MON = auto()
    OWN_SECRETS = auto()
    HELP = auto()
    HAND = auto()
    MARKS = auto()
    TURN = auto()


# Sentences that are said together or not at all.
_Offer = dict[_Part, str]


def prompt(scene: Scene, view: View, space: int) -> str:
    """For the seat to move. The hand, the question and any threat may overrun `space` bytes."""
    parts = _fitted(scene, view, _forecasts(scene, view), space)
    return sentences(*(parts[part] for part in sorted(parts)))


def hand(scene: Scene, view: View, space: int) -> str:
    """All that the seat holds, on its turn or not. Scripts rely on the hand coming first."""
    offers = [
        {_Part.MON: _mon(view)},
        {_Part.KIT: kit.held(view)},
        {_Part.OWN_SECRETS: _own_secrets(view)},
        *(_forecasts(scene, view) if view.is_my_turn else ()),
        {_Part.HELP: _("Help: {command}.").format(command=scene.command("rules kit"))},
    ]
    parts = _fitted(scene, view, offers, space)
    order = sorted(parts, key=lambda part: (part < _Part.HAND, part))
    return sentences(*(parts[part] for part in order))


def _fitted(scene: Scene, view: View, offers: Iterable[_Offer], space: int) -> _Offer:
    """Take offers until one does not fit. Each replaces any earlier one for the same parts."""
    characters = " ".join(map(str, view.hand))
    taken = {
        _Part.HAND: _hand(characters) if characters else _("Your hand: empty."),
        _Part.TURN: _turn(scene, view),
        # Silence would be read as "nothing is at stake".
        _Part.STAKES: _threat_in_brief(scene, view),
    }
    for offer in offers:
        longer = {**taken, **offer}
        if size(sentences(*longer.values())) > space:
            break
        taken = longer
    return taken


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
    if lead.shown.is_face_down:
        text = _("Your answer to {lead}, which is face down?")
    elif lead.wins:
        text = _("Your answer to {lead}, which stays?")
    else:
        text = _("Your answer to {lead}?")
    return text.format(lead=terms.lead(lead))


def _forecasts(scene: Scene, view: View) -> Iterator[_Offer]:
    """The most needed first, so that no forecast comes without the warning of a trap."""
    previews = rules.preview(view)
    yield {_Part.TRAPS: terms.trap_warning(scene, view)}
    if view.mon:
        yield {_Part.MON: _mon(view)}
    openings = _openings(scene, view, previews)
    marks = openings or _about_marks(view, previews)
    yield {_Part.HAND: _marked_hand(scene, previews, named=False), _Part.MARKS: marks}
    yield {_Part.STAKES: _threat(scene, view) if view.lead else _streak(view, previews[0])}
    yield {_Part.THEIR_KINDS: _their_kinds(scene, view)}
    yield {_Part.HAND: _marked_hand(scene, previews, named=True)}
    yield {_Part.RUN: "" if openings else _run(view)}


def _marked_hand(scene: Scene, previews: Sequence[Preview], named: bool) -> str:
    def marked(group: Iterable[Preview]) -> Iterator[str]:
        """A mark with no name is for the same shape as the mark before it."""
        last_name = None
        for each in group:
            shape = each.run if each.wins is False else each.formation
            if shape is None:
                yield str(each.character)
                continue
            name = f" {terms.shape_name(shape.name)}" if named and shape.name != last_name else ""
            last_name = shape.name
            yield f"{each.character}(+{shape.points}{name})"

    winners = " ".join(marked(each for each in previews if each.wins))
    others = " ".join(marked(each for each in previews if not each.wins))
    if not winners:
        return _hand(others)
    # Scripts take every character in this sentence for the hand, so the lead is named in the next.
    # Translators: They would win this hit.
    text = _("Your hand: {winners} would win.")
    if others:
        text = _("Your hand: {winners} would win; {others} would not.")
    return text.format(winners=bold(scene, winners), others=others)


def _about_marks(view: View, previews: Sequence[Preview]) -> str:
    if view.lead and view.lead.shown.is_zero:
        return _("Only a zero beats a zero.")
    if view.lead and view.lead.shown.character and not any(each.wins for each in previews):
        return _("None would win alone.")
    if any(each.wins is None and each.formation != each.run for each in previews):
        return _("If beaten, only runs score.")
    return ""


def _streak(view: View, preview: Preview) -> str:
    assert view.seat is not None
    if not preview.streak:
        return ""
    text = _("Taking this hit adds {gain} ({count} in a row).")
    return text.format(count=view.streak(view.seat) + 1, gain=preview.streak)


def _threat_in_brief(scene: Scene, view: View) -> str:
    if not (view.is_my_turn and view.lead) or not (most := max(opponent_stakes(view))):
        return ""
    # Translators: Points, in this hit. For a line with little room, so keep it very short.
    text = _("{name} can score {most}.")
    return text.format(name=scene.names[view.lead.shown.seat], most=most)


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
            "Losing gives {name} {won} point.",
            "Losing gives {name} {won} points.",
            won,
        )
    return text.format(name=scene.names[1 - view.seat], won=won, lost=lost)


def _their_kinds(scene: Scene, view: View) -> str:
    """The even deal uses the whole deck, so what the seat has not seen is the opponent's."""
    assert view.seat is not None
    held = view.hand_sizes[1 - view.seat]
    if view.settings.deal != EVEN or not held:
        return ""
    unseen = unseen_kinds(view)
    hidden = sum(unseen.values()) - held
    # Translators: {kinds} counts characters by the letter of their kind: "2A 1E 3S".
    text = _("{name} holds all but {hidden} of {kinds}.") if hidden else _("{name} holds {kinds}.")
    kinds = " ".join(f"{count}{kind}" for kind, count in unseen.items())
    return text.format(name=scene.names[1 - view.seat], hidden=hidden, kinds=kinds)


def _openings(scene: Scene, view: View, previews: Sequence[Preview]) -> str:
    """The marked leads after which a kind that the opponent surely holds scores a shape."""
    assert view.seat is not None
    hidden = sum(shown.seat != view.seat and not shown.character for shown in view.snake)
    held = [kind for kind, count in unseen_kinds(view).items() if count > hidden]
    stolen = {move.trigger for move in still_set(view)}
    marked = [each.character.kind for each in previews if each.formation and not view.lead]
    opened: dict[str, int] = {}
    for lead, reply in product(marked, held):
        trail = view.tail[0][lead][reply]
        shape = trail.best if lead in BEATS[reply] else trail.run
        if shape and shape.name not in stolen:
            opened[lead] = max(shape.points, opened.get(lead, 0))
    # Translators: Several read as "Leading Eel/Shark opens +3/+4 to bob."
    text = _("Leading {kinds} opens {points} to {name}.") if opened else ""
    kinds = "/".join(map(terms.kind_name, opened))
    points = "/".join(f"+{each}" for each in opened.values())
    return text.format(kinds=kinds, points=points, name=scene.names[1 - view.seat])


def _run(view: View) -> str:
    ahead = run_ahead(view, 2)
    if not any(character.kind in ahead[:1] for character in view.hand):
        return ""
    first, *later = map(terms.kind_name, ahead)
    if not later:
        return _("A run needs {first}.").format(first=first)
    return _("A run needs {first}, then {second}.").format(first=first, second=later[0])


def _mon(view: View) -> str:
    was_given = view.settings.deal == UNEVEN and view.seat == view.opener
    return _("Mon: {mon}.").format(mon=view.mon) if was_given else ""


def _own_secrets(view: View) -> str:
    armed = still_set(view)
    moves = ", ".join(str(move._replace(mon=0)) for move in armed)
    return _("You have set: {moves}.").format(moves=moves) if armed else ""
