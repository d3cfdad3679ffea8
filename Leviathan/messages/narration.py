"""Moves as they are told: one at a time in the channel, and as a recap in private."""

from __future__ import annotations

from collections.abc import Sequence

from gameroom.rules.leviathan import DealStarted, Event, HitSettled, Scored, View
from gameroom.rules.leviathan.pieces import STREAK
from gameroom.text import Scene, bold, sentences, size, total

from ..i18n import _, ngettext
from . import terms
from .move_sentences import Story

# What is left of an IRC line once a long prefix and channel name are taken off.
LINE_BYTES = 380
# About what follows a game's last hit: the winner, the ratings and the offer of a rematch.
_VERDICT_BYTES = 120
_SNAKE_LENGTH = 5
_RECAP_SNAKE_LENGTH = 3
_SHORT_SNAKE_LENGTH = 2


def explain(scene: Scene, events: Sequence[Event]) -> str:
    """One move's whole story, with its reasons and points."""
    story = Story(scene, events)
    return sentences(story.in_full(), story.tie_break())


def narrate(scene: Scene, events: Sequence[Event], view: View) -> str:
    """The channel's line, from the bystanders' view."""
    story = Story(scene, events)
    told = story.in_full()
    if not story.all(HitSettled):
        return sentences(told, total(scene, view.scores) if story.all(Scored) else None)
    ending = sentences(story.tie_break(), _next_deal(story, view), total(scene, view.scores))
    space = LINE_BYTES - (_VERDICT_BYTES if view.outcome else size(next_up(scene, view)) + 1)
    asides = _asides(story, view)
    for aside in asides:
        if size(line := sentences(told, aside, ending)) <= space:
            return line
    return sentences(story.for_long_nicks(), asides[-1], ending)


def recap(scene: Scene, view: View, turns: Sequence[Sequence[Event]]) -> str:
    """The moves that the view's seat has not been told of, with the snake and the total."""
    if not (turns or view.snake or any(view.scores)):
        return ""
    parts, reach = [], _RECAP_SNAKE_LENGTH
    for number, events in enumerate(turns, 1):
        # The view knows the seat's moves of this deal only.
        is_over = any(Story(scene, later).all(DealStarted) for later in turns[number - 1 :])
        story = Story(scene, events, view.seat, {} if is_over else view.own_places)
        # A lead that set nothing off is named by the hit, or the question, that follows it.
        is_known = story.is_plain or story.laid.seat == view.seat
        if len(events) == 1 and is_known and (number < len(turns) or view.is_my_turn):
            continue
        parts += [story.in_brief(), story.tie_break(), _next_deal(story, view)]
        reach = _RECAP_SNAKE_LENGTH if story.all(DealStarted) else max(reach, _reach(story, view))
    return sentences(*parts, terms.snake_end(view, reach), total(scene, view.scores))


def next_up(scene: Scene, view: View) -> str:
    if view.turn is None:
        return ""
    name = bold(scene, scene.names[view.turn])
    if view.lead is None:
        return _("{name} to lead.").format(name=name)
    if view.lead.wins:
        return _("{lead} stays; {name} to answer.").format(lead=view.lead.shown, name=name)
    return _("{name} to answer.").format(name=name)


def head_start(scene: Scene, view: View) -> str:
    """The points with which this deal's first leader began it, if any."""
    count = view.settings.head_start
    text = ngettext(
        "{name} gets a head start of {count} point.",
        "{name} gets a head start of {count} points.",
        count,
    )
    return text.format(name=scene.names[view.opener], count=count) if count else ""


def _asides(story: Story, view: View) -> list[str]:
    """What can stand between a hit and the total, longest first."""
    if story.all(DealStarted):
        return [""]
    lengths = max(_SNAKE_LENGTH, _reach(story, view)), _SNAKE_LENGTH, _SHORT_SNAKE_LENGTH
    snakes = [terms.snake_end(view, length) for length in lengths]
    if sum(view.hit_counts) == 1:
        lesson = _("A hit alone scores nothing: shapes in the snake and 3 hits in a row do.")
        return [sentences(lesson, snakes[0]), *snakes]
    return snakes


def _reach(story: Story, view: View) -> int:
    """How far back the snake must be shown for each shape that has scored."""
    shapes = (each for each in story.all(Scored) if each.length and each.bonus != STREAK)
    return max((len(view.snake) - each.place - 1 + each.length for each in shapes), default=0)


def _next_deal(story: Story, view: View) -> str:
    if not story.all(DealStarted):
        return ""
    text = _("Nobody has {goal} yet, so deal {number} begins.")
    begins = text.format(goal=view.settings.goal, number=view.deal_number)
    return sentences(begins, head_start(story.scene, view))
