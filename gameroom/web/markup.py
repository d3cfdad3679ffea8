"""HTML and SVG built so that text is escaped unless it is known to be markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import escape
from string import Formatter
from typing import Union

_VOID = {"br", "link", "meta"}
# Channel names may hold IRC's formatting codes, which HTML does not allow.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Html(str):
    """Markup that is safe as it stands. Any operation on it gives plain text again."""


Content = Union[str, int, None, Iterable["Content"]]


def _text(value: object) -> str:
    return escape(_CONTROLS.sub("\ufffd", str(value)))


def join(*parts: Content) -> Html:
    """The parts in order, with text escaped, iterables flattened and None left out."""
    pieces: list[str] = []
    for part in parts:
        if isinstance(part, Html):
            pieces.append(part)
        elif isinstance(part, (str, int)):
            pieces.append(_text(part))
        elif part is not None:
            pieces.append(join(*part))
    return Html("".join(pieces))


def tag(selector: str, /, *content: Content, **attributes: object) -> Html:
    """An element: `tag("a.quiet", "text", aria_label="…")` has the class `quiet`."""
    name, *classes = selector.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    opening = name + "".join(
        f' {key.replace("_", "-")}="{_text(round(value, 2) if type(value) is float else value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{join(*content)}</{name}>")


def fill(sentence: str, /, **values: Content) -> Html:
    """A whole sentence, with markup in the place of each `{name}`."""
    parts = Formatter().parse(sentence)
    return join((text, values[name] if name else None) for text, name, _spec, _how in parts)


def separated(separator: str, parts: Iterable[Content]) -> Html:
    return Html(_text(separator).join(join(part) for part in parts if part))


def section(title: Content, *content: Content) -> Html:
    return tag("section", tag("h2", title), *content)


def note(*content: Content) -> Html:
    return tag("p.note", *content)


def table(columns: Sequence[Content], rows: Iterable[Sequence[Content]], align: str) -> Html:
    """`align` has a letter for each column: `l`eft, `c`entre or `r`ight."""
    head = tag("tr", (tag(f"th.{side}", cell, scope="col") for side, cell in zip(align, columns)))
    body = (tag("tr", (tag(f"td.{side}", cell) for side, cell in zip(align, row))) for row in rows)
    return tag("div.scroll", tag("table", tag("thead", head), tag("tbody", body)))


def seat_label(seat: int, name: str) -> Html:
    """A name beside the mark that its seat has in drawings."""
    return tag(f"span.key.seat{seat}", tag("bdi", name))


def prose(text: str) -> Html:
    """Our own text, in which `code` and *emphasis* are marked like this."""
    pieces = re.split(r"(`[^`]+`|\*[^*`]+\*)", text)
    marks = {"`": "code", "*": "b"}
    return join(
        tag(marks[piece[0]], piece[1:-1]) if index % 2 else piece
        for index, piece in enumerate(pieces)
    )


def paragraphs(*texts: str) -> Html:
    return join(tag("p", prose(text)) for text in texts)


def bullets(*texts: str) -> Html:
    return tag("ul", (tag("li", prose(text)) for text in texts))
