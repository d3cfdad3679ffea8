"""The bodies of the pages that every game has: the rules, the leaderboard, a player and a game."""

from __future__ import annotations

import time
from collections.abc import Sequence

from ..i18n import _
from ..rules.errors import GameError
from ..rules.outcome import LEFT, PLAYED, RESIGNED, STOPPED, TIMEOUT
from ..store.glicko import START_DEVIATION, START_RATING
from ..store.public import PublicHistory
from ..store.values import RatingPoint, Side, Standing, StoredGame
from ..text import sentences
from . import crosstable
from .chart import chart, round_scale
from .labels import badge, date, dotted, op_notes, place_name, seat_link, seat_name, unrated_badge
from .layout import GamePages, game_path, player_path
from .markup import Content, Html, fill, join, note, section, table, tag

LEADERS = 50
LATEST_GAMES = 20
RATING_POINTS = 300


def rules(pages: GamePages) -> Html:
    heading = _("How to play {game}").format(game=pages.title)
    return join(tag("h1", heading), tag("p.lede", pages.tagline()), pages.rules())


def leaderboard(history: PublicHistory, pages: GamePages, root: str) -> Html:
    boards = [
        section(tag("bdi", network), _leaders(leaders, root))
        for network in history.networks()
        if (leaders := history.leaders(network, LEADERS))
    ]
    empty = section(
        _("No ratings yet"),
        tag("p", _("Finish a game against another person in a public channel.")),
    )
    games = history.latest_games(LATEST_GAMES)
    return join(
        tag("h1", _("Leaderboard")),
        tag("p.lede", pages.tagline()),
        boards or empty,
        crosstable.listing(history, root),
        section(_("Latest games"), _games(games, pages, root)) if games else None,
    )


def _leaders(leaders: Sequence[Standing], root: str) -> Html:
    shown = [_rating(one).rstrip("?") for one in leaders]
    rows = (
        (
            # Ratings that look equal share a place.
            shown.index(rating) + 1,
            (tag("a", tag("bdi", one.name), href=root + player_path(one.id)), _unverified(one)),
            tag("b", _rating(one)),
            *one.tally,
        )
        for rating, one in zip(shown, leaders)
    )
    return join(
        table(("#", _("Player"), _("Rating"), *_tally_columns()), rows, "llrrrr"),
        note(
            sentences(
                _("Only games in public channels count here, so the bot's own list may differ."),
                _("A rating with ? is provisional. An unverified player is known by nick alone."),
            )
        ),
    )


def _tally_columns() -> tuple[str, str, str]:
    # Translators: Won, Lost and Tied head columns that count games.
    return _("Won"), _("Lost"), _("Tied")


def player(history: PublicHistory, pages: GamePages, standing: Standing, root: str) -> Html:
    ratings = history.ratings(standing.id, RATING_POINTS)
    tallies = [(level, *tally) for level, tally in history.computer_tallies(standing.id).items()]
    wins, losses, ties = standing.tally
    provisional = _("provisional") if ratings and standing.provisional else None
    tally = _("{wins} won, {losses} lost, {ties} tied")
    tiles = (
        (_("Rating"), _rating(standing), provisional),
        (_("Rated games"), wins + losses + ties, tally.format(wins=wins, losses=losses, ties=ties)),
    )
    return join(
        tag("h1", tag("bdi", standing.name), _unverified(standing)),
        tag("p.lede", fill(_("Public games on {network}"), network=tag("bdi", standing.network))),
        tag("div.tiles", (_tile("solo", *tile) for tile in tiles)),
        section(_("Rating over time"), _rating_chart(ratings)) if ratings else None,
        section(_("Against the computer"), table((_("Level"), *_tally_columns()), tallies, "lrrr"))
        if tallies
        else None,
        crosstable.listing(history, root, standing.id),
        section(
            _("Latest games"), _games(history.games_of(standing.id, LATEST_GAMES), pages, root)
        ),
    )


def _rating_chart(ratings: Sequence[RatingPoint]) -> Html:
    points = [RatingPoint(ratings[0].ended_at, START_RATING, START_DEVIATION), *ratings]
    values = [point.rating for point in points]
    lower = [point.rating - point.deviation for point in points]
    upper = [point.rating + point.deviation for point in points]
    last = len(points) - 1
    return join(
        chart(
            _("The rating goes from {first} to {last}.").format(
                first=round(values[0]), last=round(values[-1])
            ),
            {"solo": values},
            round_scale(min(lower), max(upper)),
            {at: time.strftime("%Y-%m-%d", time.gmtime(points[at].ended_at)) for at in (0, last)},
            (lower, upper),
            height=220,
        ),
        note(_("From game to game. The band is the rating's deviation: it narrows with play.")),
    )


