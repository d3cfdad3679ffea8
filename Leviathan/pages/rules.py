"""The illustrated rules. Their details are the topics of `lvrules`, with the default options."""

from __future__ import annotations

import cmath
from dataclasses import replace

from gameroom.rules import leviathan
from gameroom.rules.leviathan import BEATS, KINDS
from gameroom.text import listed
from gameroom.web.markup import Html, bullets, join, note, paragraphs, section, table, tag

from ..config import OPTIONS
from ..i18n import _
from ..messages.terms import bare_name, kind_name
from ..teaching.examples import MOVES, NAMES, play
from ..teaching.rulebook import look_up
from . import snake
from .deals import SCENE, gather, with_names

STYLE = """
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 0 2rem; }
.pair { align-items: center; }
.pair .snake { max-width: 24rem; }
.pair .snake.short { max-width: 13.3rem; }
.pair figure { margin: 0 0 1rem; }
.pair figcaption { max-width: 24rem; margin: auto; }
.kinds { display: block; max-width: 22rem; margin: auto; }
.kinds circle { fill: var(--link); }
.kinds text { fill: var(--card); font-size: 13px; font-weight: 600; text-anchor: middle; }
.kinds .letter { font-size: 22px; font-weight: 800; }
.kinds line { stroke: var(--quiet); stroke-width: 2; }
.kinds polygon { fill: var(--quiet); }
"""


def draw() -> Html:
    return join(_hits(), _points(), _challenges(), _extras(), _variants(), _commands())


def _topic(name: str) -> str:
    scene = replace(SCENE, command=lambda words: f"`lv{words}`")
    return look_up(scene, name, lambda option: OPTIONS.by_channel[option].default)[0]


def _beside(moves: str, *texts: str) -> Html:
    """The texts, and a picture of what the engine makes of the moves."""
    (deal,) = gather(play(moves))
    # The picture shows the leads, and an answer names its own.
    caption = (tag("div", with_names(hit.story[-1], NAMES)) for hit in deal.hits)
    drawing = snake.snake(deal.beads, len(deal.beads), "short" if len(deal.hits) == 1 else "")
    figure = tag("figure", drawing, tag("figcaption.note", caption))
    return tag("div.pair", tag("div", paragraphs(*texts)), figure)


def _hits() -> Html:
    rows = ((kind_name(kind), listed([kind_name(prey) for prey in BEATS[kind]])) for kind in KINDS)
    return section(
        _("Hits"),
        paragraphs(
            _(
                "Each player has a secret hand of *characters*. `R6Y` is one: its kind is Ray, its"
                " number 6 (from 1 to 20) and its side Y (X or Y). You take turns laying them in"
                " one line, the *snake*."
            )
        ),
        _beside(
            "R6Y, P8Y, E3X, E14Y",
            _(
                "A lead and its answer make a *hit*, whose winner leads next. Between different"
                " kinds, the kind decides. Within a kind the higher number wins, and the lead wins"
                " if they are equal."
            ),
        ),
        snake.key(NAMES),
        # Translators: Headings of columns: a kind, and the kinds that it beats.
        tag("div.pair", _kinds(), table((_("Kind"), _("Beats")), rows, "ll")),
    )


def _kinds() -> Html:
    """The kinds round a circle, with an arrow from each to the two that it beats."""
    radius = 36
    centres = {
        kind: cmath.rect(125, cmath.tau * (index / len(KINDS) - 0.25))
        for index, kind in enumerate(KINDS)
    }
    parts = []
    for kind, centre in centres.items():
        for prey in BEATS[kind]:
            along = cmath.rect(1, cmath.phase(centres[prey] - centre))
            start, tip = centre + along * (radius + 3), centres[prey] - along * (radius + 3)
            neck = tip - along * 13
            head = tip, neck + along * 6j, neck - along * 6j
            parts.append(tag("line", x1=start.real, y1=start.imag, x2=neck.real, y2=neck.imag))
            parts.append(
                tag("polygon", points=" ".join(f"{z.real:.1f},{z.imag:.1f}" for z in head))
            )
        parts.append(tag("circle", cx=centre.real, cy=centre.imag, r=radius))
        parts.append(tag("text.letter", kind, x=centre.real, y=centre.imag - 2))
        parts.append(tag("text", bare_name(kind), x=centre.real, y=centre.imag + 15))
    label = _("An arrow leads from each kind to the two that it beats.")
    ring = tag("svg.kinds", parts, viewBox="-165 -170 330 320", role="img", aria_label=label)
    return tag("div", ring, tag("p.note.c", label))


def _points() -> Html:
    return section(
        _("Points"),
        paragraphs(
            _(
                "Winning a hit is worth nothing in itself. You score the *shape* that your"
                " character completes at the end of the snake, whoever laid the rest of it: its"
                " best one if it wins the hit, and only a run if it loses."
            )
        ),
        (_beside(MOVES[shape], _topic(shape)) for shape in ("run", "pattern", "alike")),
        bullets(
            _("A shape that outgrows its greatest length counts from 1 again."),
            _("A *streak* scores 5 for your third hit in a row, and 2 for each one after it."),
            _("At the end the higher score wins. On equal scores more hits win, or it is a tie."),
        ),
    )


def _challenges() -> Html:
    return section(
        _("Challenges"),
        _beside(
            MOVES["challenge"],
            _(
                "Answer a face-up lead with a sign, as in `P8Y *`, and numbers decide the hit"
                " instead of kinds. Three dice with two random signs, read from left to right, give"
                " the *rate*. A minus is dropped, and a rate of 1 becomes 5."
            ),
            _(
                "`+` and `*` apply the rate to your number, `-` and `/` to the lead's. Results are"
                " rounded down, and yours must be higher."
            ),
        ),
        bullets(
            _(
                "A rate of 0 takes the hit outright. That is a *zero hit*, and you may usually have"
                " {limit} in a deal. After that, a 0 is rolled again."
            ).format(limit=leviathan.DEFAULT_ZERO_LIMIT),
            _(
                "A challenge uses up its sign for the deal, and the *superiority* that names the"
                " lead's side and then yours: `XX`, `XY`, `YX` or `YY`."
            ),
        ),
    )


def _extras() -> Html:
    extras = "zero", "opposite", "hide", "trap", "devastating", "motion", "rest"
    rows = ((tag("code", extra), _topic(extra)) for extra in extras)
    return section(
        _("Extras"),
        _beside(
            MOVES["trap"],
            _(
                "Instead of a sign, a move can carry one extra, as in `R6Y hide`. You have one of"
                " each, and may usually play {limit} in a deal."
            ).format(limit=leviathan.DEFAULT_EXTRA_LIMIT),
            _("A zero, or a character laid face down, breaks every shape."),
        ),
        table((_("Extra"), _("What it does")), rows, "ll"),
    )


def _variants() -> Html:
    variants = bullets(*map(_topic, ("even", "uneven", "knockout", "continued", "goal")))
    return section(_("Variants"), variants, paragraphs(_topic("mon"), _topic("head_start")))


def _commands() -> Html:
    return section(
        _("Playing on IRC"),
        bullets(
            _("`lvstart` opens a table and `lvjoin` takes the other seat."),
            _("`lvstart uneven knockout` chooses the variant."),
            _("`lvstart cpu` starts a game against the computer."),
            _("The bot sends you your hand in private. Reply there with a move, such as `R6Y`."),
        ),
        note(_("These rules complete a design by John Edward Hall.")),
    )
