"""The sentences about tables that every game shares."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ...i18n import _
from ...rules.outcome import Outcome
from ...text import Scene, bold, duration, listed, roughly, sentences, unhighlighted
from ..game import AnyWording
from .table import Place, Table


def invitation(scene: Scene, table: Table, wording: AnyWording, has_computer: bool) -> str:
    if table.guest is None and not (has_computer and table.needs_presence):
        text = _("{host} opens table {number}: {title}. Type {join} to play.")
    elif table.guest is None:
        text = _(
            "{host} opens table {number}: {title}. Type {join} to play; {host} can type {cpu}."
        )
    elif table.guest_first is None:
        text = _("{guest}: {host} challenges you to {title}. {join} accepts, {leave} declines.")
    else:
        text = _("{guest}: {host} wants a rematch of {title}. {rematch} accepts, {leave} declines.")
    return text.format(
        host=table.seats[0].nick,
        guest=table.guest and table.guest.nick,
        number=table.number,
        title=title(table, wording),
        cpu=scene.command("join cpu"),
        join=scene.command(f"join {table.number}" if table.is_slow else "join"),
        **{name: scene.command(name) for name in ("leave", "rematch")},
    )


def call(scene: Scene, table: Table, wording: AnyWording) -> str:
    return _("{host} is looking for a game of {title}. Type {join} to play.").format(
        host=unhighlighted(table.seats[0].nick),
        title=title(table, wording),
        join=scene.command(f"join {table.number}"),
    )


def title(table: Table, wording: AnyWording) -> str:
    options, notes = table.options, []
    if options.best_of > 1:
        notes.append(_("best of {games}").format(games=options.best_of))
    if options.slow:
        notes.append(_("slow: {time} a move").format(time=duration(options.move_timeout)))
    if table.daily:
        notes.append(_("the daily deal: one try, no hints"))
    elif options.unrated:
        notes.append(_("unrated"))
    return sentences(wording.title(table.settings), f"({', '.join(notes)})" if notes else None)


def heading(table: Table, wording: AnyWording) -> str:
    number = _("Game {number}.").format(number=table.series.played + 1)
    shared = _("It is unrated, because both players have the same user@host.")
    return sentences(
        _("{title}: {who}.").format(title=title(table, wording), who=pairing(table)),
        number if table.options.best_of > 1 else None,
        None if table.is_rated or table.options.unrated else shared,
        _("Look in on me at least that often: the clock runs while you are away.")
        if table.is_slow
        else None,
    )


def pairing(table: Table, show: Callable[[str], str] = str) -> str:
    first, second = (
        _("{name} ({level})").format(name=name, level=seat.level) if seat.level else show(name)
        for name, seat in zip(table.names, table.seats)
    )
    return _("{first} against {second}").format(first=first, second=second)


def waiting_for(table: Table) -> str:
    names = [
        _("{name} (away)").format(name=seat.nick) if seat.is_away else seat.nick
        for seat in table.awaited
    ]
    return _("Waiting for {names}.").format(names=listed(names)) if names else _("I am thinking.")


def status(scene: Scene, table: Table, wording: AnyWording) -> str:
    if not table.is_playing:
        # Translators: {who} is "alice against bob" or "alice is waiting for bob".
        return _("{title}: {who}.").format(title=title(table, wording), who=occupants(table))
    series = None
    if table.series.played:
        series = games_won(table, table.series.wins)
    position = wording.status(scene, table.position.view(None))
    waiting = paused() if table.is_paused else waiting_for(table)
    return sentences(f"{title(table, wording)}.", series, position, waiting)


def games_won(table: Table, wins: tuple[int, int]) -> str:
    return _("Games won: {first} {first_wins}, {second} {second_wins}.").format(
        first=table.names[0], first_wins=wins[0], second=table.names[1], second_wins=wins[1]
    )


def occupants(table: Table, show: Callable[[str], str] = str) -> str:
    if not table.is_open:
        return pairing(table, show)
    host = show(table.seats[0].nick)
    if table.guest:
        return _("{host} is waiting for {guest}").format(host=host, guest=show(table.guest.nick))
    return _("{host} is waiting for an opponent").format(host=host)


def paused() -> str:
    return _("The game waits until I am back in its channel.")


def send_again() -> str:
    return _("The server may have dropped messages to me. If you had moved, send it again.")


def verdict(scene: Scene, outcome: Outcome) -> str:
    if not outcome.has_result:
        return _("The game is over, with no result.")
    if outcome.winner is None:
        result = _("It's a tie!")
    else:
        result = _("{name} wins!").format(name=scene.names[outcome.winner])
    return sentences(_("The game is over."), bold(scene, result))


def ratings(scene: Scene, changes: Sequence[tuple[float, float]]) -> str:
    if not changes:
        return ""
    first, second = (
        f"{name} {round(after)} ({round(after) - round(before):+})"
        for name, (before, after) in zip(scene.names, changes)
    )
    return _("Ratings: {first}, {second}.").format(first=first, second=second)


def play_again(scene: Scene, table: Table, levels: Sequence[str], next_level: str | None) -> str:
    level = table.computer and table.computer.level
    if not (level and next_level):
        text = _("Type {rematch} to play again.")
    elif levels.index(next_level) > levels.index(level):
        text = _("You go up to level {number} of {count}, {level}: type {rematch}.")
    elif levels.index(next_level) < levels.index(level):
        text = _("Next comes an easier one, {level}, level {number} of {count}: type {rematch}.")
    elif level == levels[-1]:
        text = _("{level} is the top level. Type {rematch} to play again.")
    else:
        text = _(
            "To go up a level, win against the {level} computer. Type {rematch} to play again."
        )
    number = levels.index(next_level) + 1 if next_level else 0
    rematch = scene.command("rematch")
    return text.format(rematch=rematch, level=next_level, number=number, count=len(levels))


def listing(table: Table, wording: AnyWording) -> str:
    scores = ", {}-{}".format(*table.position.scores) if table.is_playing else ""
    return _("Table {number}, {title}: {who}.").format(
        number=table.number,
        title=title(table, wording),
        who=occupants(table, unhighlighted) + scores,
    )


def which_game(place: Place) -> str:
    """Name the game at the start of a private line, if its player may have several."""
    if not place.table.is_slow or not place.table.state:
        return ""
    return _("Slow game with {opponent}:").format(opponent=place.opponent.nick)


def time_to_move(scene: Scene, place: Place, seconds: float) -> str:
    """Say how long is left, if the player has to mind the clock."""
    if place.is_awaited and place.table.is_slow:
        command = scene.command(f"play {place.opponent.nick} ") + _("<move>")
        return _("{time} left: {play}").format(time=roughly(seconds), play=command)
    if place.is_awaited and place.table.turn.warned:
        return _("{time} left to move.").format(time=roughly(seconds))
    return ""