def game(history: PublicHistory, pages: GamePages, stored: StoredGame, root: str) -> Html:
    names = seat_name(stored.seats[0]), seat_name(stored.seats[1])
    address = root + game_path(stored.id)
    try:
        if not stored.record:
            raise GameError("The record of game {id} cannot be read.", id=stored.id)
        drawing = pages.draw(stored.record, names)
    except GameError as error:
        drawing = section(_("This game cannot be drawn"), tag("p", error.translated(_)))
    tiles = (
        _tile(f"seat{index}", seat_link(seat, root), score, _change(seat))
        for index, (seat, score) in enumerate(zip(stored.seats, stored.scores))
    )
    # A public game can be part of a hidden tournament.
    tournament = history.tournament(stored.tournament or 0)
    about = dotted(
        _("Game {number}").format(number=stored.id),
        _form(pages, stored),
        crosstable.link(tournament, root) if tournament else None,
        place_name(stored.channel, stored.network),
        date(stored.ended_at, " %H:%M UTC"),
    )
    notes = op_notes(stored, tournament.stopped_by if tournament else None)
    return join(
        tag("h1", _result(stored), _badges(stored)),
        tag("p.lede", about),
        tag("div.tiles", tiles),
        tag("p.verdict", " ".join(notes)) if notes else None,
        drawing,
        tag("a.button", _("Download the record"), href=f"{address}.json", download=""),
    )


def _result(stored: StoredGame) -> Content:
    winner = stored.outcome.winner
    if winner is None:
        return {
            PLAYED: _("A tie"),
            STOPPED: _("No result: the game was stopped"),
            TIMEOUT: _("No result: time ran out"),
            LEFT: _("No result: the game was abandoned"),
        }.get(stored.outcome.reason, _("No result"))
    sentence = {
        RESIGNED: _("{winner} wins: {loser} resigned"),
        TIMEOUT: _("{winner} wins: {loser} ran out of time"),
        LEFT: _("{winner} wins: {loser} left"),
    }.get(stored.outcome.reason, _("{winner} wins"))
    names = [tag("bdi", seat_name(seat)) for seat in stored.seats]
    return fill(sentence, winner=names[winner], loser=names[1 - winner])


def _games(games: Sequence[StoredGame], pages: GamePages, root: str) -> Html:
    def row(stored: StoredGame) -> tuple[Content, ...]:
        first, second = (tag("bdi", seat_name(seat)) for seat in stored.seats)
        address = root + game_path(stored.id)
        players = fill(_("{first} v {second}"), first=first, second=second)
        about = dotted(_result(stored), _form(pages, stored), date(stored.ended_at))
        return (
            tag("a", f"#{stored.id}", href=address),
            (tag("div", players), tag("div.note", about, _badges(stored))),
            tag("a", "{}–{}".format(*stored.scores), href=address),
        )

    return table((_("Game"), _("Players"), _("Score")), map(row, games), "llr")


def _tile(style: str, who: Content, figure: Content, detail: Content) -> Html:
    return tag(
        f"div.tile.{style}", tag("div.who", who), tag("div.figure", figure), tag("small", detail)
    )


def _change(seat: Side) -> Content:
    if seat.rating is None:
        return None
    step = tag("span.down" if seat.gain < 0 else "span.up", f"{seat.gain:+}")
    return fill(_("Rating {rating} {change}"), rating=round(seat.rating.after), change=step)


def _rating(standing: Standing) -> str:
    if standing.rating is None:
        return "–"
    return f"{standing.rating:.0f}{'?' if standing.provisional else ''}"


def _unverified(standing: Standing) -> Content:
    return None if standing.verified else badge(_("unverified"))


def _badges(stored: StoredGame) -> Content:
    # Translators: A game that was annulled.
    void = badge(_("void")) if stored.void else None
    return void, unrated_badge(stored.unrated)


def _form(pages: GamePages, stored: StoredGame) -> Content:
    """Name the game's variant, and the day if it was a daily deal."""
    name = pages.variant(stored.record)
    daily = stored.day and fill(_("Daily deal of {date}"), date=date(86400 * stored.day))
    return dotted(name and tag("code", name), daily)
