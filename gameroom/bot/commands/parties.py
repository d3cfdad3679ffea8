"""The command for a party: opening one, picking in it, and stopping it."""

from __future__ import annotations

from ...rules.errors import GameError
from ...sessions.events import Opened
from ...sessions.party import phrases
from ...sessions.party.machine import Picked
from ...sessions.party.party import FEWEST_ROUNDS, MOST_ROUNDS, USUAL_ROUNDS, Party, Partygoer
from ...sessions.players.presence import Who
from ...text import move_text, plain, sentences
from ..limnoria.i18n import _
from ..options import read_number
from ..runtime.bans import is_banned
from ..runtime.room import Room
from .call import Call
from .may_start import options_for, require_allowed, require_unbanned
from .own_seat import new_seat
from .stopping import stop_session
from .which_game import ambiguous


def party(call: Call) -> list[str] | None:
    """[<channel>] [<rounds> | <pick> | stop]

    In a channel, opens a party of 3 to 20 rounds in which everybody there can play. In private,
    makes your pick, for which the number alone is usually enough. Its opener or an op can stop it.
    """
    words = [plain(word).lower() for word in call.words]
    named = call.channel
    if words and call.network.irc.isChannel(words[0]):
        named, words = call.words[0], words[1:]
    call.require_here_or_private(named)
    if call.is_relayed and (words == ["stop"] or not call.channel):
        raise GameError("Type this command yourself, on a line of its own.")
    found = call.room.lobby.party_in(call.channel) if call.channel else _own_party(call, named)
    if words == ["stop"]:
        if not (found and found.is_live):
            raise GameError("There is no party to stop.")
        stop_session(call, found)
        return None if call.channel else [_("Done.")]
    if found is None:
        _open(call, words)
    elif not words:
        return [describe(call, found)]
    elif call.channel:
        raise GameError(
            "A party is on already, and its picks are secret. To play: /msg {bot} 3",
            bot=call.network.nick,
        )
    else:
        _pick(call, found, move_text(words))
    return None


def describe(call: Call, found: Party) -> str:
    return phrases.status(found, call.scene)


def can_join(call: Call, found: Party) -> bool:
    at = call.seat_in(found)
    return at is None or not found.is_in_play(at)


def join(call: Call, found: Party) -> list[str]:
    """Say how to play: a pick is all that it takes."""
    assert call.game.party
    require_unbanned(call, found.channel)
    how = describe(call, found)
    if call.room.is_busy(call.who):
        text = _("A bare number goes to your table. To pick in the party: /msg {bot} {party}")
        how = text.format(bot=call.network.nick, party=call.room.scene_in(None).command("party 3"))
    return [sentences(call.game.party.explain(), how)]


def parties_of(room: Room, who: Who) -> list[Party]:
    """List the parties that a person's number can be for: those they play in, or else could."""
    members = room.network.members
    parties = [each for each in room.lobby.parties.values() if members.get(who.nick, each.channel)]
    seats = ((each, room.lobby.seat_in(each, who)) for each in parties)
    own = [each for each, at in seats if at is not None and not each.players[at].has_left]
    live = [each for each in parties if each.is_live and not is_banned(room, each.channel, who)]
    return [each for each in own if each.is_live] or live or own[-1:]


def _own_party(call: Call, channel: str | None) -> Party:
    parties = parties_of(call.room, call.who)
    if channel:
        found = call.room.lobby.party_in(channel)
        parties = [found] if found and call.network.members.get(call.who.nick, channel) else []
    if not parties:
        raise GameError(
            "You are in no channel that has a party for you. {party} in a channel opens one.",
            party=call.command("party"),
        )
    if len(parties) > 1:
        raise ambiguous((call.command(f"party {each.channel}") for each in parties), is_move=True)
    return parties[0]


def _open(call: Call, words: list[str]) -> None:
    assert call.channel
    require_allowed(call, call.channel)
    text = " ".join(word for word in words if word not in ("round", "rounds"))
    rounds = read_number(text) if text else USUAL_ROUNDS
    if rounds is None or not FEWEST_ROUNDS <= rounds <= MOST_ROUNDS:
        raise GameError(
            "A party has {fewest} to {most} rounds, as in {example}",
            fewest=FEWEST_ROUNDS,
            most=MOST_ROUNDS,
            example=call.command("party 10"),
        )
    players = () if call.is_relayed else (Partygoer(new_seat(call), is_opener=True),)
    new = Party(call.network.name, call.channel, options_for(call, call.channel), rounds, players)
    call.room.apply(new, Opened())


def _pick(call: Call, found: Party, text: str) -> None:
    assert call.game.party
    at = call.seat_in(found)
    if at is None or found.players[at].has_left:
        require_unbanned(call, found.channel)
    pick = call.game.party.read_pick(text)
    call.room.apply(found, Picked(new_seat(call) if at is None else at, pick))
