"""The best ten, by rating or by a month's results, in words."""

from __future__ import annotations

import calendar
import time
from typing import NamedTuple

from ...i18n import _
from ...store.rankings import Rankings
from ...store.values import Standing, Venue
from ...text import sentences, size, unhighlighted

LEADERS = 10
# What is left of an IRC line after the bot's usual mask, the channel and the asker's nick.
LINE_BYTES = 400


class _Leader(NamedTuple):
    player: Standing
    # A rating, or the month's tally.
    figure: str
    # Equal for those who share a place.
    merit: object


def by_rating(rankings: Rankings, network: str, venue: Venue | None, in_channel: bool) -> list[str]:
    leaders = []
    for player in rankings.by_rating(network, LEADERS, venue):
        rating = round(player.rating or 0)
        leaders.append(_Leader(player, f"{rating}{'?' if player.provisional else ''}", rating))
    if venue:
        text, empty = (
            _("In {channel}: {leaders}."),
            _("I have no rated game to show for {channel}."),
        )
    else:
        text = "{leaders}."
        empty = _("Nobody has a rating yet. Finish a game against another person to get one.")
    return _word(text if leaders else empty, leaders, venue, in_channel)


def by_month(
    rankings: Rankings,
    network: str,
    venue: Venue | None,
    in_channel: bool,
    moment: float,
    names_month: bool,
) -> list[str]:
    """Rank the results of the month around `moment`, by its name or as this month."""
    year, month = time.gmtime(moment)[:2]
    since = calendar.timegm((year, month, 1, 0, 0, 0))
    until = since + 86400 * calendar.monthrange(year, month)[1]
    leaders = [
        _Leader(player, "{}-{}-{}".format(*tally), (tally.wins - tally.losses, sum(tally)))
        for player, tally in rankings.by_results(network, since, until, LEADERS, venue)
    ]
    if names_month and venue:
        text = _("{month} in {channel} (won-lost-tied): {leaders}.")
        empty = _("I have no rated game to show for {channel} in {month}.")
    elif names_month:
        text = _("{month} (won-lost-tied): {leaders}.")
        empty = _("I have no rated game to show for {month}.")
    elif venue:
        text = _("This month in {channel} (won-lost-tied): {leaders}.")
        empty = _("I have no rated game to show for {channel} this month.")
    else:
        text = _("This month (won-lost-tied): {leaders}.")
        empty = _("No rated game has been played this month.")
    return _word(text if leaders else empty, leaders, venue, in_channel, f"{year}-{month:02}")


def _word(
    text: str, leaders: list[_Leader], venue: Venue | None, in_channel: bool, month: str = ""
) -> list[str]:
    merits, show = [each.merit for each in leaders], unhighlighted if in_channel else str
    entries = (
        f"{merits.index(merit) + 1}. {show(player.name)} {figure}{'' if player.verified else '*'}"
        for player, figure, merit in leaders
    )
    ranking = text.format(channel=venue and venue.channel, month=month, leaders=", ".join(entries))
    marks = sentences(
        _("? is provisional.") if any("?" in each.figure for each in leaders) else None,
        None if all(each.player.verified for each in leaders) else _("* is unverified."),
    )
    line = sentences(ranking, marks)
    return [line] if size(line) <= LINE_BYTES or not marks else [ranking, marks]
