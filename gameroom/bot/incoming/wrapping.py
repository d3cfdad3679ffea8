"""Finds what a person meant for the bot, inside what their client or a bridge has sent."""

from __future__ import annotations

import re
import string
from typing import Any, NamedTuple

from supybot import callbacks

from ...text import plain, unformatted
from ..limnoria import internals

# A bridge puts this before a reply: <bot> "Undercut to 40…" <- 3
_QUOTATION = r'<\S+> ".*?" <-'
_EDIT_MARK = "* "


class Meant(NamedTuple):
    words: list[str]
    is_private: bool
    # A bridge sends an earlier line again, corrected.
    is_edit: bool = False

    def word(self, at: int) -> str:
        """Return a word as the name of a command, or an empty string if there is none."""
        word = plain(" ".join(self.words[at : at + 1]))
        # In private, people add the prefix that they know from the channel, whatever ours is.
        word = word.strip(string.punctuation) if self.is_private else word.rstrip(".!")
        return str(callbacks.canonicalName(word))


def unwrap(irc: Any, msg: Any) -> Meant:
    """Read a message without its colours, and without what stands before a reply or an edit."""

    def addressed(text: str) -> list[str]:
        cleaned = msg if text == msg.args[1] else internals.with_text(msg, text)
        return str(callbacks.addressed(irc, cleaned)).split()

    nick, text = re.escape(irc.nick), unformatted(msg.args[1]).lstrip()
    wrappers = rf"(?:(?:{_QUOTATION}|(?:/msg |@)?{nick}[:,]?)\s+)*"
    if msg.channel:
        # Our nick may stand before a command's prefix, or in place of it.
        bare, reply = (re.sub(f"(?i)^{each}", "", text) for each in (wrappers, _QUOTATION + " "))
        return Meant(addressed(bare) or addressed(reply), is_private=False)
    found = re.match(f"(?i){wrappers}({re.escape(_EDIT_MARK)})?{wrappers}", text)
    assert found
    return Meant(addressed(text[found.end() :]), is_private=True, is_edit=bool(found[1]))
