"""Which of a person's games, or of a channel's tables, a command means. In doubt it asks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...i18n import _
from ...rules.errors import GameError
from ...sessions.players.names import same_channel
from ...sessions.players.people import Seat
from ...sessions.session import Session
from ...sessions.table.table import Place, Table
from ...text import bare_name
from ..options import read_number
from .call import Call

# For this long after a game, a move or a command may still have been meant for that game.
_LATE_SECONDS = 60
SLOW = "slow"


def named_game(call: Call, words: list[str]) -> tuple[Place | None, list[str]]:
    """Return the caller's game against whoever the first word names, and the words left."""
    places, live = call.slow_places(), call.place()
    if len(words) > 1 and words[0].lower() == SLOW:
        named = _against(call, places, words[1])
        if named:
            return _only(named, words[1]), words[2:]
    named = _against(call, [live, *places] if live else places, words[0]) if words else []
    return (_only(named, words[0]), words[1:]) if named else (None, words)


def usual_game(call: Call, is_move: bool = False) -> Place | None:
    """Return the live game, or else the one slow game that can be meant."""
    live, places = call.place(), call.slow_places()
    playing = [place for place in places if place.table.is_playing]
    awaiting = [place for place in playing if place.is_awaited] if is_move else []
    if live and awaiting and not call.room.is_busy(call.who):
        # Their game against the computer is idle, and may have been forgotten.
        raise ask_which(call, [live, *awaiting])
    if (live and not (is_move and playing and live.table.is_open)) or not places:
        return live
    candidates = awaiting or (playing if is_move else None) or places
    if len(candidates) > 1 or _may_be_late(call, candidates[0], places, is_move):
        raise ask_which(call, candidates)
    return candidates[0]


def own_game(call: Call, is_move: bool = False) -> tuple[Place, list[str]]:
    """Return a game in progress, and the words that do not name it."""
    # Only somebody with slow games names an opponent, and a single word is always the move.
    may_name = call.slow_places() and len(call.words) > is_move
    place, words = named_game(call, call.words) if may_name else (None, call.words)
    if may_name and not (place or is_move):
        raise ask_which(call, call.slow_places())
    place = place or usual_game(call, is_move)
    is_parked = call.lobby.parked_players.find(call.who)
    if place is None and not is_parked and (last := call.room.lobby.last_place(call.who)):
        if last.table.tournament in call.room.lobby.tournaments:
            raise GameError(
                "Your game has ended. {status} shows what comes next.",
                status=call.command("tournament"),
            )
        if last.table.daily:
            raise GameError("Your game has ended.")
        raise GameError(
            "Your game has ended. Type {rematch} to play again.", rematch=call.command("rematch")
        )
    if place is None:
        raise call.not_seated()
    if place.table.is_open:
        raise GameError("Your game has not begun: the table is waiting for an opponent.")
    if not place.table.is_playing:
        raise GameError("Your next game begins in a moment. I will tell you when to move.")
    return place, words


def ask_which(call: Call, places: list[Place]) -> GameError:
    commands = (call.command(f"{call.name} {game_name(call, each)}") for each in places)
    return ambiguous(commands, is_move=call.name == "play")


def ambiguous(commands: Iterable[str], is_move: bool) -> GameError:
    """Refuse a line that fits several games, and give the command for each."""
    ending = " " + _("<move>") if is_move else ""
    return GameError(
        "I cannot tell which game that is for, so nothing has changed. Name it: {commands}",
        commands=", ".join(each + ending for each in commands),
    )


def game_name(call: Call, place: Place) -> str:
    """Return what `named_game` takes for a slow game, or for an open table its number."""
    if len(place.table.seats) == 1:
        return str(place.table.number)
    live = call.room.lobby.players.find(call.who)
    nick = place.opponent.nick
    return f"{SLOW} {nick}" if place.table.is_slow and _against(call, live, nick) else nick


def named_session(call: Call, sessions: Sequence[Session], words: list[str]) -> Session:
    """Find a session by its name, or a table by the nick of somebody at it."""
    word = " ".join(words).lstrip("#")
    number = read_number(word)
    name = word.lower() if number is None else str(number)
    named = [each for each in sessions if each.name == name]
    if len(named) == 1:
        return named[0]
    for each in sessions:
        people = each.people if isinstance(each, Table) else []
        if any(call.network.same(word, seat.nick) for seat in people):
            return each
    if not sessions:
        raise GameError("There is no table here. {start} opens one.", start=call.command("start"))
    is_one_channel = all(same_channel(each.channel, sessions[0].channel) for each in sessions)
    labels = (_label(each, is_one_channel) for each in (named or sessions)[:20])
    raise GameError("Name one of these: {names}.", names=", ".join(labels))


def _label(session: Session, is_one_channel: bool) -> str:
    if session.channel is None:
        return next(seat.nick for seat in session.seats if not seat.level)
    return session.name if is_one_channel else f"{session.channel} {session.name}"


def _against(call: Call, places: list[Place], word: str) -> list[Place]:
    name = bare_name(word)

    def is_named(place: Place) -> bool:
        if len(place.table.seats) == 1:
            return call.name != "play" and name == str(place.table.number)
        return any(call.network.same(name, each) for each in _names(place.opponent))

    return list(filter(is_named, places))


def _names(seat: Seat) -> tuple[str, ...]:
    """List the names that a seat answers to.

    Two opponents may have had the same nick, but never the same key.
    """
    return seat.nick, seat.person.key or "", (seat.person.key or "").partition(":")[2]


def _only(places: list[Place], word: str) -> Place:
    if len(places) == 1:
        return places[0]
    if places[0].table.is_slow:
        names = ", ".join(place.opponent.person.key or "" for place in places)
        raise GameError("That fits more than one opponent. Name one of: {names}.", names=names)
    raise GameError(
        "You have two games with {nick}, so nothing has changed. Leave the name out for the live"
        " one, and write {name} for the other.",
        nick=places[0].opponent.nick,
        name=f"{SLOW} {bare_name(word)}",
    )


def _may_be_late(call: Call, candidate: Place, places: list[Place], is_move: bool) -> bool:
    since = call.room.alarms.now() - _LATE_SECONDS
    last = call.room.lobby.last_place(call.who)
    if last and last.table.ended_at > since:
        return True
    others = (place.seat for place in places if place.table != candidate.table)
    return is_move and any((seat.moved_at or since) > since for seat in others)
