"""All that leans on Limnoria's private parts, each with the reason."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, Callable

from supybot import callbacks, conf, i18n, ircdb, ircmsgs

_REDACTED = "(secret)"
# In words. An Aka can have several.
_LONGEST_NAME = 5


def with_text(msg: Any, text: str) -> Any:
    """Return the message with another text. A copy loses its channel, and keeps the cached
    address."""
    copy = ircmsgs.IrcMsg(msg=msg, args=(msg.args[0], text))
    copy.channel = msg.channel
    copy.tags.pop("addressed", None)
    return copy


def plugins_for(irc: Any, words: list[str]) -> list[Any]:
    """Return the plugin that would run a line, or all that tie for it.

    Only a proxy can tell, and making one runs the command.
    """
    find = callbacks.NestedCommandsIrcProxy.findCallbacksForArgs
    return list(find(SimpleNamespace(irc=irc), words[:_LONGEST_NAME])[1]) if words else []


def redact_history(irc: Any, msg: Any) -> Any:
    """Blank the message in Limnoria's history, which SedRegex and others repeat, and return it
    without its text."""
    redacted, history = with_text(msg, _REDACTED), irc.state.history
    if history and (history[-1].command, history[-1].prefix) == (msg.command, msg.prefix):
        history[-1] = with_text(msg, _REDACTED)
    # A batch keeps its messages too, and the history keeps the batch.
    batch = irc.state.batches.get(msg.server_tags.get("batch"))
    while batch:
        batch.messages[:] = [redacted if each is msg else each for each in batch.messages]
        batch = batch.parent_batch
    return redacted


@contextmanager
def without_flood_ignores() -> Iterator[None]:
    """Lift the flood guard's ignores for a moment.

    The list does not say who added an entry, so this lifts each one that a flood guard could have:
    it has that shape, and ends within the longest punishment.
    """
    entries, guard = ircdb.ignores.hostmasks, conf.supybot.abuse.flood.command
    latest = time.time() + max(guard.punishment(), guard.invalid.punishment())
    names_nicks = {"nick", "exact"} & set(conf.supybot.protocols.irc.banmask())
    lifted = {
        mask: entries.pop(mask)
        for mask, expiry in list(entries.items())
        if 0 < expiry <= latest and (names_nicks or mask.startswith("*!"))
    }
    try:
        yield
    finally:
        entries.update(lifted)


def has_child(node: Any, name: str) -> bool:
    """Whether a registry node has this child. The public `get` would create the child, for good."""
    return name in node._children


def was_set(node: Any) -> bool:
    """Whether a registry node has a value of its own.

    Nothing public tells a value that was set from one that is inherited.
    """
    return bool(node._wasSet)


def inherit(node: Any, parent: Any) -> None:
    """Make a registry node inherit again, as `config reset` does."""
    node._setValue(parent(), inherited=True)


class _LocaleListener(SimpleNamespace):
    """A namespace that, unlike its base, can be held weakly."""


_LOCALE_LISTENER = _LocaleListener()


def on_reloadlocale(reload: Callable[[], None]) -> None:
    """Call `reload` when the language changes.

    `reloadlocale` and a new language have no hook: they reload the readers in this table.
    """
    _LOCALE_LISTENER.loadLocale = reload
    i18n.i18nClasses["gameroom.catalogs"] = _LOCALE_LISTENER
