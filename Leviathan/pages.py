"""Leviathan on the web: the illustrated rules, and the drawing of a finished game."""

from __future__ import annotations

import cmath

from gameroom.rules import leviathan
from gameroom.rules.leviathan import BEATS, KIND_NAMES, KINDS, RING, TRAP_POINTS
from gameroom.rules.leviathan.formations import best_formation, tail_of
from gameroom.web import GamePages, deals, snake
from gameroom.web.markup import Html, bullets, join, note, paragraphs, prose, section, table, tag

from .i18n import _

STYLE = """
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 0 2rem; }
.pair { align-items: center; }
.pair .snake { max-width: 24rem; }
.kinds { display: block; max-width: 22rem; margin: auto; }
.kinds circle { fill: var(--link); }
.kinds text { fill: var(--card); font-size: 13px; font-weight: 600; text-anchor: middle; }
.kinds .letter { font-size: 22px; font-weight: 800; }
.kinds line { stroke: var(--quiet); stroke-width: 2; }
.kinds polygon { fill: var(--quiet); }
"""

# The rules work out what each of these scores.
EXAMPLES = {
    "run": "P4X E17X S9Y A2X",
    "pattern": "R6Y A11Y R3X A15Y",
    "alike": "E5X S12Y R12Y P12X",
}


def rules() -> Html:
    return join(_hits(), _points(), _challenges(), _extras(), _variants(), _commands())


