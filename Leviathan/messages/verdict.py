"""Why a hit went the way it did."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from gameroom.rules.leviathan import SIGNS, HitSettled, Rate, Shown, View
from gameroom.rules.leviathan.pieces import OPPOSITE
from gameroom.rules.leviathan.strength import OVERWHELMING, answer_is_stronger

from ..i18n import _
from .terms import kind_name

# The signs that work on the challenger's own number.
RAISING = ("+", "*")


def roll(rate: Rate) -> str:
    """How the dice came to a rate."""
    dice = rate.formula
    # 6-1/5 is 1 here, which looks like a slip to anybody who divides first.
    if dice[1] in "+-" and dice[3] in "*/":
        dice = _("{dice} (left to right)").format(dice=dice)
    if rate.value == rate.result:
        text = _("The dice {dice} make the rate {rate}.")
    elif rate.value == -rate.result:
        text = _("The dice {dice}, without the minus, make the rate {rate}.")
    else:
        text = _("The dice {dice} make {result}, which counts as the rate {rate}.")
    return text.format(dice=dice, result=decimal(rate.result), rate=decimal(rate.value))


def decimal(number: Fraction) -> str:
    rounded = round(number, 2)
    text = f"{float(rounded):g}"
    # Translators: A rounded number.
    return text if rounded == number else _("about {number}").format(number=text)


def reason(hit: HitSettled) -> str:
    """A clause, to stand in brackets."""
    if hit.reason == "hidden":
        return _("face down, so the reason is secret")
    if hit.reason == "zero":
        return _("the later zero counts") if hit.loser.is_zero else _("a zero beats anything")
    if hit.reason == "zero rate":
        return _("a rate of 0 beats anything")
    if hit.reason == "caught":
        return _("a caught character loses")
    if hit.reversed:
        # Translators: {why} is a clause, such as "Shark beats Ray".
        return _("{why}, but Opposite reverses that").format(why=_strength(hit))
    if hit.answer.piece == OPPOSITE:
        return _("{why}, and the two Opposites cancel").format(why=_strength(hit))
    return _strength(hit)


def _strength(hit: HitSettled) -> str:
    if hit.numbers is None:
        pair = (hit.loser, hit.victor) if hit.reversed else (hit.victor, hit.loser)
        strong, weak = (kind_name(shown.character.kind) for shown in pair if shown.character)
        return _("{strong} beats {weak}").format(strong=strong, weak=weak)
    if hit.reason == "challenge":
        return _challenge(hit, *hit.numbers)
    text = _("same kind, {high} beats {low}")
    if hit.reason == "overwhelming":
        text = _("{high} against {low}: {margin} ahead beats any kind")
    elif hit.reason == "tie":
        text = _("same kind, {high} against {low}: the lead holds")
    low, high = sorted(hit.numbers)
    return text.format(high=high, low=low, margin=OVERWHELMING)


def _challenge(hit: HitSettled, lead: int, answer: int) -> str:
    text = _("{character} now counts {changed}, against {other}")
    if lead == answer:
        text = _("{character} now counts {changed}, against {other}: a challenge must be higher")
    if hit.answer.piece in RAISING:
        return text.format(character=hit.answer.character, changed=answer, other=lead)
    return text.format(character=hit.lead.character, changed=lead, other=answer)


def fights(view: View) -> Iterator[str]:
    """Each hit, with the first seat on the left. One that went against the plain rule says why."""
    fought: set[int] = set()
    for lead, answer, victor, by_catch in view.fights:
        led, answered = view.snake[lead].character, view.snake[answer].character
        notes = {}
        if led and answered and answer_is_stronger(led, answered) != (victor == answer):
            if by_catch:
                notes[lead if victor == answer else answer] = _("caught")
            else:
                # A lead that stays in knockout keeps no piece and no mon.
                notes = {place: _boosts(view.snake[place]) for place in {lead, answer} - fought}
        fought.update((lead, answer))
        places = sorted((lead, answer), key=lambda place: view.snake[place].seat)
        yield (">" if victor == places[0] else "<").join(
            f"{view.snake[place]}({notes[place]})" if notes.get(place) else str(view.snake[place])
            for place in places
        )


def _boosts(shown: Shown) -> str:
    """What a character had that can turn a hit."""
    # Translators: A noun, one word.
    challenge = shown.piece in SIGNS and _("challenge")
    boosts = challenge, shown.piece == OPPOSITE and OPPOSITE, shown.mon and "mon"
    return ",".join(boost for boost in boosts if boost)
