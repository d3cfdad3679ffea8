"""The bodies of the pages that both games have: the leaderboard, a player and a game."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timezone

from ..i18n import _
from ..rules.errors import GameError
from ..rules.outcome import LEFT, RESIGNED, TIMEOUT
from ..store.glicko import START_DEVIATION, START_RATING
from ..store.public import PublicHistory
from ..store.values import RatingChange, RatingPoint, Seat, Standing, StoredGame
from .chart import Area, Line, chart, round_scale
from .layout import GamePages, game_path, player_path
from .markup import Content, Html, join, note, section, table, tag

LEADERS = 50
LATEST_GAMES = 20
RATING_POINTS = 300

_HOW_LOST = {RESIGNED: "resigned", TIMEOUT: "ran out of time", LEFT: "left"}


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
        "No ratings yet", tag("p", "Finish a game against another person in a public channel.")
    )
    games = history.latest_games(LATEST_GAMES)
    return join(
        tag("h1", "Leaderboard"),
        tag("p.lede", pages.tagline()),
        boards or empty,
        section("Latest games", _games(games, root)) if games else None,
    )


def _leaders(leaders: Sequence[Standing], root: str) -> Html:
    rows = (
        (
            place,
            (tag("a", tag("bdi", one.name), href=root + player_path(one.id)), _unverified(one)),
            tag("b", _rating(one)),
            *one.tally,
        )
        for place, one in enumerate(leaders, 1)
    )
    return join(
        table(("#", "Player", "Rating", "Won", "Lost", "Tied"), rows, "llrrrr"),
        note("A rating with ? is provisional. An unverified player is known by nick alone."),
    )


def player(history: PublicHistory, standing: Standing, root: str) -> Html:
    ratings = history.ratings(standing.id, RATING_POINTS)
    tallies = [(level, *tally) for level, tally in history.computer_tallies(standing.id).items()]
    wins, losses, ties = standing.tally
    tiles = (
        ("Rating", _rating(standing), "provisional" if ratings and standing.provisional else None),
        ("Rated games", wins + losses + ties, f"{wins} won, {losses} lost, {ties} tied"),
    )
    return join(
        tag("h1", tag("bdi", standing.name), _unverified(standing)),
        tag("p.lede", "On ", tag("bdi", standing.network)),
        tag("div.tiles", (_tile("solo", *tile) for tile in tiles)),
        section("Rating over time", _rating_chart(ratings)) if ratings else None,
        section("Against the computer", table(("Level", "Won", "Lost", "Tied"), tallies, "lrrr"))
        if tallies
        else None,
        section("Latest games", _games(history.games_of(standing.id, LATEST_GAMES), root)),
    )


def _rating_chart(ratings: Sequence[RatingPoint]) -> Html:
    points = [RatingPoint(ratings[0].ended_at, START_RATING, START_DEVIATION), *ratings]
    values = [point.rating for point in points]
    lower = [point.rating - point.deviation for point in points]
    upper = [point.rating + point.deviation for point in points]
    last = len(points) - 1
    return join(
        chart(
            f"The rating goes from {values[0]:.0f} to {values[-1]:.0f}.",
            [Line(values, "solo")],
            round_scale(min(lower), max(upper)),
            {step: _day(points[step].ended_at) for step in (0, last)},
            [Area(lower, upper, "solo")],
            height=220,
        ),
        note("From game to game. The band is the rating's deviation: it narrows with play."),
    )


def game(history: PublicHistory, pages: GamePages, stored: StoredGame, root: str) -> Html:
    names = seat_name(stored.seats[0]), seat_name(stored.seats[1])
    download: Content = tag(
        "a.button", "Download the record", href=f"{root}{game_path(stored.id)}.json", download=""
    )
    try:
        drawing = pages.draw(history.record(stored), names)
    except GameError as error:
        drawing = section("This game cannot be drawn", tag("p", str(error)))
    tiles = (
        _tile(f"seat{index}", _seat_link(seat, root), score, _change(seat.rating))
        for index, (seat, score) in enumerate(zip(stored.seats, stored.scores))
    )
    place = tag("bdi", stored.channel), " on ", tag("bdi", stored.network)
    return join(
        tag("h1", _result(stored)),
        tag("p.lede", f"Game {stored.id} · ", place, " · ", _time(stored.ended_at, " %H:%M UTC")),
        tag("div.tiles", tiles),
        drawing,
        download,
    )


def seat_name(seat: Seat) -> str:
    if seat.level is not None:
        return f"Computer ({seat.level})"
    return seat.name or "A forgotten player"


def _result(stored: StoredGame) -> Content:
    winner = stored.outcome.winner
    if winner is None:
        return "A tie" if stored.outcome.has_result else "No result"
    names = [tag("bdi", seat_name(seat)) for seat in stored.seats]
    how = _HOW_LOST.get(stored.outcome.reason)
    return names[winner], " wins", (": ", names[1 - winner], f" {how}") if how else None


def _games(games: Sequence[StoredGame], root: str) -> Html:
    def side(stored: StoredGame, seat: int) -> Html:
        name = tag("bdi", seat_name(stored.seats[seat]))
        return tag("b", name) if stored.outcome.winner == seat else name

    rows = (
        (
            tag("a", f"#{stored.id}", href=root + game_path(stored.id)),
            (side(stored, 0), tag("small", " v "), side(stored, 1)),
            tag("a", "{}–{}".format(*stored.scores), href=root + game_path(stored.id)),
            tag("small", _time(stored.ended_at)),
        )
        for stored in games
    )
    return table(("Game", "Players", "Score", "Date"), rows, "llcr")


def _tile(style: str, who: Content, figure: Content, detail: Content) -> Html:
    return tag(
        f"div.tile.{style}", tag("div.who", who), tag("div.figure", figure), tag("small", detail)
    )


def _seat_link(seat: Seat, root: str) -> Html:
    name = tag("bdi", seat_name(seat))
    return tag("a", name, href=root + player_path(seat.player_id)) if seat.player_id else name


def _change(change: RatingChange | None) -> Content:
    if change is None:
        return None
    gain = round(change.after) - round(change.before)
    return f"Rating {change.after:.0f} ", tag("span.down" if gain < 0 else "span.up", f"{gain:+}")


def _rating(standing: Standing) -> str:
    if standing.rating is None:
        return "–"
    return f"{standing.rating:.0f}{'?' if standing.provisional else ''}"


def _unverified(standing: Standing) -> Content:
    return None if standing.verified else (" ", tag("span.badge", "unverified"))


def _day(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, timezone.utc).date().isoformat()


def _time(timestamp: float, clock: str = "") -> Html:
    moment = datetime.fromtimestamp(timestamp, timezone.utc)
    return tag(
        "time", moment.strftime("%Y-%m-%d" + clock), datetime=moment.isoformat("T", "seconds")
    )
