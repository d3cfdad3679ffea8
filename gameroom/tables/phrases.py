"""The sentences about tables that every game shares."""

from __future__ import annotations

from collections.abc import Sequence

from ..i18n import _
from ..rules.outcome import Outcome
from ..text import Scene, bold, listed, sentences
from .game import AnyWording
from .table import Table

# In place of the nick of somebody who has been forgotten.
ERASED = "*"


def invitation(scene: Scene, table: Table, title: str, has_computer: bool) -> str:
    if table.guest is None and not has_computer:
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
        title=title,
        cpu=scene.command("join cpu"),
        **{name: scene.command(name) for name in ("join", "leave", "rematch")},
    )


def heading(table: Table, wording: AnyWording) -> str:
    return f"{wording.title(table.settings)}: {pairing(table)}."


def pairing(table: Table) -> str:
    first, second = (
        _("{name} ({level})").format(name=name, level=seat.level) if seat.level else name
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
    title = wording.title(table.settings)
    if table.is_open:
        # Translators: {who} is "alice against bob" or "alice is waiting for bob".
        return _("{title}: {who}.").format(title=title, who=occupants(table))
    position = wording.status(scene, table.position.view(None))
    return sentences(f"{title}.", position, paused() if table.is_paused else waiting_for(table))


def occupants(table: Table) -> str:
    if not table.is_open:
        return pairing(table)
    host = table.seats[0].nick
    if table.guest:
        return _("{host} is waiting for {guest}").format(host=host, guest=table.guest.nick)
    return _("{host} is waiting for an opponent").format(host=host)


def paused() -> str:
    return _("The game waits until I am back in its channel.")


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


def play_again(scene: Scene) -> str:
    return _("Type {rematch} to play again.").format(rematch=scene.command("rematch"))


def listing(table: Table, wording: AnyWording) -> str:
    scores = ", {}-{}".format(*table.position.scores) if table.is_playing else ""
    return _("Table {number}, {title}: {who}.").format(
        number=table.number, title=wording.title(table.settings), who=occupants(table) + scores
    )
