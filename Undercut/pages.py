"""Undercut on the web: the illustrated rules, and the drawing of a finished game."""

from __future__ import annotations

from random import Random

from gameroom.cpu.undercut import advise, winning_chances
from gameroom.rules import undercut
from gameroom.rules.errors import GameError
from gameroom.rules.fields import Record
from gameroom.rules.undercut import PICKS, Round, View
from gameroom.web import GamePages
from gameroom.web.chart import Area, Line, chart, score_chart, step_labels
from gameroom.web.markup import (
    Content,
    Html,
    bullets,
    join,
    note,
    paragraphs,
    points,
    seat_label,
    section,
    table,
    tag,
)

from .i18n import _

STYLE = """
.pick {
  display: inline-block; width: 1.7rem; border: 1.5px solid var(--seat); border-radius: .4rem;
  color: var(--seat); font-weight: 700; text-align: center;
}
.pick.cut, td b.cut { background: var(--seat); color: var(--card); }
td b.cut { padding: .2rem .45rem; border-radius: .4rem; }
.examples { display: flex; flex-wrap: wrap; justify-content: center; gap: 1rem 2.5rem; }
.examples figure { width: 11.5rem; margin: .6rem 0; text-align: center; }
.examples text { fill: var(--seat); font-weight: 700; text-anchor: middle; }
.examples .face { font-size: 2.6rem; }
.examples rect { fill: var(--card); stroke: var(--seat); stroke-width: 2.5; }
.examples .cut rect { fill: var(--seat); }
.examples .cut .face { fill: var(--card); }
@media (max-width: 30rem) { .roomy { display: none; } }
"""

_VALUES = {
    "undercut": "the pick",
    "flaunt1": "the pick times its streak",
    "flaunt2": "the pick to the power of its streak",
    "flaunt3": "the pick, plus 1 for each repeat",
}


def draw(record: Record, names: tuple[str, str]) -> Html:
    view = undercut.from_record(record).view()
    if not view.rounds:
        return section("No round was played", tag("p", "The game ended before both had picked."))
    scores = [played.scores for played in view.rounds]
    return join(
        section(
            "Scores",
            score_chart(scores, names, view.goal),
            note(f"After each round of {view.variant} to {points(view.goal)}."),
        ),
        section("Winning chance", _chances(view, names)),
        section("Round by round", _rounds(view, names), note("A filled pick is an undercut.")),
    )


def _chances(view: View, names: tuple[str, str]) -> Html:
    try:
        chances = winning_chances(view)
        exact = advise(View(view.variant, view.goal), 0, "perfect", Random()).exact
    except GameError as error:
        return note(str(error))
    even = [0.5] * len(chances)
    return join(
        tag("p.legend", seat_label(0, names[0])),
        chart(
            f"The winning chance of {names[0]} ends at {chances[-1]:.0%}.",
            [Line(chances, "seat0")],
            {0: "0%", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1: "100%"},
            step_labels(len(view.rounds)),
            [Area(even, chances, "seat0")],
            height=130,
        ),
        note(
            "If both play perfectly from there on. A tie counts as half a win.",
            None if exact else " With a goal this high, the early rounds are estimates.",
        ),
    )


def _rounds(view: View, names: tuple[str, str]) -> Html:
    columns = "Round", seat_label(0, names[0]), seat_label(1, names[1]), "Total"
    rows = (
        (number, _pick(played, 0), _pick(played, 1), "{}–{}".format(*played.scores))
        for number, played in enumerate(view.rounds, 1)
    )
    return table(columns, rows, "lllr")


def _pick(played: Round, seat: int) -> Content:
    cuts = played.undercutter == seat
    return (
        tag(f"span.pick.seat{seat}.{'cut' if cuts else ''}", played.picks[seat]),
        tag("small", f"\xa0+{played.points[seat]}"),
        tag("small.roomy", " undercut") if cuts else None,
    )


def rules() -> Html:
    return join(
        section(
            "A round",
            paragraphs(
                "Both players secretly pick a number from 1 to 5, and each scores their own. But "
                "a pick exactly one below the other *undercuts* it, and takes both numbers."
            ),
            tag(
                "div.examples",
                _example(2, 5, "Far apart: each scores their own."),
                _example(3, 4, "One apart: the 3 takes both."),
                _example(4, 4, "Equal: each scores their own."),
            ),
            paragraphs(
                "The game is over after the round in which someone reaches the goal. The higher "
                "score wins, and equal scores are a tie."
            ),
        ),
        section(
            "Every pair of picks",
            _pairs(),
            note("Your points, then your opponent's. The undercuts are marked."),
        ),
        section(
            "Flaunting",
            paragraphs(
                "In the three Flaunts a pick grows in value while you repeat it, and so does the "
                "prize for undercutting it. Being undercut does not end your streak."
            ),
            _variants(),
        ),
        section(
            "Playing on IRC",
            bullets(
                "`ucstart` opens a table and `ucjoin` takes the other seat.",
                "`ucstart flaunt1 60` chooses the variant and the goal.",
                "`ucstart cpu` starts a game against the computer.",
                "Send each pick to the bot in private: just `3`.",
            ),
            note("Undercut and Flaunt come from Douglas Hofstadter."),
        ),
    )


def _first_round(first: int, second: int) -> Round:
    return undercut.new_game().view().after(first, second).rounds[0]


def _example(first: int, second: int, caption: str) -> Html:
    played = _first_round(first, second)
    cards = (
        tag(
            f"g.seat{seat}.{'cut' if played.undercutter == seat else ''}",
            tag("rect", x=-32, y=2, width=64, height=84, rx=10),
            tag("text.face", played.picks[seat], y=59),
            tag("text", points(played.points[seat]), y=110),
            transform=f"translate({46 + 92 * seat})",
        )
        for seat in (0, 1)
    )
    label = "{} against {} scores {} and {}.".format(*played.picks, *played.points)
    drawing = tag("svg", cards, viewBox="0 0 184 118", role="img", aria_label=label)
    return tag("figure", drawing, tag("figcaption.note", caption))


def _pairs() -> Html:
    def cell(played: Round) -> Content:
        text = "{}–{}".format(*played.points)
        return text if played.undercutter is None else tag(f"b.cut.seat{played.undercutter}", text)

    columns = "You", *(tag("span.pick.seat1", pick) for pick in PICKS)
    rows = (
        (tag("span.pick.seat0", own), *(cell(_first_round(own, other)) for other in PICKS))
        for own in PICKS
    )
    return table(columns, rows, "lccccc")


def _variants() -> Html:
    rows = (
        (
            tag("code", variant),
            _VALUES[variant],
            ",\xa0".join(str(undercut.pick_value(variant, 4, streak)) for streak in (1, 2, 3)),
            goal,
        )
        for variant, goal in undercut.DEFAULT_GOALS.items()
    )
    return table(("Variant", "A pick is worth", "Three 4s", "Goal"), rows, "lllr")


PAGES = GamePages(
    title="Undercut",
    tagline=lambda: _("Pick high to score, or pick one lower and take it all."),
    rules=rules,
    draw=draw,
    style=STYLE,
)
