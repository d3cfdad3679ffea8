"""Comparing names the way an IRC server does."""

from __future__ import annotations

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

_STRICT = str.maketrans(ascii_uppercase + "[]\\", ascii_lowercase + "{}|")
_MAPPINGS = {
    "ascii": str.maketrans(ascii_uppercase, ascii_lowercase),
    "rfc1459": {**_STRICT, ord("~"): ord("^")},
    "rfc1459-strict": _STRICT,
    "strict-rfc1459": _STRICT,
}


def fold(name: str, casemapping: str = "rfc1459") -> str:
    """Return the form in which a server with this CASEMAPPING compares `name`."""
    mapping = _MAPPINGS.get(casemapping)
    return name.translate(mapping) if mapping else name.casefold()


@lru_cache(maxsize=4096)
def loosest(name: str) -> str:
    """Return an index key under which names that any server would call equal fall together."""
    return fold(name).casefold()


def is_fallback(nick: str, taken: str) -> bool:
    """Whether a client may have made this nick up because the other was taken."""
    nick, stem = loosest(nick), loosest(taken).rstrip("_`^")
    return nick.startswith(stem) and not nick.removeprefix(stem).strip("_`^0123456789")


def channel_key(channel: str | None) -> str | None:
    # Limnoria compares channels as rfc1459 on every server, so it cannot be in two that differ so.
    return channel and fold(channel)


def same_channel(first: str | None, second: str | None) -> bool:
    return channel_key(first) == channel_key(second)
