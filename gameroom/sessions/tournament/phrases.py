"""What is said about a tournament. Lists of names alert nobody."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

from ...i18n import _, ngettext
from ...rules.outcome import PLAYED
from ...rules.standings import Row, Status, winners
from ...text import Scene, bold, duration, listed, points, sentences, size, unhighlighted
from .change import Context
from .draw import Draw
from .tournament import Tournament

# For a list that has to share one line with a sentence and a link.
_LIST_BYTES = 220


def invitation(tournament: Tournament, context: Context) -> str:
    scene = context.scene
    text = _("{host} opens a tournament of {title}, and is its first player.")
    how = _("Type {join} to play too; {host} or an op has {time} to type {begin}")
    if tournament.opener is None:
        text = _("A tournament of {title} is open.")
        how = _("Type {join} to play. It begins in {time}, if it has two players.")
    return sentences(text, _form(tournament), how).format(
        host=tournament.opener_nick,
        title=context.title,
        join=scene.command("tournament join"),
        begin=scene.command("tournament begin"),
        time=duration(tournament.time_limit or 0),
    )


def _form(tournament: Tournament) -> str:
    unrated = _("Its games are unrated.") if tournament.options.unrated else None
    if tournament.minutes is None:
        return sentences(_("Everybody meets everybody once."), unrated)
    text = _("For {time}, whoever is free plays.")
    return sentences(text.format(time=duration(60 * tournament.minutes)), unrated)


def beginning(tournament: Tournament, context: Context) -> str:
    text = _(
        "The tournament begins, with {count} players. A win is 2 points and a tie 1. Your games"
        " start by themselves, and are played in private with me. {status} shows the standings."
    )
    status = context.scene.command("tournament")
    text = text.format(count=len(tournament.active), status=status)
    return sentences(text, context.url)


def after_withdrawal(scene: Scene, tournament: Tournament, at: int, gives_games: bool) -> str:
    if not tournament.has_begun or tournament.is_time_up or len(tournament.active) < 2:
        return ""
    unplayed = _("Any games that {nick} has not played go to the opponents.")
    return sentences(
        unplayed.format(nick=_name(tournament, at))
        if gives_games and tournament.owes_games
        else None,
        _("To come back: {join}").format(join=scene.command("tournament join")),
    )


def interim(tournament: Tournament, context: Context) -> str:
    rows = tournament.rank(context.void_games())
    text = _("Tournament standings: {standings}.")
    text = text.format(standings=_shortened(_scores(tournament, rows)))
    return sentences(text, _still_to_come(tournament), context.url)


def verdict(tournament: Tournament, context: Context) -> str:
    rows = tournament.rank(context.void_games())
    return sentences(
        _result(tournament, rows, context.scene),
        _standings(tournament, rows) if tournament.pairings else None,
        context.url if tournament.pairings else None,
    )


def farewells(tournament: Tournament, context: Context) -> dict[int, str]:
    """Word each entrant's result, for those who watch only their query."""
    rows = tournament.rank(context.void_games())
    result = _result(tournament, rows, context.scene)
    return {
        row.entrant: sentences(result, _own_place(row, rows))
        for row in rows
        if row.entrant in tournament.active
    }


def between_games(tournament: Tournament, context: Context, scene: Scene, at: int) -> str | None:
    if not tournament.is_live or tournament.game_of(at):
        return None
    if at not in tournament.active:
        text = _("You are withdrawn from the tournament. To come back: {join}")
        is_out = tournament.is_time_up or tournament.entrants[at].status == Status.BANNED
        return None if is_out else text.format(join=scene.command("tournament join"))
    rows = tournament.rank(context.void_games())
    own = next(row for row in rows if row.entrant == at)
    return sentences(_own_place(own, rows), _next_game(tournament, context, scene, at))


def _own_place(own: Row, rows: Sequence[Row]) -> str:
    # Translators: {points} is a whole phrase, such as "7 points".
    text = _("You are number {place} of {players} in the tournament, with {points}.")
    return text.format(place=own.place, players=len(rows), points=points(own.points))


def _result(tournament: Tournament, rows: Sequence[Row], scene: Scene) -> str:
    is_won = tournament.ending == PLAYED and tournament.has_title
    best = winners(tournament.field, rows) if is_won else []
    names = [_name(tournament, at, alerts=True) for at in best]
    if len(best) == 1:
        text = _("{name} wins the tournament!").format(name=names[0])
        return sentences(bold(scene, text), tie_break(rows))
    if best:
        return bold(
            scene, _("The tournament is a tie between {names}!").format(names=listed(names))
        )
    return _("The tournament has no winner.")


