"""Who hears a table's lines."""

from __future__ import annotations

from .change import Change, Context
from .clocks import RETRY_SECONDS
from .effects import Prompt, Say
from .events import Event, LastLineSent, Told
from .people import Seat
from .table import Place

# How long a person's move waits to share its line with the computer's reply.
DEFER_SECONDS = 2.5


def announce(
    change: Change, text: str, topic: str | None = None, then: Event | None = None
) -> None:
    """For everybody at the table and around it."""
    table = change.table
    if topic is None:
        announce_deferred(change)
    to = table.index(table.people[0]) if table.is_private else None
    change.effects.append(Say(to, text, topic, then))


def ask_aloud(change: Change, text: str, seats: list[Seat], topic: str | None = None) -> None:
    """Announce a line that tells these people of their turn."""
    for seat in seats:
        seat.told = False
    told = Told(tuple(map(change.table.index, seats)), change.table.turn.number)
    announce(change, text, topic, told if seats else None)


def announce_end(change: Change, text: str) -> None:
    table = change.table
    if table.is_paused:
        change.effects += [Say(table.index(seat), text) for seat in table.people]
    if table.last_line or not table.is_paused:
        announce(change, text, then=LastLineSent() if table.last_line else None)


def defer(change: Change, text: str) -> None:
    if not change.table.deferred:
        change.table.deferred_until = change.now + DEFER_SECONDS
    change.table.deferred += (text,)


def announce_deferred(change: Change) -> None:
    lines, change.table.deferred = change.table.deferred, ()
    for text in lines:
        announce(change, text)


def whisper(change: Change, seat: Seat, text: str, topic: str) -> None:
    change.effects.append(Say(change.table.index(seat), text, topic))


def send_prompt(change: Change, seat: Seat) -> None:
    seat.told = False
    change.effects.append(Prompt(change.table.index(seat)))
    if seat in change.table.awaited:
        change.table.turn.retry_at = change.now + RETRY_SECONDS


def prompt(place: Place, context: Context, space: int, is_trusted: bool) -> str:
    """What to tell a player in private now; with secrets only if the nick is still theirs."""
    scene = context.scene(place.table, private=True)
    if is_trusted:
        return context.wording.prompt(scene, place.view, place.at, space)
    return context.wording.blind_prompt(scene)
