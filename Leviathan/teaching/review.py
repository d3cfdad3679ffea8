"""The answer to `lvreview`."""

from __future__ import annotations

from gameroom.cpu import leviathan as cpu
from gameroom.rules.leviathan import Match, View
from gameroom.rules.leviathan.pieces import ALIKE, PATTERN, RUN, STREAK, TRAP
from gameroom.sessions.game import KeepGoing
from gameroom.text import Scene, bold, percent, points, sentences

from ..i18n import _, ngettext
from ..messages import terms
from .hint import reasons, warning


def review(
    scene: Scene, match: Match, seat: int, level: str | None, keep_going: KeepGoing
) -> list[str]:
    found = cpu.review(match, seat, level or cpu.LEVELS[-1], keep_going)
    if not found.moves:
        return [_("You made no move in that game, so there is nothing to review.")]
    lines = [_mistake(scene, mistake) for mistake in found.mistakes]
    lines = lines or [_("Judging by what you could see, I found no clear mistake.")]
    last = sentences(_luck(found.luck) if found.luck else None, _extent(found))
    return [*lines, last] if last else lines


def _extent(found: cpu.Review) -> str:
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


def _mistake(scene: Scene, mistake: cpu.Mistake) -> str:
    view = mistake.view
    better, played = (cpu.explain(view, move) for move in (mistake.better, mistake.played))
    shared = reasons(view, played)
    why = [reason for reason in reasons(view, better) if reason not in shared]
    # Translators: {when} is "Hit 3", and {cause} begins with "in", as in "in runs that you missed".
    text = _("{when}: leading {move} cost about {points}, above all {cause}.")
    if view.lead:
        text = _("{when}: answering {lead} with {move} cost about {points}, above all {cause}.")
    return sentences(
        text.format(
            when=_when(view),
            lead=view.lead and terms.lead(view.lead),
            move=mistake.played,
            points=points(round(mistake.points)),
            cause=_cause(mistake),
        ),
        _("Better was {move}.").format(move=bold(scene, str(mistake.better))),
        *why,
        warning(scene, view, better) if why else None,
    )


def _cause(mistake: cpu.Mistake) -> str:
    seat, bonus = mistake.cause
    if bonus is None:
        return _("in pieces and traps left for later")
    bonuses = {
        RUN: _("runs"),
        PATTERN: _("patterns"),
        ALIKE: _("alikes"),
        STREAK: _("streaks"),
        TRAP: _("traps"),
    }
    text = _("in {bonuses} that you missed")
    if seat != mistake.view.seat:
        text = _("in {bonuses} left open to your opponent")
    return text.format(bonuses=bonuses[bonus])


def _luck(luck: cpu.BadLuck) -> str:
    text = _("{when} was bad luck: the challenge {move} against you fails {odds} of the time.")
    if luck.view.is_my_turn:
        text = _("{when} was bad luck: your challenge {move} takes the hit {odds} of the time.")
    odds = percent(min(luck.odds, 0.99))
    return text.format(when=_when(luck.view), move=luck.challenge, odds=odds)
