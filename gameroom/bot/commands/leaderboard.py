"""The command that shows the best ten, by rating or by a month's results."""

from __future__ import annotations

import calendar
import re
import time
from typing import NamedTuple

from ...i18n import _
from ...rules.errors import GameError
from ...store.values import Standing, Venue
from ...text import sentences, size, unhighlighted
from .call import Call

LEADERS = 10
# What is left of an IRC line after the bot's usual mask, the channel and the asker's nick.
LINE_BYTES = 400
_MONTH = re.compile(r"(?:month )?(2[0-9]{3})-(0?[1-9]|1[0-2])")


class _Leader(NamedTuple):
    player: Standing
    # A rating, or the month's tally.
    figure: str
    # Equal for those who share a place.
    merit: object


def top(call: Call) -> list[str]:
    """[<channel>] [month|<year>-<month>]

    Shows the highest ratings on this network, or among those who play in <channel>. With month, it
    shows this month's best results instead, and with 2026-11 that month's.
    """
    network = call.network
    channels = [word for word in call.words if network.irc.isChannel(word)]
    when = " ".join(word.lower() for word in call.words if word not in channels)
    month = _MONTH.fullmatch(when)
    if len(channels) > 1 or not (month or when in ("", "month", "this month")):
        raise GameError(
            "Name a channel, month, both or nothing, as in {example}. Write an earlier month as"
            " 2026-11.",
            example=call.command("top month"),
        )
    venue = None
    if channel := next(iter(channels), None):
        is_inside = call.is_typed_in(channel) if call.channel else call.is_inside(channel)
        venue = Venue(channel, is_inside)
    if not when:
        return _by_rating(call, venue)
    year, number = map(int, month.groups()) if month else time.gmtime(time.time())[:2]
    return _by_month(call, venue, year, number, names_month=bool(month))


def _by_rating(call: Call, venue: Venue | None) -> list[str]:
    leaders = []
    for player in call.storage.history.rankings.by_rating(call.network.name, LEADERS, venue):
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
    return _word(call, text if leaders else empty, leaders, venue)


def _by_month(
    call: Call, venue: Venue | None, year: int, month: int, names_month: bool
) -> list[str]:
    """Rank a month's results. The line gives the month's name, or else says "this month"."""
    rankings, network = call.storage.history.rankings, call.network.name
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
    return _word(call, text if leaders else empty, leaders, venue, f"{year}-{month:02}")


def _word(
    call: Call, text: str, leaders: list[_Leader], venue: Venue | None, month: str = ""
) -> list[str]:
    merits, show = [each.merit for each in leaders], unhighlighted if call.channel else str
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