def tie_break(rows: Sequence[Row]) -> str:
    """Say what put the first ahead of the second, if their points are equal."""
    if len(rows) < 2 or rows[0].points != rows[1].points or rows[0].place == rows[1].place:
        return ""
    if rows[0].given_up != rows[1].given_up:
        return _("Having given up fewer games decided it.")
    if rows[0].among_equals != rows[1].among_equals:
        return _("The games between those with equal points decided it.")
    return _("The difference in game points decided it.")


def status(tournament: Tournament, context: Context, scene: Scene, at: int | None) -> str:
    """Describe the tournament to the entrant `at`, or to a spectator."""
    title = _("Tournament of {title}.").format(title=context.title)
    if at is not None and at in tournament.active:
        own = _next_game(tournament, context, scene, at) if tournament.has_begun else None
    elif at is not None and tournament.entrants[at].status == Status.BANNED:
        own = None
    else:
        join = _("Type {join} to play.").format(join=scene.command("tournament join"))
        own = None if tournament.is_time_up else join
    if not tournament.has_begun:
        begin = _("It begins in {time}, if it has two players.")
        if tournament.opener is not None:
            begin = _("It starts when {host} or an op types {begin}")
        begin = begin.format(
            time=duration(60 * _minutes_left(tournament)),
            host=unhighlighted(tournament.opener_nick) or _shown(""),
            begin=scene.command("tournament begin"),
        )
        names = ", ".join(_name(tournament, each) for each in tournament.active)
        players = _("Players: {names}.").format(names=names) if names else None
        return sentences(title, _form(tournament), players, own, begin)
    standings = _standings(tournament, tournament.rank(context.void_games()))
    return sentences(title, _still_to_come(tournament), own, standings, context.url)


def _next_game(tournament: Tournament, context: Context, scene: Scene, at: int) -> str:
    game, opponents = tournament.game_of(at), Draw(tournament).opponents(at)
    names = _shortened([_name(tournament, other) for other in opponents])
    if game:
        opponent = _name(tournament, game.players[1 - game.players.index(at)])
        is_listed = opponents and tournament.owes_games
        later = _("Still to meet: {names}.").format(names=names) if is_listed else None
        return sentences(_("You are playing {nick}.").format(nick=opponent), later)
    if not opponents:
        return _("You have played all your games.")
    if tournament.held_since is not None:
        return _("No game starts until I can speak in the channel again.")
    if context.is_busy(tournament.seats[at]):
        text = _("Your games wait while you are at another table. {leave} leaves that table.")
        return text.format(leave=scene.command("leave"))
    if len(opponents) == 1:
        return _("You play {nick} next, as soon as you are both free.").format(nick=names)
    return _("Your next game starts as soon as you and one of these are free: {names}.").format(
        names=names
    )


def _still_to_come(tournament: Tournament) -> str:
    if tournament.is_time_up:
        return _("Its time is up.")
    if tournament.time_limit is not None:
        count = _minutes_left(tournament)
        text = ngettext("{count} minute to go.", "{count} minutes to go.", count)
    else:
        draw = Draw(tournament)
        count = len(tournament.under_way) + len(draw.due())
        text = ngettext("{count} game to go.", "{count} games to go.", count)
    return text.format(count=count)


def _minutes_left(tournament: Tournament) -> int:
    return ceil(((tournament.time_limit or 0) - tournament.elapsed) / 60)


def _standings(tournament: Tournament, rows: Sequence[Row]) -> str:
    scores = ", ".join(_scores(tournament, rows))
    out = ", ".join(_name(tournament, at) for at in tournament.field if at not in tournament.active)
    return sentences(
        _("Standings: {standings}.").format(standings=scores) if scores else None,
        _("Withdrawn: {names}.").format(names=out) if out else None,
    )


def last_standings(scores: Iterable[tuple[str, int]]) -> str:
    standings = _shortened([_score(*each) for each in scores])
    return _("The last one ended: {standings}.").format(standings=standings) if standings else ""


def _scores(tournament: Tournament, rows: Iterable[Row]) -> list[str]:
    return [_score(tournament.entrants[row.entrant].seat.person.name, row.points) for row in rows]


def _score(nick: str, total: int) -> str:
    # With no space between them, so that no line is cut there.
    return f"{_shown(nick)}({total})"


def _shortened(items: Sequence[str]) -> str:
    count = len(items)
    while size(", ".join(items[:count])) > _LIST_BYTES:
        count -= 1
    shown, rest = ", ".join(items[:count]), len(items) - count
    text = ngettext("{shown} and {count} other", "{shown} and {count} others", rest)
    return text.format(shown=shown, count=rest) if rest else shown


def _name(tournament: Tournament, at: int, alerts: bool = False) -> str:
    return _shown(tournament.entrants[at].seat.person.name, alerts)


def _shown(nick: str, alerts: bool = False) -> str:
    if not nick:
        return _("a forgotten player")
    return nick if alerts else unhighlighted(nick)
