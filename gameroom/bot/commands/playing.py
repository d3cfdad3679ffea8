"""The commands of a game in progress."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any

from ...rules.errors import GameError
from ...store import StoreError
from ...tables.table import Seat
from ...text import plain, sentences
from .. import phrases
from ..i18n import _
from .call import Call

_LISTED_TABLES = 8


def play(call: Call) -> None:
    room, text = call.room, plain(" ".join(call.words))
    seat = _seat_in_play(call)
    if call.channel and room.game.is_secret(text):
        raise GameError("{why}", why=room.wording.keep_it_secret(call.scene))
    try:
        _play(call, seat, text)
    except StoreError as error:
        room.timekeeper.start_again(seat.table)
        raise GameError("Your move was not made. {why}", why=error.translated(_)) from None
    except GameError as error:
        # In private wherever the move was typed: the cause may tell what is in the hand.
        room.voice.refuse(None, call.who.nick, error.translated(_))
    if seat.is_away and seat.table.is_playing:
        text = _("Join the game's channel again soon, or you will lose your seat.")
        room.voice.say(None, call.who.nick, text, key=(seat, "rejoin"))


def hand(call: Call) -> None:
    room, seat = call.room, call.seat()
    table = seat.table

    def prompt(space: int) -> str | None:
        if not table.is_playing:
            return None
        view = table.position.view(seat.index)
        return room.wording.prompt(room.voice.private_scene(table), view, seat.index, space)

    room.voice.whisper(call.who.nick, prompt, key=(seat, "hand"))


def hint(call: Call) -> None:
    """takes no arguments

    Tells you in private which move the computer would make in your place, and why. It works only
    in a game against the computer.
    """
    room, seat = call.room, _seat_in_play(call)
    table, turn, index = seat.table, seat.table.turn, seat.index
    if not table.computer:
        raise GameError("Hints are only for games against the computer.")
    if seat not in table.awaited:
        raise GameError("It is the computer's move. Ask again on your turn.")
    if not seat.can_hear_secrets:
        raise GameError("Join the game's channel first.")
    if turn.hinting:
        return
    view = table.position.view(index)

    def deliver(advice: Future[Any]) -> None:
        turn.hinting = False
        if not seat.can_hear_secrets:
            return
        try:
            text = room.wording.hint(room.voice.private_scene(table), view, index, advice.result())
        except Exception as error:
            room.voice.refuse(None, seat.nick, phrases.fault(error))
        else:
            room.voice.whisper(
                seat.nick, lambda _: text if table.turn is turn else None, (seat, "hint")
            )

    turn.hinting = True
    room.house.thinker.submit(
        lambda keep_going: room.game.advise(view, index, room.house.rng, keep_going),
        lambda: table.turn is turn,
        deliver,
    )


def status(call: Call) -> list[str]:
    """takes no arguments

    Shows the scores in your game and whose move it is, or else the tables in the channel.
    """
    room = call.room
    seat = room.presence.seat_of(call.who)
    if seat:
        scene = room.voice.scene_in(call.channel, seat.table.names)
        return [phrases.status(scene, seat.table, room.wording)]
    if call.channel is None:
        return [call.not_seated().translated(_)]
    tables = room.lobby.live_in(call.channel)
    if not tables:
        text = _("There is no table here. Type {start} to open one.")
        return [text.format(start=call.command("start"))]
    entries = [phrases.listing(table, room.wording) for table in tables[:_LISTED_TABLES]]
    more = len(tables) - len(entries)
    return [sentences(*entries, _("And {count} more.").format(count=more) if more else None)]


def rules(call: Call) -> list[str]:
    topic = " ".join(call.words).lower() or None
    return call.room.wording.rules(call.scene, topic, call.option)


def _seat_in_play(call: Call) -> Seat:
    seat = call.seat()
    if seat.table.paused:
        raise GameError("{why}", why=phrases.paused())
    return seat


def _play(call: Call, seat: Seat, text: str) -> None:
    room, table, turn = call.room, seat.table, seat.table.turn
    is_change = seat not in table.awaited
    move = room.game.read_move(text, table.position.view(seat.index))
    room.referee.play(seat, move)
    if is_change and table.turn is turn:
        changed = room.wording.changed(move)
        room.voice.whisper(
            call.who.nick, lambda _: changed if table.turn is turn else None, key=(seat, "change")
        )
