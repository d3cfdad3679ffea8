"""The answer to `lvreview`."""

from __future__ import annotations

from gameroom.cpu.leviathan import LEVELS, looking_back
from gameroom.cpu.leviathan.reasons import Contrast
from gameroom.rules.leviathan import Match, View
from gameroom.sessions.game import KeepGoing
from gameroom.text import Scene, bold, percent, points, sentences

from ..i18n import _, ngettext
from ..messages import terms
from .hint import why


def review(
    scene: Scene, match: Match, seat: int, level: str | None, keep_going: KeepGoing
) -> list[str]:
    found = looking_back.review(match, seat, level or LEVELS[-1], keep_going)
    if not found.moves:
        return [_("You made no move in that game, so there is nothing to review.")]
    lines = [_mistake(scene, mistake) for mistake in found.mistakes]
    lines = lines or [_("Judging by what you could see, I found no clear mistake.")]
    last = sentences(_luck(found.luck) if found.luck else None, _extent(found))
    return [*lines, last] if last else lines


def _extent(found: looking_back.Review) -> str:
    if found.judged == found.moves:
        return ""
    text = ngettext(
        "I judged only your last {count} move.",
        "I judged only your last {count} moves.",
        found.judged,
    )
    return text.format(count=found.judged)


def _when(view: View) -> str:
    text = _("Deal {deal}, hit {hit}") if view.settings.goal else _("Hit {hit}")
    return text.format(deal=view.deal_number, hit=len(view.hits) + 1)


def _mistake(scene: Scene, mistake: Contrast) -> str:
    view = mistake.view
    # Translators: {when} is "Hit 3".
    text = _("{when}: leading {move} cost about {points}.")
    if view.lead:
        text = _("{when}: answering {lead} with {move} cost about {points}.")
    lead, cost = view.lead and terms.lead(view.lead), points(round(mistake.points))
    return sentences(
        text.format(when=_when(view), lead=lead, move=mistake.worse.move, points=cost),
        _("Better was {move}.").format(move=bold(scene, str(mistake.better.move))),
        why(scene, mistake),
    )


def _luck(luck: looking_back.BadLuck) -> str:
    text = _("{when} was bad luck: the challenge {move} against you fails {odds} of the time.")
    if luck.view.is_my_turn:
        text = _("{when} was bad luck: your challenge {move} takes the hit {odds} of the time.")
    odds = percent(min(luck.odds, 0.99))
    return text.format(when=_when(luck.view), move=luck.challenge, odds=odds)
