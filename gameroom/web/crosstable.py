"""A tournament's page, and the list of tournaments."""

from __future__ import annotations

from collections.abc import Sequence

from ..i18n import _
from ..rules.outcome import STOPPED
from ..rules.standings import Row
from ..store.public import PublicHistory
from ..store.tournaments import StoredPairing, StoredTournament
from ..text import duration, sentences
from .labels import badge, date, dotted, place_name, seat_link, seat_name
from .layout import game_path, tournament_path
from .markup import Content, Html, fill, join, note, section, table, tag

LATEST_TOURNAMENTS = 10


def listing(history: PublicHistory, root: str) -> Html | None:
    def row(tournament: StoredTournament) -> tuple[Content, ...]:
        heading = tournament.heading
        address = root + tournament_path(heading.number)
        about = dotted(heading.title, tag("bdi", heading.channel))
        return (
            tag("a", f"#{heading.number}", href=address),
            (tag("div", tag("a", _state(tournament), href=address)), tag("div.note", about)),
            len(tournament.field),
            tag("small", date(tournament.opened_at)),
        )

    rows = [row(each) for each in history.latest_tournaments(LATEST_TOURNAMENTS)]
    columns = _("Tournament"), _("Result"), _("Entrants"), _("Date")
    return section(_("Tournaments"), table(columns, rows, "llcr")) if rows else None


def page(history: PublicHistory, tournament: StoredTournament, root: str) -> Html:
    heading = tournament.heading
    about = dotted(
        _("Tournament {number}").format(number=heading.number),
        heading.title,
        duration(60 * heading.minutes) if heading.minutes else _("everybody meets once"),
        place_name(heading.channel, heading.network),
        date(tournament.opened_at, " %H:%M UTC"),
    )
    cross_table = section(
        _("Cross table"), _cross_table(history, tournament, root), note(_key(tournament))
    )
    return join(
        tag("h1", _state(tournament)),
        tag("p.lede", about),
        cross_table if tournament.field else None,
    )


def _state(tournament: StoredTournament) -> Content:
    heading = tournament.heading
    if heading.ending is None:
        return _("Under way") if heading.has_begun else _("Waiting for players")
    if heading.ending == STOPPED:
        return _("Stopped, with no winner") if heading.has_begun else _("Never begun")
    names = [tag("bdi", seat_name(tournament.seats[at])) for at in tournament.winners()]
    if len(names) > 1:
        listed = join((", " if index else None, name) for index, name in enumerate(names))
        return fill(_("A tie: {names}"), names=listed)
    return fill(_("{winner} wins the tournament"), winner=names) if names else _("No winner")


def _cross_table(history: PublicHistory, tournament: StoredTournament, root: str) -> Html:
    ranked = {row.entrant: row for row in tournament.rank()}
    order = [*ranked, *(at for at in tournament.field if at not in ranked)]
    met: dict[tuple[int, int], list[Html]] = {}
    for pairing in tournament.pairings:
        for seat in (0, 1):
            key = pairing.players[seat], pairing.players[1 - seat]
            met.setdefault(key, []).append(_game(tournament, pairing, seat, root))

    def row(number: int, at: int) -> Sequence[Content]:
        seat = tournament.seats[at]
        # Somebody who has yet to finish a public game has no page.
        has_page = seat.player_id and history.games_of(seat.player_id, 1)
        name = seat_link(seat, root) if has_page else tag("bdi", seat_name(seat))
        games = (tag("span.self") if other == at else met.get((at, other)) for other in order)
        withdrawn = None if tournament.field[at] is None else badge(_("withdrawn"))
        return (number, (name, withdrawn), *_totals(ranked.get(at)), *games)

    opponents = (
        tag("abbr", number, title=seat_name(tournament.seats[at]))
        for number, at in enumerate(order, 1)
    )
    columns = "#", _("Player"), _("Points"), _("Games"), "+/−", *opponents
    rows = (row(number, at) for number, at in enumerate(order, 1))
    return tag("div.cross", table(columns, rows, "llrrr" + "c" * len(order)))


def _totals(row: Row | None) -> tuple[Content, Content, Content]:
    if row is None:
        return "–", "–", "–"
    return tag("b", row.points), row.games, f"{row.difference:+}" if row.difference else "0"


def _game(tournament: StoredTournament, pairing: StoredPairing, seat: int, root: str) -> Html:
    result = pairing.result
    if result is None or pairing.game_id is None:
        return tag("span.game", "…", title=_("being played"))
    address, score = (
        root + game_path(pairing.game_id),
        f"{result.scores[seat]}–{result.scores[1 - seat]}",
    )
    if not result.outcome.has_result:
        return tag("a.game", "×", href=address, title=_("no result"))
    points = result.points(seat)
    if pairing.void or not result.counts(tournament.field):
        return tag(
            "a.game", tag("s", points), href=address, title=_("void") if pairing.void else score
        )
    return tag(f"a.game.points{points}", points, href=address, title=score)


def _key(tournament: StoredTournament) -> str:
    results = [(each.result, each.void) for each in tournament.pairings if each.result]
    is_struck = any(
        result.outcome.has_result and (void or not result.counts(tournament.field))
        for result, void in results
    )
    struck = _(
        "A game that is struck out does not count: it is void, or one of its players withdrew"
        " before meeting everybody."
    )
    return sentences(
        _("A row has that player's points against each numbered opponent, linked to the games."),
        _(
            "A win is 2 and a tie 1. Equal totals go by the games between those players, then by"
            " the difference in game points (+/−)."
        ),
        _("… is being played.") if len(results) < len(tournament.pairings) else None,
        _("× had no result.")
        if any(not each.outcome.has_result for each, void in results)
        else None,
        struck if is_struck else None,
    )
