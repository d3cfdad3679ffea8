"""Making the caller's seat, and storing what follows from their sitting down."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ...sessions.players.people import Person, Seat
from ...sessions.players.presence import Presence
from ..limnoria.i18n import _
from ..runtime import speaker
from .call import Call

# A person gets tips in so many games.
_LEARNING_GAMES = 2


def new_seat(call: Call, needs_login: bool = False) -> Seat:
    """Make the caller's seat. Nothing is stored: see `enrolling`."""
    who, network = call.who, call.network
    games = call.storage.history.games_played(network.name, record_key(call))
    is_tracked, now = bool(network.members.get(who.nick)), call.room.alarms.now()
    presence = Presence(who, is_tracked, is_found=True, confirmed_at=now)
    person = call.identities.person(who)
    return Seat(presence, person, None, needs_login, max(0, _LEARNING_GAMES - games))


def record_key(call: Call) -> str:
    """Return the key of the record that the caller has, or would inherit by sitting down."""
    key = _nicks_record(call)
    return key if key and call.records()[key] else call.identities.keys(call.who)[0]


@contextmanager
def enrolling(call: Call, guest: Person | None = None) -> Iterator[None]:
    """Store what the caller's sitting down changes, in one transaction with their seat."""
    person, old_key = call.identities.person(call.who), _nicks_record(call)
    is_inherited = old_key == record_key(call)
    with call.storage.transaction():
        for each in filter(None, (person, guest)):
            call.identities.keep(each)
        if old_key and person.key and is_inherited:
            call.storage.history.inherit(call.network.name, old_key, person.key)
        yield
    if member := call.network.members.get(call.who.nick):
        member.sat_as.add(call.who._replace(account=None))
    if old_key:
        text = _(
            "The nick {nick} has a rating that I cannot tell is yours. If it is, ask the bot's"
            " owner to merge it into your account."
        )
        if is_inherited:
            text = _("Your rating has moved to your account, without its hidden games.")
        speaker.whisper(call.room, call.who.nick, lambda _: text.format(nick=person.name), None)


def _nicks_record(call: Call) -> str | None:
    """Return the record of the caller's nick, if their login has none and no live game uses it."""
    keys, history = call.identities.keys(call.who), call.storage.history
    if history.find(call.network.name, keys[:1]) or not history.find(call.network.name, keys[-1:]):
        return None
    # A game against the computer moves no rating, and may have been waiting for a day.
    live = [each.seats for each in call.room.lobby.sessions.values() if each.is_live]
    rated = (seats for seats in live if not any(seat.level for seat in seats))
    is_in_use = any(seat.person.key == keys[-1] for seats in rated for seat in seats)
    return None if is_in_use else keys[-1]
