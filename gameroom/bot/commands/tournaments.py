"""The command for tournaments, and its words."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Callable

from ...rules.errors import GameError
from ...sessions.events import Opened
from ...sessions.options import AUTO, BRIEF
from ...sessions.players.names import is_fallback
from ...sessions.players.people import Seat
from ...sessions.tournament import events, phrases
from ...sessions.tournament.tournament import MOST_MINUTES, MOVE_TIMEOUT, Entrant, Entry, Tournament
from ...text import plain, quoted, sentences
from ...web import tournament_path
from ..limnoria.i18n import _
from ..options import read_number
from ..runtime.tournament_driver import TournamentDriver
from .bans import require_unbanned
from .call import Call
from .opening import new_seat, options_for, require_allowed
from .start_words import read_request

_LENGTH = re.compile(r"(?i)(?<!\S)(?:for )?(\S*\d) ?(?:(m|mins?|minutes?)|h|hours?)(?!\S)")


def tournament(call: Call) -> list[str] | None:
    """[<channel>] [open [<settings>] [<number> minutes] | join | begin | leave | finish | stop]

    Runs a tournament: everybody meets everybody once, or whoever is free plays for so many minutes.
    Its opener or an op begins it, and can finish it early or stop it with no winner. Alone, shows
    the standings and whom you play next.
    """
    channel, words = _channel_and_words(call)
    verb = plain(words[0]).lower() if words else "status"
    if verb == "open":
        _open(call, channel, words[1:])
        return None if call.channel else [_("Done.")]
    if verb not in _VERBS or words[1:]:
        raise GameError(
            "I do not know {word} here. After {command} put open, join, begin, leave, finish or"
            " stop, or nothing for the standings. Only open takes more words.",
            word=quoted(words[verb in _VERBS]),
            command=call.command("tournament"),
        )
    if call.is_relayed and _VERBS[verb] is not _status:
        raise GameError(
            "Another plugin can only open a tournament or show it. Type {command} yourself.",
            command=call.command(f"tournament {verb}"),
        )
    entries, found = _own_entries(call), call.room.lobby.tournament_in(channel)
    at = next((entry.at for entry in entries if entry.tournament is found), None)
    is_inside = call.channel or call.network.members.get(call.who.nick, channel)
    if found and (is_inside or at is not None or not found.unlisted):
        return _VERBS[verb](call, found, at) or (None if call.channel else [_("Done.")])
    # The same answer for a secret channel, so that it does not tell of a tournament there.
    text = _("There is no tournament in {channel}. {open} opens one.")
    text = text.format(channel=channel, open=call.command("tournament open"))
    if _VERBS[verb] is _status:
        return [sentences(text, _last_result(call, channel) if is_inside else None)]
    raise GameError("{why}", why=text)


def _own_entries(call: Call) -> list[Entry]:
    return [] if call.is_relayed else call.lobby.entrants.find(call.who)


def _last_result(call: Call, channel: str) -> str | None:
    last = call.storage.history.tournaments.last_played_in(call.network.name, channel)
    if last is None:
        return None
    scores = [(last.seats[row.entrant].name or "", row.points) for row in last.rank()]
    return sentences(
        phrases.last_standings(scores),
        call.plugin.page_url(tournament_path(last.heading.number)) if last.heading.public else None,
    )


def _channel_and_words(call: Call) -> tuple[str, list[str]]:
    """Return the channel that is meant, and the other words.

    In private, an entrant need not name the channel.
    """
    names_channel = call.words and call.network.irc.isChannel(call.words[0])
    if call.channel is None and not names_channel:
        entries = [each for each in _own_entries(call) if each.tournament.is_live]
        if len(entries) == 1:
            return entries[0].tournament.channel, call.names
    channel, words = call.channel_and_words(
        "tournament #channel [open|join|begin|leave|finish|stop]"
    )
    call.require_here_or_private(channel)
    return call.channel or channel, call.names[len(call.words) - len(words) :]


def _open(call: Call, channel: str, words: list[str]) -> None:
    if call.is_relayed and not call.channel:
        raise GameError(
            "Another plugin can open a tournament only from its channel. Set that up there."
        )
    entrants = () if call.is_relayed else (Entrant(new_seat(call, channel)),)
    require_allowed(call, channel)
    if call.room.lobby.tournament_in(channel):
        raise GameError(
            "{channel} has a tournament already. Type {join} to play in it.",
            channel=channel,
            join=call.command("tournament join"),
        )
    minutes, words = _take_minutes(words)
    request = read_request(call, words, channel)
    if request.guest or request.wants_computer or request.slow or request.best_of > 1:
        raise GameError(
            "A tournament is single live games between all who join it. Leave out the opponent,"
            " slow and best of, as in {example}",
            example=call.command("tournament open 30 minutes"),
        )
    options = options_for(call, channel)
    move_timeout = options.move_timeout or MOVE_TIMEOUT
    # A channel could not follow all of a tournament's games.
    commentary = AUTO if options.commentary == AUTO else BRIEF
    options = replace(
        options, commentary=commentary, unrated=request.unrated, move_timeout=move_timeout
    )
    place = call.storage.history.tournaments.next_number(), call.network.name, channel
    opener = 0 if entrants else None
    call.room.apply(
        Tournament(*place, options, request.settings, minutes, entrants, opener), Opened()
    )


def _take_minutes(words: list[str]) -> tuple[int | None, list[str]]:
    text = " ".join(words)
    lengths = [
        (read_number(number) or 0) * (1 if in_minutes else 60)
        for number, in_minutes in _LENGTH.findall(text)
    ]
    if len(lengths) > 1 or not all(1 <= each <= MOST_MINUTES for each in lengths):
        raise GameError(
            "Give one length, from 1 to {most} minutes, as in 30 minutes.", most=MOST_MINUTES
        )
    return lengths[0] if lengths else None, _LENGTH.sub("", text).split()


def _status(call: Call, found: Tournament, at: int | None) -> list[str]:
    return phrases.status(found, TournamentDriver(call.room), call.scene, at)


def _join(call: Call, found: Tournament, at: int | None) -> list[str] | None:
    if at in found.active:
        return [_("{nick}: you are in the tournament already.").format(nick=call.who.nick)]
    require_allowed(call, found.channel)
    seat = new_seat(call, found.channel)
    if at is None:
        at = _earlier_entry(call, found, seat)
    call.room.apply(found, events.Entered(seat, at))
    return None


def _earlier_entry(call: Call, found: Tournament, new: Seat) -> int | None:
    """Find a bot user's entry from another address. A nick alone gets nobody another's."""
    person = new.person
    for at, seat in enumerate(found.seats):
        if seat.person.key == person.key and person.is_verified:
            return at
    for at in found.field:
        seat = found.seats[at]
        if at in found.active and seat.who.may_be(new.who) and is_fallback(new.nick, seat.nick):
            raise GameError(
                "{nick} is in the tournament from your address. If that is your old connection, you"
                " get its place when the server drops it. If not, join under a different nick.",
                nick=seat.nick,
            )
        if seat.person.key == person.key or call.network.same(seat.nick, call.who.nick):
            raise GameError(
                "Somebody from another address is in the tournament under that nick. Join under a"
                " different one."
            )
    return None


def _leave(call: Call, found: Tournament, at: int | None) -> None:
    if at is None or at not in found.active:
        raise GameError(
            "You are not in the tournament. {join} enters you.",
            join=call.command("tournament join"),
        )
    call.room.apply(found, events.Left(at))


def _begin(call: Call, found: Tournament, at: int | None) -> None:
    _require_charge(call, found, at)
    require_allowed(call, found.channel)
    call.room.apply(found, events.Begun())


def _finish(call: Call, found: Tournament, at: int | None) -> None:
    _require_charge(call, found, at)
    call.room.apply(found, events.Finished(call.who.nick))


def _stop(call: Call, found: Tournament, at: int | None) -> None:
    _require_charge(call, found, at)
    call.room.apply(found, events.Stopped(call.who.nick))


def _require_charge(call: Call, found: Tournament, at: int | None) -> None:
    if not found.opener_nick:
        call.require_op(found.channel)
    elif at != found.opener and not call.is_op(found.channel):
        raise GameError(
            "That is for {nick}, who opened the tournament, or for an op.", nick=found.opener_nick
        )
    elif not call.is_op(found.channel):
        require_unbanned(call, found.channel)


_VERBS: dict[str, Callable[[Call, Tournament, int | None], list[str] | None]] = {
    **dict.fromkeys(("status", "standings"), _status),
    **dict.fromkeys(("begin", "start"), _begin),
    "join": _join,
    "leave": _leave,
    "finish": _finish,
    "stop": _stop,
}
