"""The commands of a game in progress."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any

from ...i18n import _
from ...rules.errors import GameError
from ...sessions import events
from ...sessions.table import phrases
from ...sessions.table.table import Place
from ...store.errors import StoreError
from ...text import move_text, sentences
from ..limnoria import faults
from ..runtime import speaker
from . import which_game
from .call import Call


def play(call: Call) -> None:
    """[<opponent>] <move>

    Makes a move. In private the move alone is enough. Name the opponent to choose among slow games.
    """
    if call.channel and call.lobby.party_in(call.channel) and not call.place():
        raise GameError("Picks are secret. To play: /msg {bot} 3", bot=call.network.nick)
    place, words = _game_in_play(call, is_move=True)
    room, text = call.room, move_text(words)
    if call.channel and call.game.is_secret(text):
        raise GameError("{why}", why=call.wording.keep_it_secret(call.scene))
    try:
        room.apply(place.table, events.Typed(place.at, text))
    except Exception as error:
        why = call.plugin.names.updated(faults.explain(error))
        if isinstance(error, StoreError) or not isinstance(error, GameError):
            room.report(place.table.id, events.Stalled())
            why = sentences(_("Your move was not made."), why)
        # In private wherever the move was typed: the cause may tell what is in the hand.
        call.replies.refuse(why, in_private=True)


def hand(call: Call) -> None:
    room, asked = call.room, which_game.own_game(call)[0]

    def prompt(space: int) -> str | None:
        table = room.lobby.get(asked.table.id)
        if not (table and table.is_playing):
            return None
        scene = room.scene(table, private=True)
        return call.wording.hand(scene, table.position.view(asked.at), asked.at, space)

    speaker.whisper(room, call.who.nick, prompt, key=(asked.table.id, asked.at, "hand"))


def hint(call: Call) -> None:
    """takes no arguments

    Tells you a good move in private, and why. It works only in a game against the computer.
    """
    room, place = call.room, _game_in_play(call)[0]
    table, at, view = place.table, place.at, place.view
    level = table.computer and table.computer.level
    if not level:
        raise GameError("Hints are only for games against the computer.")
    if table.daily:
        raise GameError("The daily deal has no hints.")
    if not place.is_awaited:
        raise GameError("It is the computer's move. Ask again on your turn.")

    def is_wanted() -> bool:
        present = room.lobby.in_same_turn(table)
        return bool(present and present.seats[at].presence.is_found)

    def deliver(advice: Future[Any]) -> None:
        nick = room.lobby.sessions[table.id].seats[at].nick
        try:
            text = room.wording.hint(room.scene(table, True), view, at, advice.result())
        except Exception as error:
            call.replies.refuse(faults.explain(error), in_private=True)
        else:
            speaker.whisper(room, nick, lambda _: text if is_wanted() else None, key)

    key = table.id, table.turn.number, "hint"
    room.plugin.thinker.submit(
        key,
        lambda going: room.game.advise(view, at, level, room.rng, going),
        is_wanted,
        deliver,
    )


def _game_in_play(call: Call, is_move: bool = False) -> tuple[Place, list[str]]:
    place, words = which_game.own_game(call, is_move)
    if place.table.is_paused:
        raise GameError("{why}", why=phrases.paused())
    return place, words