def _hits() -> Html:
    beads = [
        snake.Bead(0, "R6Y", won=True, labels=["lead"]),
        snake.Bead(1, "P8Y", hit=1, labels=["answer"]),
        snake.Bead(0, "E3X", labels=["lead"]),
        snake.Bead(1, "E14Y", won=True, hit=2, labels=["answer"]),
    ]
    rows = (
        (KIND_NAMES[kind], " and ".join(KIND_NAMES[prey] for prey in BEATS[kind])) for kind in KINDS
    )
    return section(
        "Hits",
        paragraphs(
            "Each player has a secret hand of *characters*. `R6Y` is one: its kind is Ray, its "
            "number 6 (from 1 to 20) and its side Y (X or Y). You take turns laying them in one "
            "line, the *snake*."
        ),
        tag(
            "div.pair",
            paragraphs(
                "A lead and its answer make a *hit*, whose winner leads next. Between different "
                "kinds, the kind decides. Within a kind the higher number wins, and the lead wins "
                "if they are equal."
            ),
            snake.snake(beads, "R6Y beats P8Y, then E14Y beats E3X.", len(beads)),
        ),
        tag("div.pair", _kinds(), table(("Kind", "Beats"), rows, "ll")),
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
        parts.append(tag("text", KIND_NAMES[kind], x=centre.real, y=centre.imag + 15))
    label = "An arrow leads from each kind to the two that it beats."
    return tag("svg.kinds", parts, viewBox="-165 -170 330 320", role="img", aria_label=label)


def _formation(name: str, text: str) -> Html:
    characters = [leviathan.parse_move(word).character for word in EXAMPLES[name].split()]
    formation = best_formation(tail_of(characters))
    assert formation is not None
    beads = [snake.Bead(place % 2, str(character)) for place, character in enumerate(characters)]
    last = beads[-1]
    last.won, last.formation = True, formation.length
    last.gains.append((last.seat, f"+{formation.points} {formation.name}"))
    return tag("div.pair", paragraphs(text), snake.snake(beads, EXAMPLES[name], len(beads)))


def _points() -> Html:
    return section(
        "Points",
        paragraphs(
            "Winning a hit is worth nothing in itself. You score the *formation* that your "
            "character completes at the end of the snake, whoever laid the rest of it: its best "
            "one if it wins the hit, and only a run if it loses."
        ),
        _formation(
            "run",
            f"A *run* follows the ring `{' '.join(RING)}`, from any place in it and round again. "
            "From 3 to 10 characters score 1 point each.",
        ),
        _formation(
            "pattern",
            "A *pattern* alternates two kinds, two numbers or the two sides. A length of 4, 5 or 6 "
            "scores 4, 5 or 9 in kinds, and 4 otherwise. Eight sides in pairs, `XXYYXXYY` or "
            "`YYXXYYXX`, score 4 too.",
        ),
        _formation(
            "alike",
            "*Alike* repeats a kind, number or side. From 3 to 5 characters score 1 point each.",
        ),
        bullets(
            "A formation that outgrows its greatest length counts from 1 again.",
            "A zero, or a character laid face down, breaks every formation.",
            "A *streak* scores 5 for your third hit in a row, and 2 for each one after it.",
            "At the end the higher score wins. On equal scores more hits win, or it is a tie.",
        ),
    )


def _challenges() -> Html:
    rate = leviathan.rate_of("2*2-1")
    lead, answer = rate.applied("*", 6, 8)
    return section(
        "Challenges",
        paragraphs(
            "Answer a face-up lead with a sign, as in `P8Y *`, and numbers decide the hit instead "
            "of kinds. Three dice with two random signs, read from left to right, give the *rate*. "
            "A minus is dropped, and a rate of 1 becomes 5."
        ),
        bullets(
            "`+` and `*` apply the rate to your number, `-` and `/` to the lead's. Results are "
            "rounded down, and yours must be higher.",
            f"After the lead `R6Y`, the answer `P8Y *` with the rate `{rate}` wins, {answer} "
            f"against {lead}.",
            "A rate of 0 wins outright and counts as a zero hit. At your limit it is rolled again.",
            "In a deal you can use each sign once, and each pair of sides (the lead's, then yours: "
            "`XX`, `XY`, `YX`, `YY`) once.",
        ),
    )


def _extras() -> Html:
    traps = ", ".join(f"{worth} for `{trigger}`" for trigger, worth in TRAP_POINTS.items())
    extras = {
        "zero": "Lies as `00` and wins the hit, unless it is answered by a zero or a rate of 0. "
        f"The usual limit is {leviathan.DEFAULT_ZERO_LIMIT} zero hits in a deal.",
        "opposite": "Turns the result round, unless a zero or a catch settled it. Two cancel out.",
        "hide": "Lies face down until the opponent lays its kind face up.",
        "trap kind": "Lies face down, and catches the opponent's next face-up character that "
        f"shares what you named. You score {traps}. The caught character loses its hit, unless "
        "both were caught or its rate is 0.",
        "trap run": "The devastating trap. It lies face down, and takes the opponent's next "
        "points for what you named: `run`, `pattern`, `alike` or `streak`.",
        "motion": "For side X. The character also answers the winner of your last lost hit, if "
        "that is face up. If it wins, the hit is yours, with any streak points that this adds.",
        "rest": "For side Y. Turns up the opponent's characters and disarms their traps.",
    }
    return section(
        "Extras",
        paragraphs(
            "Instead of a sign, a move can carry one extra, as in `R6Y hide`. You have one of "
            f"each, and may usually play {leviathan.DEFAULT_EXTRA_LIMIT} in a deal. Add `open` to "
            "either trap to lay its character face up."
        ),
        _terms(("Extra", "What it does"), extras),
    )


def _variants() -> Html:
    variants = {
        "even": "10 characters each. The deal ends with the hit that empties a hand.",
        "uneven": "13 characters against 27. The small hand leads first and gets *mon*: sum each "
        "hand's numbers, double the higher sum and subtract the lower. `R6Y mon 40` adds 40 to "
        "the number for that hit. Outside a challenge, being 200 or more ahead beats any kind.",
        "knockout": "A hit's winner stays as the lead, without its mon or Opposite, until it is "
        "beaten. In the uneven deal it usually retires after 2 wins.",
        "continued": "Uneven, but the small hand is taken back whenever it runs out.",
        "goal 50": "Deals follow one another, with the seats swapped, until one ends with "
        "someone at the goal.",
    }
    return section("Variants", _terms(("Variant", "How it differs"), variants))


def _terms(columns: tuple[str, str], terms: dict[str, str]) -> Html:
    return table(columns, ((tag("code", term), prose(text)) for term, text in terms.items()), "ll")


def _commands() -> Html:
    return section(
        "Playing on IRC",
        bullets(
            "`lvstart` opens a table and `lvjoin` takes the other seat.",
            "`lvstart uneven knockout` chooses the variant.",
            "`lvstart cpu` starts a game against the computer.",
            "The bot sends you your hand in private. Reply there with a move, such as `R6Y`.",
        ),
        note("These rules complete a design by John Edward Hall."),
    )


PAGES = GamePages(
    title="Leviathan",
    tagline=lambda: _("Lay sea creatures in one long snake, and score the shapes that it makes."),
    rules=rules,
    draw=deals.draw,
    style=STYLE + snake.STYLE + deals.STYLE,
)
