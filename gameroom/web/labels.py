"""Names, places and dates, as every page shows them."""

from __future__ import annotations

from datetime import datetime, timezone

from ..i18n import _
from ..store.values import Side, StoredGame
from .layout import player_path
from .markup import Content, Html, fill, separated, tag


def place_name(channel: str | None, network: str) -> Html:
    text = "{network}" if channel is None else _("{channel} on {network}")
    return fill(text, channel=tag("bdi", channel), network=tag("bdi", network))


def seat_name(seat: Side) -> str:
    if seat.level is not None:
        return _("Computer ({level})").format(level=seat.level)
    return seat.name or _("A forgotten player")


def seat_link(seat: Side, root: str) -> Html:
    name = tag("bdi", seat_name(seat))
    return tag("a", name, href=root + player_path(seat.player_id)) if seat.player_id else name


def badge(text: str) -> Content:
    return " ", tag("span.badge", text)


def unrated_badge(is_unrated: bool) -> Content:
    # Translators: A label on a game or a tournament, and not the word that a player types.
    return badge(_("unrated")) if is_unrated else None


def dotted(*parts: Content) -> Html:
    return separated(" · ", parts)


def date(timestamp: float, clock: str = "") -> Html:
    moment = datetime.fromtimestamp(timestamp, timezone.utc)
    return tag(
        "time", moment.strftime("%Y-%m-%d" + clock), datetime=moment.isoformat("T", "seconds")
    )


def op_notes(game: StoredGame, tournament_stopped_by: str | None = None) -> list[str]:
    """Say what ops have done about a game, for its page and its replay."""
    stopped = (
        _("{op} ended it by banning a player.") if game.by_ban else _("It was stopped by {op}.")
    )
    deeds = (
        (stopped, game.stopped_by),
        (_("Its tournament was stopped by {op}."), tournament_stopped_by),
        (_("It was voided by {op}."), game.voided_by),
    )
    void = [_("The game is void: it counts for nothing.")] if game.void else []
    return [text.format(op=op) for text, op in deeds if op] + void
