"""Which lesson a newcomer gets on a turn.

Nothing is stored. The seat's earlier turns are rebuilt from its view, and each takes the first
lesson that suited it and had not been given, so that none comes twice in a game.
"""

from __future__ import annotations

from dataclasses import replace

from gameroom.rules.leviathan import EXTRAS, KIT, Lead, Shown, View
from gameroom.rules.leviathan.pieces import OPPOSITE
from gameroom.rules.leviathan.view import Means
from gameroom.text import Scene

from ..i18n import _
from .lessons import lessons

# No hand has come back by then, in any variant.
_TURNS_WITH_TIPS = 12


def tip(scene: Scene, view: View, can_hint: bool, is_first_game: bool = True) -> str:
    """One thing that would help the seat to move, or nothing."""
    if not view.is_my_turn or view.deal_number > 1 or len(view.own_moves) >= _TURNS_WITH_TIPS:
        return ""
    left, lesson = lessons(can_hint, is_first_game), None
    for place in (*view.own_places, len(view.snake)):
        then = _outline(view, place)
        lesson = next((each for each in left if each(scene, then)), None)
        if lesson:
            left.remove(lesson)
    # An outline only chooses the lesson. Its words come from the true position.
    text = lesson(scene, view) if lesson else ""
    return text and _("Tip: {text}").format(text=text)


def _outline(view: View, place: int) -> View:
    """The seat's turn at `place`, without anything that a later move could have changed."""
    snake = tuple(
        _as_laid(shown, is_recent=at >= place - 2) for at, shown in enumerate(view.snake[:place])
    )
    fights = tuple(fight for fight in view.fights if fight.answer < place)
    victors = tuple(fight.victor for fight in fights)
    moves = tuple(move for at, move in view.own_places.items() if at < place)
    hand = list(view.dealt)
    for move in moves:
        hand.remove(move.character)
    lead = _lead_before(view, place, snake, victors)
    losses = [snake[victor] for victor in victors if snake[victor].seat != view.seat]
    means = Means(
        hand=tuple(hand),
        kit=frozenset(KIT).difference(move.piece for move in moves),
        extras_left=view.settings.extra_limit - sum(move.piece in EXTRAS for move in moves),
        mon=view.mon + sum(move.mon for move in view.own_moves[len(moves) :]),
        zero_hits_left=view.settings.zero_limit,
        lead=lead.shown if lead else None,
        last_loss=losses[-1] if losses else None,
    )
    hits = tuple(snake[victor].seat for victor in victors)
    return replace(
        view,
        snake=snake,
        lead=lead,
        fights=fights,
        victors=victors,
        hits=hits,
        means=means,
        own_moves=moves,
    )


def _as_laid(shown: Shown, is_recent: bool) -> Shown:
    if not shown.lurking:
        return shown
    character = None if shown.is_gap else shown.character
    return shown._replace(character=character, piece=None, trigger=None, armed=is_recent)


def _lead_before(
    view: View, place: int, snake: tuple[Shown, ...], victors: tuple[int, ...]
) -> Lead | None:
    at = next((fight.lead for fight in view.fights if fight.answer == place), None)
    if place == len(view.snake) and view.lead:
        at = view.lead.place
    if at is None:
        return None
    shown, wins = snake[at], victors.count(at)
    mon, opposite = (0, False) if wins else (shown.mon, shown.piece == OPPOSITE)
    return Lead(at, shown, wins, mon, opposite, caught=False, formation=None, run=None)
