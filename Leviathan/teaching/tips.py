"""Which lesson a newcomer gets on a turn."""

from __future__ import annotations

from collections.abc import Collection

from gameroom.rules.leviathan import View
from gameroom.sessions.game import Tip
from gameroom.text import Scene

from ..i18n import _
from .lessons import lessons

# No hand has come back by then, in any variant.
_TURNS_WITH_TIPS = 12


def tip(
    scene: Scene, view: View, given: Collection[str], can_hint: bool, is_first_game: bool = True
) -> Tip | None:
    """Return the most urgent lesson that suits this turn and has not been given."""
    if not view.is_my_turn or view.deal_number > 1 or len(view.own_moves) >= _TURNS_WITH_TIPS:
        return None
    for lesson in lessons(can_hint, is_first_game):
        name = lesson.__name__.lstrip("_")
        if name not in given and (text := lesson(scene, view)):
            return Tip(name, _("Tip: {text}").format(text=text))
    return None
