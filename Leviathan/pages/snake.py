"""Leviathan's snake as inline SVG."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import wrap

from gameroom.web.markup import Content, Html, fill, tag

from ..i18n import _

STYLE = """
.snake { display: block; width: 100%; margin: .5rem auto; }
.snake text { text-anchor: middle; }
.snake path { fill: none; stroke-linecap: round; }
.snake .body { stroke: var(--rule); stroke-width: 24; }
.snake .formation { stroke: #e9b62f; stroke-width: 24; }
.snake rect { fill: var(--card); stroke: var(--seat); stroke-width: 2.5; }
.snake .face { fill: var(--seat); font-size: 15px; font-weight: 700; }
.snake .won rect { fill: var(--seat); }
.snake .won .face { fill: var(--card); }
.snake .bead rect.lurking { fill: none; stroke-width: 2; stroke-dasharray: 4 3.5; }
.snake .label { fill: var(--quiet); font-size: 12px; }
.snake .typed { fill: var(--ink); font: 11px monospace; }
.snake .gain { fill: var(--seat); font-size: 12px; font-weight: 700; }
.snake .hit circle { fill: var(--seat); stroke: var(--card); stroke-width: 2; }
.snake .hit text { fill: var(--card); font-size: 11px; font-weight: 700; }
.snake.narrow { display: none; max-width: 26rem; }
.symbols { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); }
.symbols { gap: 0 1rem; padding: 0; list-style: none; }
.symbols li { display: flex; gap: .5rem; align-items: center; margin: .1rem 0; }
.symbols .snake { flex: none; width: 1.7rem; margin: 0; }
@media (max-width: 40rem) {
  .snake.wide { display: none; }
  .snake.narrow { display: block; }
}
"""

_CELL = 84
_MARGIN = 20
_RADIUS = 25
_LINE = 14
_LABEL_CHARACTERS = 12


@dataclass
class HitMark:
    """`seat` holds the hit, after any Motion. A lead that stayed may lie further back."""

    number: int
    seat: int
    is_beside_lead: bool = True


@dataclass
class Bead:
    """A place in the snake. `hit` is the one in which it answered, and it holds `wins` hits.

    `formation` is the length of the longest one that it scored; `gains` are (seat, text).
    `typed` are the words of its move, and `labels` are ours.
    """

    seat: int
    face: str
    wins: int = 0
    lurking: bool = False
    hit: HitMark | None = None
    formation: int = 0
    typed: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    gains: list[tuple[int, str]] = field(default_factory=list)

    @property
    def lines_above(self) -> list[tuple[str, str]]:
        """Each line's style and text."""
        wrapped = (line for label in self.labels for line in wrap(label, _LABEL_CHARACTERS))
        return [("typed", words) for words in self.typed] + [("label", line) for line in wrapped]


def snake(beads: Sequence[Bead], columns: int, style: str = "") -> Html:
    centres: list[tuple[int, int]] = []
    bottom = 0
    for start in range(0, len(beads), columns):
        row = beads[start : start + columns]
        y = bottom + _RADIUS + 12 + _LINE * max(len(bead.lines_above) for bead in row)
        bottom = y + _RADIUS + 12 + _LINE * max(len(bead.gains) for bead in row)
        order = range(columns)[:: -1 if start // columns % 2 else 1]
        centres += ((_MARGIN + _CELL // 2 + _CELL * column, y) for column in order[: len(row)])

    def heading(place: int) -> int:
        return -1 if place // columns % 2 else 1

    def path(first: int, last: int) -> str:
        steps = ["M{},{}".format(*centres[first])]
        for place in range(first + 1, last + 1):
            x, y = centres[place]
            if place % columns:
                steps.append(f"H{x}")
            else:
                out = -heading(place) * _CELL // 4
                steps.append(
                    f"h{out}q{out * 1.3:g},0 {out * 1.3:g},28V{y - 28}q0,28 {-out * 1.3:g},28H{x}"
                )
        return "".join(steps)

    parts = [tag("path.body", d=path(0, len(beads) - 1))]
    parts += (
        tag("path.formation", d=path(place - bead.formation + 1, place))
        for place, bead in enumerate(beads)
        if bead.formation
    )
    for place, (bead, (x, y)) in enumerate(zip(beads, centres)):
        parts.append(_bead(bead, x, y))
        if bead.hit is not None:
            # Between the two that fought, or else on the answer's corner.
            back, down = (_CELL // 2, 0) if bead.hit.is_beside_lead else (-_RADIUS + 3, 21)
            parts.append(_hit(bead.hit, x - heading(place) * back, y + down))
    box = f"0 0 {2 * _MARGIN + columns * _CELL} {bottom}"
    description = _("Snake: {end}.").format(end=" ".join(bead.face for bead in beads))
    return tag(f"svg.snake.{style}", parts, viewBox=box, role="img", aria_label=description)


def key(names: tuple[str, str]) -> Html:
    """What the shapes and colours of a snake mean."""

    def entry(symbol: Html, meaning: Content, radius: int = _RADIUS + 7) -> Html:
        box = f"{-radius} {-radius} {2 * radius} {2 * radius}"
        return tag(
            "li", tag("svg.snake", symbol, viewBox=box, aria_hidden="true"), tag("span", meaning)
        )

    return tag(
        "ul.symbols.note",
        (
            entry(_bead(Bead(seat, ""), 0, 0), fill(_("Laid by {name}"), name=tag("bdi", name)))
            for seat, name in enumerate(names)
        ),
        entry(_bead(Bead(0, "", wins=1), 0, 0), _("Filled: it took a hit")),
        entry(_hit(HitMark(1, 0), 0, 0), _("A hit, in its winner's colour"), radius=14),
        entry(tag("path.formation", d="M-19,0H19"), _("Gold: a shape that scored")),
        entry(_bead(Bead(0, "", lurking=True), 0, 0), _("Dashed: a trap or a hide")),
    )


def _hit(mark: HitMark, x: int, y: int) -> Html:
    disc = tag("circle", r=10.5), tag("text", mark.number, y=4)
    return tag(f"g.hit.seat{mark.seat}", disc, transform=f"translate({x} {y})")


def _bead(bead: Bead, x: int, y: int) -> Html:
    def outline(selector: str, radius: int) -> Html:
        # The seats differ in shape as well as in colour.
        corner = radius - 16 if bead.seat else radius
        return tag(selector, x=-radius, y=-radius, width=2 * radius, height=2 * radius, rx=corner)

    above = bead.lines_above
    return tag(
        f"g.bead.seat{bead.seat}.{'won' if bead.wins else ''}",
        outline("rect.lurking", _RADIUS + 5) if bead.lurking else None,
        outline("rect", _RADIUS),
        tag("text.face", bead.face, y=5),
        (
            tag(f"text.{style}", words, y=-_RADIUS - 10 + _LINE * line)
            for line, (style, words) in enumerate(above, 1 - len(above))
        ),
        (
            tag(f"text.gain.seat{seat}", text, y=_RADIUS + 19 + _LINE * line)
            for line, (seat, text) in enumerate(bead.gains)
        ),
        transform=f"translate({x} {y})",
    )
