"""The drawing of a finished game: for each deal the hands, the snake and every hit."""

from __future__ import annotations

from collections.abc import Sequence

from gameroom.rules import leviathan
from gameroom.rules.fields import Record
from gameroom.rules.leviathan import DealEnded, Match, Settings
from gameroom.rules.leviathan.settings import KNOCKOUT
from gameroom.text import sentences
from gameroom.web.chart import score_chart
from gameroom.web.markup import Content, Html, join, note, seat_label, section, table, tag

from ..i18n import _, ngettext
from ..messages import narration
from . import snake
from .deals import SCENE, PlayedDeal, gather, with_names

STYLE = """
.player { color: var(--seat); font-weight: 600; }
.hand { display: flex; flex-wrap: wrap; gap: .2rem .3rem; align-items: baseline; }
.hand .key { margin-right: .3rem; }
.hand code { color: var(--seat); font-weight: 700; }
summary { margin-top: .6rem; padding: .3rem 0; font-weight: 600; cursor: pointer; }
details td { vertical-align: top; }
"""


def draw(record: Record, names: tuple[str, str]) -> Html:
    deals = gather(leviathan.replay(record))
    alone = len(deals) == 1
    return join(
        _tie_break(deals[-1].end),
        _terms(deals[0].start.settings),
        (_deal(deal, number, names, alone) for number, deal in enumerate(deals, 1)),
        _scores(deals, names),
    )


def _tie_break(match: Match) -> Content:
    ended = DealEnded(len(match.transcripts), match.scores, match.hit_counts, match.outcome)
    why = narration.explain(SCENE, [ended])
    return tag("p.verdict", why) if why else None


def _terms(settings: Settings) -> Content:
    goal = _("The goal is {goal}. It is checked only when a deal ends, so play may go on past it.")
    limit = settings.knockout_limit
    stays = ngettext(
        "A hit's winner stays as the lead, and retires after {count} hit.",
        "A hit's winner stays as the lead, and retires after {count} hits.",
        limit,
    )
    if not limit:
        stays = _("A hit's winner stays as the lead, with no knockout limit.")
    extras = ngettext(
        "Each player may use {count} extra in a deal.",
        "Each player may use {count} extras in a deal.",
        settings.extra_limit,
    ).format(count=settings.extra_limit)
    zero_hits = ngettext(
        "Each player may have {count} zero hit in a deal.",
        "Each player may have {count} zero hits in a deal.",
        settings.zero_limit,
    ).format(count=settings.zero_limit)
    terms = sentences(
        goal.format(goal=settings.goal) if settings.goal else None,
        stays.format(count=limit) if settings.mode == KNOCKOUT else None,
        extras if settings.extra_limit != leviathan.DEFAULT_EXTRA_LIMIT else None,
        zero_hits if settings.zero_limit != leviathan.DEFAULT_ZERO_LIMIT else None,
    )
    return tag("p.note.c", terms) if terms else None


def _deal(deal: PlayedDeal, number: int, names: tuple[str, str], alone: bool) -> Html:
    title = _("The deal") if alone else _("Deal {number}").format(number=number)
    if not deal.beads:
        return section(title, _hands(deal.start, names), tag("p", _("No character was laid.")))
    rows = (
        (
            hit.mark.number if hit.mark else "–",
            (
                [tag("div", with_names(line, names)) for line in hit.story],
                None if hit.mark else tag("div.note", _("The game ended before the answer.")),
            ),
            "{}–{}".format(*hit.scores),
        )
        for hit in deal.hits
    )
    # Translators: Headings of columns. Total is the running score.
    account = table((_("Hit"), _("What happened"), _("Total")), rows, "llr")
    return section(
        title,
        _hands(deal.start, names),
        # The style sheet shows the one that suits the screen.
        snake.snake(deal.beads, 8, "wide"),
        snake.snake(deal.beads, 4, "narrow"),
        snake.key(names) if number == 1 else None,
        tag("details", tag("summary", _("Hit by hit")), account, open="" if alone else None),
    )


def _hands(start: Match, names: tuple[str, str]) -> Html:
    views = [start.view(seat) for seat in (0, 1)]
    opener = views[views[0].opener]
    mon = _("{name} has {count} mon.").format(name=SCENE.names[opener.opener], count=opener.mon)
    advantages = sentences(mon if opener.mon else None, narration.head_start(SCENE, opener))
    return join(
        (
            tag(
                f"p.hand.seat{seat}",
                seat_label(seat, names[seat]),
                ((" ", tag("code", str(character))) for character in view.dealt),
            )
            for seat, view in enumerate(views)
        ),
        tag("p.advantages", with_names(advantages, names)) if advantages else None,
    )


def _scores(deals: Sequence[PlayedDeal], names: tuple[str, str]) -> Content:
    match = deals[-1].end
    scores, starts = [deals[0].start.scores], []
    for deal in deals:
        starts.append(len(scores) - 1)
        scores += (hit.scores for hit in deal.hits if hit.mark)
    steps = _("At the start and after each hit.")
    # A trap can score before the answer, and a new deal can bring a head start.
    if scores[-1] != match.scores:
        scores.append(match.scores)
        steps = _("At the start, after each hit, and when the game ended.")
    if len(scores) == 1:
        return None
    won = (
        ngettext("{name} took {count} hit.", "{name} took {count} hits.", count).format(
            name=name, count=count
        )
        for name, count in zip(SCENE.names, match.hit_counts)
    )
    if len(deals) > 1:
        steps = sentences(steps, _("The numbered lines show where the deals begin."))
    return section(
        _("Scores"),
        score_chart(scores, names, match.settings.goal, starts if len(deals) > 1 else ()),
        note(with_names(sentences(steps, *won), names)),
    )
