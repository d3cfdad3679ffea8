"""Text on its way in from IRC and out to it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Callable

from .i18n import _, ngettext

_FORMATTING = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?"
    r"|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f\u200b\ufeff]"
)
# These would end the IRC line or start a CTCP.
_UNSENDABLE = re.compile(r"[\x00\x01\r\n\ud800-\udfff]")
# Stands in a hint for a command that is disabled, until `sendable` takes the hint out.
DISABLED = "\uffff"
# Where `split` has to begin another line.
NEW_LINE = "\u2028"
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_QUOTE_LENGTH = 40
_QUOTES = "\"'“”„‘’«»"
# The Unicode categories of emoji, and of what modifies or joins them.
_EMOJI = ("So", "Sk", "Mn", "Me", "Cf")
_SMILEY = re.compile(r" (?:[:;]-?[()DPp]|:[a-z_+0-9-]+:)$")
_COLORS = {"green": 3, "red": 4}


@dataclass(frozen=True)
class Scene:
    """Where a line will be read."""

    # By seat.
    names: tuple[str, ...]
    bot: str
    # How to type a command there: "join" gives ".ucjoin", or "bot: ucjoin" without a prefix.
    command: Callable[[str], str]
    color: bool = False
    private: bool = False
    # Gives the commands that are written out in a template the names that they have now.
    updated: Callable[[str], str] = str


def unformatted(text: str) -> str:
    return _FORMATTING.sub("", text)


def unhighlighted(name: str) -> str:
    """Return a name that looks the same, but alerts nobody's client. `unformatted` undoes it."""
    return f"{name[0]}\u200b{name[1:]}" if len(name) > 1 else name


def plain(text: str) -> str:
    """Remove colours, and turn a full-width digit or letter into the ordinary one."""
    return unicodedata.normalize("NFKC", unformatted(text)).strip()


def move_text(words: Iterable[str]) -> str:
    """Join the words of a move, without the quotes and emoji that people put around one."""
    text = _SMILEY.sub("", plain(" ".join(words)))
    kept = (each for each in text if unicodedata.category(each) not in _EMOJI or each.isascii())
    return "".join(kept).strip(_QUOTES + " !")


def bare_name(word: str) -> str:
    """Remove the mode prefix and the punctuation that people put around a nick or a word."""
    name = word.strip(_QUOTES + ",.:;!?()<>…")
    return name if name[1:].isdigit() else name.lstrip("@+%~&")


def sendable(text: str) -> str:
    """Remove what would break an IRC line, and hints at disabled commands."""
    if DISABLED in text:
        # The first sentence has the news or the cause, so it stays.
        first, *others = _SENTENCE_END.split(text)
        hints = (each for each in others if DISABLED not in each)
        text = sentences(first.replace(DISABLED, _("(a disabled command)")), *hints)
    return _UNSENDABLE.sub("", text)


def quoted(word: str) -> str:
    """Make a user's word fit to repeat in an error."""
    shown = "".join(filter(str.isprintable, word))
    return f'"{shown}"' if len(shown) <= _QUOTE_LENGTH else f'"{shown[:_QUOTE_LENGTH]}..."'


def size(text: str) -> int:
    return len(text.encode())


def split(text: str, space: int) -> tuple[str, str]:
    """Return as much as fits in `space` bytes, cut at a sentence or a word, and the rest."""
    first, _new_line, rest = text.partition(NEW_LINE)
    if size(first) <= space:
        return first, rest
    head = text.encode()[:space].decode(errors="ignore")
    sentence = head.rfind(". ") + 1
    word = head.rfind(" ")
    cut = sentence if sentence > len(head) // 2 else word if word > 0 else len(head)
    return text[:cut], text[cut:].lstrip()


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def bold(scene: Scene, text: str) -> str:
    return f"\x02{text}\x02" if scene.color else text


def colored(scene: Scene, text: str, color: str) -> str:
    # The reset is \x0f because a digit after a closing \x03 would be read as a colour.
    return f"\x03{_COLORS[color]:02}{text}\x0f" if scene.color else text


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def percent(share: float) -> str:
    # Translators: A percentage.
    return _("{number}%").format(number=f"{share * 100:.0f}")


def duration(seconds: float) -> str:
    """Word a time in the largest unit that measures it exactly."""
    count = max(1, round(seconds))
    if count % 86400 == 0:
        text = ngettext("{count} day", "{count} days", count := count // 86400)
    elif count % 3600 == 0:
        text = ngettext("{count} hour", "{count} hours", count := count // 3600)
    elif count % 60 == 0:
        text = ngettext("{count} minute", "{count} minutes", count := count // 60)
    else:
        text = ngettext("{count} second", "{count} seconds", count)
    return text.format(count=count)


def roughly(seconds: float) -> str:
    """Word a time, rounded down to a unit that leaves at least four."""
    seconds = round(seconds)
    unit = next((unit for unit in (86400, 3600, 60) if seconds >= 4 * unit), 1)
    return duration(seconds // unit * unit)


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    # Translators: The end of a list; {others} is joined with commas.
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def clauses(items: Iterable[str]) -> str:
    # Translators: Two parts of one sentence.
    return reduce(lambda first, then: _("{first}; {then}").format(first=first, then=then), items)


def total(scene: Scene, scores: tuple[int, int]) -> str:
    """Word the scores. Scripts read this, so it is never translated and holds no colour."""
    first, second = (f"{name}({score})" for name, score in zip(scene.names, scores))
    return f"Total: {first}, {second}."
