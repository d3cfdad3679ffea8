"""A tournament's page, and the list of tournaments."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from math import ceil

from ..i18n import _, ngettext
from ..rules.outcome import PLAYED, STOPPED
from ..rules.standings import WALKOVER, Row, Status
from ..sessions.tournament.draw import MOST_ATTEMPTS
from ..sessions.tournament.phrases import tie_break
from ..store.public import PublicHistory
from ..store.tournaments import StoredPairing, StoredTournament
from ..text import duration, sentences
from .labels import badge, date, dotted, place_name, seat_link, seat_name, unrated_badge
from .layout import game_path, tournament_path
from .markup import Content, Html, fill, join, note, section, separated, table, tag
from .style import size_class

LATEST_TOURNAMENTS = 10


def listing(history: PublicHistory, root: str, player: int | None = None) -> Html | None:
    def row(tournament: StoredTournament) -> tuple[Content, ...]:
        heading = tournament.heading
        address = root + tournament_path(heading.number)
        where = dotted(heading.title, tag("bdi", heading.channel), date(tournament.opened_at))
        about = where, unrated_badge(heading.unrated)
        return (
            tag("a", f"#{heading.number}", href=address),
            (tag("div", tag("a", _state(tournament), href=address)), tag("div.note", about)),
            len(tournament.field),
        )

    rows = [row(each) for each in history.latest_tournaments(LATEST_TOURNAMENTS, player)]
    columns = "#", _("Result"), _("Entrants")
    return section(_("Tournaments"), table(columns, rows, "llr")) if rows else None


def link(tournament: StoredTournament, root: str) -> Html:
    number = tournament.heading.number
    title = _("Tournament {number}").format(number=number)
    return tag("a", title, href=root + tournament_path(number))


def page(history: PublicHistory, tournament: StoredTournament, root: str) -> Html:
    heading = tournament.heading
    about = dotted(
        _("Tournament {number}").format(number=heading.number),
        heading.title,
        duration(60 * heading.minutes) if heading.minutes else _("everybody meets once"),
        place_name(heading.channel, heading.network),
        date(tournament.opened_at, " %H:%M UTC"),
    )
    ranked = {row.entrant: row for row in tournament.rank()}
    order = [*ranked, *(at for at in tournament.field if at not in ranked)]
    rows = (_standing(history, tournament, at, ranked.get(at), root) for at in order)
    columns = "#", _("Player"), _("Points"), _("Games"), "+/−"
    standings = section(_("Standings"), table(columns, rows, "llrrr"), note(_scoring(tournament)))
    games = section(_("Cross table"), _cross_table(tournament, order, root), note(_key(tournament)))
    return join(
        tag(
            "h1",
            dotted(_state(tournament), _still_to_come(tournament)),
            unrated_badge(heading.unrated),
        ),
        tag("p.lede", about),
        tag("p.verdict", why) if (why := _why(tournament)) else None,
        standings if order else None,
        games if tournament.pairings else None,
    )


def _still_to_come(tournament: StoredTournament) -> str:
    heading = tournament.heading
    if heading.ending or not heading.has_begun:
        return ""
    if minutes := ceil((heading.seconds_left or 0) / 60):
        return ngettext("{count} minute left", "{count} minutes left", minutes).format(
            count=minutes
        )
    games = sum(each.result is None for each in tournament.pairings)
    if heading.seconds_left is None:
        attempts = Counter[frozenset[int]]()
        for each in tournament.pairings:
            is_fruitless = each.result and not each.result.outcome.has_result
            attempts[frozenset(each.players)] += 1 if is_fruitless else MOST_ATTEMPTS
        active = (at for at, status in tournament.field.items() if status == Status.IN)
        games += sum(attempts[frozenset(pair)] < MOST_ATTEMPTS for pair in combinations(active, 2))
    return ngettext("{count} game left", "{count} games left", games).format(count=games)


def _state(tournament: StoredTournament) -> Content:
    heading = tournament.heading
    if heading.ending is None:
        return _("Under way") if heading.has_begun else _("Waiting for players")
    if heading.ending == STOPPED:
        return _("Stopped, with no winner") if heading.has_begun else _("Never begun")
    names = [tag("bdi", seat_name(tournament.seats[at])) for at in tournament.winners()]
    if len(names) > 1:
        return fill(_("A tie: {names}"), names=separated(", ", names))
    return fill(_("{winner} wins the tournament"), winner=names) if names else _("No winner")


def _why(tournament: StoredTournament) -> Content:
    """Say what decided the title, or why there is none, unless the points show it."""
    heading, rows = tournament.heading, tournament.rank()
    if tournament.stopped_by:
        return fill(_("{op} stopped the tournament."), op=tag("bdi", tournament.stopped_by))
    if not heading.has_title:
        return _("One of its players finished it early or put another out, so it gives no title.")
    if heading.ending != PLAYED or tournament.final_standings is not None:
        return None
    winners = tournament.winners()
    if not winners and any(row.games for row in rows):
        return _("The player in first place was banned, and a ban passes no title on.")
    return tie_break(rows) if winners else None


def _standing(
    history: PublicHistory, tournament: StoredTournament, at: int, row: Row | None, root: str
) -> tuple[Content, ...]:
    seat = tournament.seats[at]
    # Somebody who has yet to finish a public game has no page.
    has_page = seat.player_id and history.games_of(seat.player_id, 1)
    name = seat_link(seat, root) if has_page else tag("bdi", seat_name(seat))
    marks = {Status.WITHDRAWN: _("withdrawn"), Status.BANNED: _("banned")}
    player = name, badge(marks[status]) if (status := tournament.field[at]) in marks else None
    if row is None or not tournament.heading.has_begun:
        return "–", player, "–", "–", "–"
    difference = f"{row.difference:+}" if row.difference else "0"
    return row.place, player, tag("b", row.points), row.games, difference


def _scoring(tournament: StoredTournament) -> str:
    if tournament.final_standings is not None:
        return _("These are its final standings, under the rules of its day.")
    return _(
        "A win is 2 and a tie 1. Equal totals go by who gave up fewer games, then by the games"
        " between those players, then by the difference in game points (+/−)."
    )


def _cross_table(tournament: StoredTournament, order: list[int], root: str) -> Html:
    names = {at: tag("bdi", seat_name(tournament.seats[at])) for at in order}
    met: dict[tuple[int, int], list[Html]] = {}
    for pairing in tournament.pairings:
        for seat in (0, 1):
            key = pairing.players[seat], pairing.players[1 - seat]
            # The name shows where the screen is too narrow for columns.
            cell = met.setdefault(key, [tag("span.opponent", names[key[1]])])
            cell.append(_game(tournament, pairing, seat, root))
    met.update({(at, at): [tag("span.self")] for at in order})
    rows = ((names[at], *(met.get((at, other)) for other in order)) for at in order)
    grid = table((_("Player"), *names.values()), rows, "l" + "c" * len(order))
    return tag(f"div.meetings.{size_class(len(order))}", grid)


def _game(tournament: StoredTournament, pairing: StoredPairing, seat: int, root: str) -> Html:
    result = pairing.result
    if result is None:
        return tag("span.game", "…", title=_("being played"))
    address = root + game_path(pairing.game_id) if pairing.game_id else None
    if not result.outcome.has_result:
        return tag("a.game", "×", href=address, title=_("no result"))
    points, score = result.points(seat), f"{result.scores[seat]}–{result.scores[1 - seat]}"
    text = f"{points}*" if _is_marked(tournament, pairing) else str(points)
    if address is None:
        text, score = f"({points})", _("not played")
    element = "a.game" if address else "span.game"
    if pairing.void:
        return tag(element, tag("s", text), href=address, title=_("not counted"))
    return tag(f"{element}.points{points}", text, href=address, title=score)


def _is_marked(tournament: StoredTournament, pairing: StoredPairing) -> bool:
    """Whether the game was unrated, in a tournament that is not."""
    has_result = bool(pairing.result and pairing.result.outcome.has_result)
    return has_result and pairing.unrated and not tournament.heading.unrated


def _key(tournament: StoredTournament) -> str:
    pairings = tournament.pairings
    results = [each.result for each in pairings if each.result]
    decided = [each for each in results if each.outcome.has_result]
    marks = {
        _("… is being played."): len(results) < len(pairings),
        _("× had no result."): len(decided) < len(results),
        _("* was unrated."): any(_is_marked(tournament, each) for each in pairings),
        _("A game in brackets was not played, because its loser withdrew."): any(
            each.outcome == WALKOVER for each in results
        ),
        _("A game that is struck out counts for nobody."): any(each.void for each in pairings),
    }
    return sentences(
        _("Each player's points against each opponent, linked to the games."),
        *(text for text, is_used in marks.items() if is_used),
    )
