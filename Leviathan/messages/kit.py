"""What is left of a seat's kit, in words."""

from __future__ import annotations

from gameroom.rules.leviathan import EXTRAS, SIGNS, SUPERIORITIES, View
from gameroom.rules.leviathan.pieces import ZERO
from gameroom.text import sentences

from ..i18n import _, ngettext


def held(view: View) -> str:
    return sentences(_challenges(view), _extras(view))


def _challenges(view: View) -> str:
    signs = " ".join(sign for sign in SIGNS if sign in view.kit)
    pieces = [piece for piece in SUPERIORITIES if piece in view.kit]
    if not signs:
        return _("You have no challenges left.")
    text = _("Signs to challenge with: {signs}.").format(signs=signs)
    if len(pieces) == len(SUPERIORITIES):
        return text
    left = _("Superiority pieces (the lead's side, then yours): {pieces}.")
    return sentences(text, left.format(pieces=" ".join(pieces)))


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
