"""Line charts as inline SVG, which stretch to any width while their text keeps its size."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

from ..i18n import _
from .markup import Html, join, seat_label, tag

MAX_MARKS = 40


def round_step(span: float, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers the span in at most so many steps."""
    magnitude = 1
    while True:
        for step in (magnitude, 2 * magnitude, 5 * magnitude):
            if step * most >= span:
                return step
        magnitude *= 10


def round_scale(low: float, high: float) -> dict[float, str]:
    """Labelled round values that enclose the range."""
    step = round_step(high - low, 5)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return {index * step: str(index * step) for index in range(first, last + 1)}


def chart(
    description: str,
    lines: Mapping[str, Sequence[float]],
    y_labels: dict[float, str],
    x_labels: dict[int, str],
    band: tuple[Sequence[float], Sequence[float]] | None = None,
    threshold: tuple[float, str] | None = None,
    height: int = 180,
    dividers: Sequence[int] = (),
) -> Html:
    """Draw `lines`, each by its CSS class, with their values at even steps from left to right.

    `y_labels` set the range, and `x_labels` and `dividers` go by step. `band` has the edges of an
    area that is shaded in the first line's colour.
    """
    low, high = min(y_labels), max(y_labels)
    first = next(iter(lines))
    steps = max(1, len(lines[first]) - 1)

    def x(step: int) -> float:
        return round(100 * step / steps, 2)

    def y(value: float) -> float:
        return round(height * (high - value) / (high - low), 1)

    def corners(points: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{x(step)},{y(value)}" for step, value in points)

    parts = [tag("line.grid", x1=f"{x(at)}%", x2=f"{x(at)}%", y1=0, y2=height) for at in dividers]
    for value, label in y_labels.items():
        parts.append(tag("line.grid", x1=0, x2="100%", y1=y(value), y2=y(value)))
        parts.append(tag("text", label, x=-8, y=y(value) + 4, text_anchor="end"))
    for step, label in x_labels.items():
        anchor = "end" if step == steps and len(label) > 3 else "middle"
        parts.append(tag("text", label, x=f"{x(step)}%", y=height + 20, text_anchor=anchor))
    if threshold:
        level = y(threshold[0])
        parts.append(tag("line.threshold", x1=0, x2="100%", y1=level, y2=level))
        parts.append(tag("text", threshold[1], x=4, y=level + 15))
    shapes = [tag(f"polyline.{style}", points=corners(enumerate(lines[style]))) for style in lines]
    if band:
        outline = [*enumerate(band[0]), *reversed([*enumerate(band[1])])]
        shapes.insert(0, tag(f"polygon.{first}", points=corners(outline)))
    parts.append(tag("svg", shapes, viewBox=f"0 0 100 {height}", preserveAspectRatio="none"))
    if steps <= MAX_MARKS:
        parts += (
            tag(f"rect.{style}", x=f"{x(step)}%", y=y(value), width=7, height=7)
            for style, values in lines.items()
            for step, value in enumerate(values)
        )
    drawing = tag("svg", parts, width="100%", height=height, role="img", aria_label=description)
    return tag("div.chart", drawing)


def step_labels(steps: int) -> dict[int, str]:
    return {step: str(step) for step in range(0, steps + 1, round_step(steps, 8))}


def score_chart(
    scores: Sequence[tuple[int, int]], names: tuple[str, str], goal: int, parts: Sequence[int] = ()
) -> Html:
    """Both seats' scores, of which the first are those at the start. A goal of 0 is none.

    `parts` are the steps at which the game's parts begin. These are then numbered, not the steps.
    """
    numbered = list(enumerate(parts, 1))[:: round_step(len(parts), 8)]
    first, second = zip(*scores)
    description = _("The scores end at {first_score} for {first} and {second_score} for {second}.")
    return join(
        tag("p.legend", (seat_label(seat, name) for seat, name in enumerate(names))),
        chart(
            description.format(
                first=names[0], first_score=first[-1], second=names[1], second_score=second[-1]
            ),
            {"seat0": first, "seat1": second},
            round_scale(0, max(goal, *first, *second)),
            {step: str(number) for number, step in numbered} or step_labels(len(scores) - 1),
            threshold=(goal, _("goal {goal}").format(goal=goal)) if goal else None,
            dividers=parts,
        ),
    )
