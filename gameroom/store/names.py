"""How the store compares names, and which one it shows."""

from __future__ import annotations

import hmac

_UNVERIFIED_PREFIX = "nick:"
_RFC1459 = str.maketrans("[]\\~", "{}|^")


def fold_loosely(name: str) -> str:
    """Fold a name as loosely as any server does. That is too loose to grant access by."""
    return name.casefold().translate(_RFC1459)


def is_verified(key: str) -> bool:
    return not key.startswith(_UNVERIFIED_PREFIX)


def shown_name(key: str, last_name: str) -> str:
    """Return the name to show: for a nick's record that nick, and else the last name used."""
    nick = key.removeprefix(_UNVERIFIED_PREFIX)
    return last_name if is_verified(key) or fold_loosely(nick) == fold_loosely(last_name) else nick


def keyed_hash(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()
