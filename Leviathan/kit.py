"""What is left of a seat's kit, in words."""

from __future__ import annotations

from gameroom.rules.leviathan import EXTRAS, SIGNS, SUPERIORITIES, View
from gameroom.rules.leviathan.pieces import ZERO
from gameroom.text import sentences

from .i18n import _, ngettext


def held(view: View) -> str:
    return sentences(_challenges(view), _extras(view))


def _challenges(view: View) -> str:
    signs = " ".join(sign for sign in SIGNS if sign in view.kit)
    pairs = [pair for pair in SUPERIORITIES if pair in view.kit]
    if not signs:
        return _("You have no challenges left.")
    if len(pairs) == len(SUPERIORITIES):
        return _("Signs to challenge with: {signs}.").format(signs=signs)
    sides = (
        _("your {own} against their {lead}").format(own=own, lead=lead)
        for lead, own in map(list, pairs)
    )
    text = _("Signs to challenge with: {signs} (only {sides}).")
    return text.format(signs=signs, sides=", ".join(sides))


def _extras(view: View) -> str:
    playable = view.kit if view.means.zero_hits_left > 0 else view.kit - {ZERO}
    extras = [extra for extra in EXTRAS if extra in playable]
    count = min(view.extras_left, len(extras))
    if not count:
        return _("You have no extras left.")
    text = ngettext(
        "You may play {count} more extra: {extras}.",
        "You may play {count} more extras: {extras}.",
        count,
    )
    return text.format(count=count, extras=", ".join(extras))
