"""The command for tournaments, and its words."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from ...rules.errors import GameError
from ...rules.outcome import STOPPED
from ...sessions.events import Left, Opened
from ...sessions.options import AUTO, BRIEF
from ...sessions.players.names import is_fallback
from ...sessions.players.people import Seat
from ...sessions.tournament import events, phrases
from ...sessions.tournament.tournament import MOST_MINUTES, MOVE_TIMEOUT, Entrant, Tournament
from ...text import plain, quoted, sentences
from ...web.layout import tournament_path
from ..limnoria.i18n import _
from ..runtime.tournament_driver import TournamentContext
from .call import Call
from .lengths import take_length
from .may_start import options_for, require_allowed
from .own_seat import enrolling, new_seat
from .start_words import read_request
from .stopping import require_charge, stop_session


def tournament(call: Call) -> list[str] | None:
    """[<channel>] [open [<settings>] [<number> minutes] | join | begin | leave | finish | stop]

    Runs a tournament: everybody meets everybody once, or whoever is free plays for so many minutes.
    Its opener or an op begins it. After that, an op can finish it early or stop it with no winner.
    Alone, shows the standings and whom you play next.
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
    found, is_inside = call.lobby.tournament_in(channel), call.is_inside(channel)
    at = found and call.seat_in(found)
    if found and (is_inside or at is not None or not found.unlisted):
        return _VERBS[verb](call, found) or (None if call.channel else [_("Done.")])
    # The same answer for a secret channel, so that it does not tell of a tournament there.
    text = _("There is no tournament in {channel}. {open} opens one.")
    text = text.format(channel=channel, open=call.command("tournament open"))
    if _VERBS[verb] is _status:
        return [sentences(text, _last_result(call, channel) if is_inside else None)]
    raise GameError("{why}", why=text)


def _last_result(call: Call, channel: str) -> str | None:
    last = call.storage.history.tournaments.last_played_in(call.network.name, channel)
    if last is None:
        return None
    scores = [(last.seats[row.entrant].name or "", row.points) for row in last.rank()]
    stopped = _("It was stopped by {op}.") if last.stopped_by else _("It was stopped.")
    return sentences(
        phrases.last_standings(scores),
        stopped.format(op=last.stopped_by) if last.heading.ending == STOPPED else None,
        call.plugin.page_url(tournament_path(last.heading.number)) if last.heading.public else None,
    )


def _channel_and_words(call: Call) -> tuple[str, list[str]]:
    """Return the channel that is meant, and the other words.

    In private, an entrant need not name the channel.
    """
    names_channel = call.words and call.network.irc.isChannel(call.words[0])
    if call.channel is None and not names_channel:
        sessions = (ref.session for ref in call.lobby.entrants.find(call.who))
        own = [each for each in sessions if each.is_live and isinstance(each, Tournament)]
        if len(own) == 1:
            return own[0].channel, call.names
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
    entrants = () if call.is_relayed else (Entrant(new_seat(call)),)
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
    new = Tournament(*place, options, request.settings, minutes, entrants, opener)
    call.room.apply(new, Opened(), enrolling(call) if entrants else None)


def _take_minutes(words: list[str]) -> tuple[int | None, list[str]]:
    seconds, rest = take_length(words)
    if seconds is not None and (take_length(rest)[0] or not 60 <= seconds <= 60 * MOST_MINUTES):
        raise GameError(
            "Give one length, from 1 to {most} minutes, as in 30 minutes.", most=MOST_MINUTES
        )
    return seconds and seconds // 60, rest


def describe(call: Call, found: Tournament) -> str:
    return phrases.status(
        found, TournamentContext(call.room, found), call.scene, call.seat_in(found)
    )


def can_join(call: Call, found: Tournament) -> bool:
    return not (found.is_time_up or call.seat_in(found) in found.active)


def join(call: Call, found: Tournament) -> list[str] | None:
    at = call.seat_in(found)
    if at in found.active:
        return [_("{nick}: you are in the tournament already.").format(nick=call.who.nick)]
    require_allowed(call, found.channel)
    seat = new_seat(call)
    if at is None:
        at = _earlier_entry(call, found, seat)
    call.room.apply(found, events.Entered(seat, at), enrolling(call))
    return None


def _status(call: Call, found: Tournament) -> list[str]:
    return [describe(call, found)]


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


def _leave(call: Call, found: Tournament) -> None:
    at = call.seat_in(found)
    if at is None or at not in found.active:
        raise GameError(
            "You are not in the tournament. {join} enters you.",
            join=call.command("tournament join"),
        )
    call.room.apply(found, Left(at))


def _begin(call: Call, found: Tournament) -> None:
    if not found.has_begun:
        require_charge(call, found)
    require_allowed(call, found.channel)
    call.room.apply(found, events.Begun())


def _finish(call: Call, found: Tournament) -> None:
    require_charge(call, found)
    is_entrant = any(found.seats[at].who.may_be(call.who) for at in found.field)
    is_entrant |= call.seat_in(found) in found.field
    call.room.apply(found, events.Finished(call.who.nick, is_entrant))


_VERBS: dict[str, Callable[[Call, Tournament], list[str] | None]] = {
    **dict.fromkeys(("status", "standings"), _status),
    **dict.fromkeys(("begin", "start"), _begin),
    "join": join,
    "leave": _leave,
    "finish": _finish,
    "stop": stop_session,
}
