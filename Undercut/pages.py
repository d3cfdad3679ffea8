"""Undercut on the web: the illustrated rules, and the drawing of a finished game."""

from __future__ import annotations

from random import Random

from gameroom.cpu.undercut import advise, winning_chances
from gameroom.rules import undercut
from gameroom.rules.errors import GameError
from gameroom.rules.fields import Record
from gameroom.rules.undercut import PICKS, Round, View
from gameroom.text import percent, points, sentences
from gameroom.web.chart import chart, score_chart, step_labels
from gameroom.web.layout import GamePages
from gameroom.web.markup import (
    Content,
    Html,
    bullets,
    join,
    note,
    paragraphs,
    seat_label,
    section,
    table,
    tag,
)

from .i18n import _, ngettext
from .wording import repeats, scoring, shown_pick

STYLE = """
.pick {
  display: inline-block; min-width: 1.7rem; padding: 0 .2rem; border: 1.5px solid var(--seat);
  border-radius: .4rem; color: var(--seat); font-weight: 700; text-align: center;
}
.pick.cut, td b.cut { background: var(--seat); color: var(--card); }
td b.cut { padding: .2rem .3rem; border-radius: .4rem; }
.pairs .c { padding-inline: 0; }
.examples { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 2.5rem; }
.examples figure { display: grid; grid-template-columns: 5.5rem 5.5rem; margin: .6rem 0; }
.examples figure { align-content: start; justify-items: center; text-align: center; }
.examples figcaption { grid-column: span 2; }
.examples .pick { display: block; width: 4rem; margin: auto; font-size: 2.6rem; line-height: 2; }
@media (max-width: 30rem) { .roomy { display: none; } }
"""


def draw(record: Record, names: tuple[str, str]) -> Html:
    view = undercut.from_record(record).view()
    if not view.rounds:
        return section(
            _("No round was played"), tag("p", _("The game ended before both had picked."))
        )
    scores = [(0, 0), *(played.scores for played in view.rounds)]
    steps = ngettext(
        "After each round of {variant} to {goal} point.",
        "After each round of {variant} to {goal} points.",
        view.goal,
    )
    streaks = _("A repeated pick is shown with its streak, as the sum that gives its value.")
    key = sentences(
        _("A filled pick is an undercut."), None if view.variant == "undercut" else streaks
    )
    return join(
        section(
            _("Scores"),
            score_chart(scores, names, view.goal),
            note(steps.format(variant=view.variant, goal=view.goal)),
        ),
        section(_("Winning chance"), _chances(view, names)),
        section(_("Round by round"), _rounds(view, names), note(key)),
    )


def _chances(view: View, names: tuple[str, str]) -> Html:
    try:
        chances = winning_chances(view)
        exact = advise(View(view.variant, view.goal), 0, "perfect", Random()).exact
    except GameError as error:
        return note(error.translated(_))
    even = [0.5] * len(chances)
    return join(
        tag("p.legend", seat_label(0, names[0])),
        chart(
            _("The winning chance of {name} ends at {chance}.").format(
                name=names[0], chance=percent(chances[-1])
            ),
            {"seat0": chances},
            {share: percent(share) for share in (0, 0.25, 0.5, 0.75, 1)},
            step_labels(len(view.rounds)),
            (even, chances),
            height=130,
        ),
        note(
            sentences(
                _("If both play perfectly from there on. A tie counts as half a win."),
                None if exact else _("With a goal this high, the early rounds are estimates."),
            )
        ),
    )


def _rounds(view: View, names: tuple[str, str]) -> Html:
    # Translators: Headings of columns. Total is the running score.
    columns = _("Round"), seat_label(0, names[0]), seat_label(1, names[1]), _("Total")
    rows = (
        (number, *(_pick(view, played, seat) for seat in (0, 1)), "{}–{}".format(*played.scores))
        for number, played in enumerate(view.rounds, 1)
    )
    return table(columns, rows, "lllr")


def _pick(view: View, played: Round, seat: int) -> Content:
    pick, streak = played.picks[seat], played.streaks[seat]
    shown = shown_pick(view.variant, pick, streak)
    if shown != str(pick):
        shown += f" = {undercut.pick_value(view.variant, pick, streak)}"
    return (
        _card(played, seat, shown),
        tag("small", f"\xa0+{played.points[seat]}"),
        tag("small.roomy", " ", _("undercut")) if played.undercutter == seat else None,
    )


def _card(played: Round, seat: int, face: Content) -> Html:
    return tag(f"span.pick.seat{seat}.{'cut' if played.undercutter == seat else ''}", face)


def rules() -> Html:
    return join(
        section(
            _("A round"),
            paragraphs(sentences(_("Both players secretly pick a number from 1 to 5."), scoring())),
            tag(
                "div.examples",
                _example(2, 5, _("Far apart: each scores their own.")),
                _example(3, 4, _("One apart: the 3 takes both.")),
                _example(4, 4, _("Equal: each scores their own.")),
            ),
            paragraphs(
                _(
                    "The game is over after the round in which someone reaches the goal. The"
                    " higher score wins, and equal scores are a tie."
                )
            ),
        ),
        section(
            _("Every pair of picks"),
            _pairs(),
            note(_("Your points, then your opponent's. The undercuts are marked.")),
        ),
        section(
            _("Flaunting"),
            paragraphs(
                _(
                    "In the three Flaunts a pick grows in value while you repeat it, and so does"
                    " the prize for undercutting it. Being undercut does not end your streak."
                )
            ),
            _variants(),
        ),
        section(
            _("Playing on IRC"),
            bullets(
                _("`ucstart` opens a table and `ucjoin` takes the other seat."),
                _("`ucstart flaunt1 60` chooses the variant and the goal."),
                _("`ucstart cpu` starts a game against the computer."),
                _("Send each pick to the bot in private: just `3`."),
            ),
            note(_("Undercut and Flaunt come from Douglas Hofstadter.")),
        ),
    )


def _first_round(first: int, second: int) -> Round:
    return undercut.new_game().view().after(first, second).rounds[0]


def _example(first: int, second: int, caption: str) -> Html:
    played = _first_round(first, second)
    cards = (
        tag("div", _card(played, seat, pick), tag("b", points(played.points[seat])))
        for seat, pick in enumerate(played.picks)
    )
    return tag("figure", cards, tag("figcaption.note", caption))


def _pairs() -> Html:
    def cell(played: Round) -> Content:
        text = "{}–{}".format(*played.points)
        return text if played.undercutter is None else tag(f"b.cut.seat{played.undercutter}", text)

    columns = _("You"), *(tag("span.pick.seat1", pick) for pick in PICKS)
    rows = (
        (tag("span.pick.seat0", own), *(cell(_first_round(own, other)) for other in PICKS))
        for own in PICKS
    )
    return tag("div.pairs", table(columns, rows, "lccccc"))


def _variants() -> Html:
    rows = (
        (tag("code", variant), repeats(variant) or _("A repeated pick is worth no more."), goal)
        for variant, goal in undercut.DEFAULT_GOALS.items()
    )
    # Translators: Headings of columns.
    return table((_("Variant"), _("Repeated picks"), _("Goal")), rows, "llr")


PAGES = GamePages(
    title="Undercut",
    tagline=lambda: _("Pick high to score, or pick one lower and take it all."),
    rules=rules,
    draw=draw,
    style=STYLE,
)
