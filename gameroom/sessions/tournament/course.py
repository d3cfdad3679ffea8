"""Opens a tournament, starts its games, collects their results, and ends it."""

from __future__ import annotations

import uuid

from ...i18n import _
from ...rules.errors import GameError
from ...rules.outcome import LEFT, PLAYED, STOPPED, TIMEOUT
from ...text import duration, sentences
from .. import events as table_events
from ..effects import CallSubscribers, Priority, Say
from ..table.clocks import HOLD_LIMIT
from . import entries, events, phrases
from .change import Brief, Change, OpenTable
from .draw import Draw
from .tournament import Pairing

# The standings are given when everybody has had about one more game, but no more often than this.
REPORT_SECONDS = 120


def opened(change: Change, event: table_events.Opened) -> None:
    change.announce(phrases.invitation(change.tournament, change.context))
    join = change.context.scene.command("tournament join")
    call = _("A tournament is open: {join}").format(join=join)
    change.effects.append(CallSubscribers(call, change.tournament.opener_nick))


def begun(change: Change, event: events.Begun) -> None:
    tournament = change.tournament
    if tournament.has_begun:
        raise GameError("The tournament has begun already.")
    if len(tournament.active) < 2:
        join = change.context.scene.command("tournament join")
        raise GameError("A tournament needs two players. Others can type {join}", join=join)
    tournament.has_begun, tournament.elapsed, tournament.reported = True, 0.0, (change.now, 0)
    change.announce(phrases.beginning(tournament, change.context))
    change.effects += (Brief(at) for at in tournament.active if not _is_free(change, at))


def finished(change: Change, event: events.Finished) -> None:
    if not change.tournament.has_begun:
        stop = change.context.scene.command("tournament stop")
        raise GameError("The tournament has not begun. {stop} calls it off.", stop=stop)
    if change.tournament.is_time_up:
        raise GameError("The tournament's time is up, and its last games are being played.")
    text = _("{nick} finishes the tournament.")
    if event.is_entrant:
        change.tournament.has_title = False
        text = _("{nick} finishes the tournament, and has played in it, so it has no winner.")
    change.announce(text.format(nick=event.nick))
    _start_no_more(change, _("The games under way are its last."))


def _start_no_more(change: Change, announcement: str) -> None:
    change.tournament.is_time_up = True
    for game in change.tournament.under_way:
        change.call_off(game)
    if change.tournament.under_way:
        change.announce(announcement)


def stopped(change: Change, event: table_events.Stopped) -> None:
    """End it with no winner. Its games go on, or an op could escape losing one."""
    change.tournament.stopped_by = event.by
    for game in change.tournament.under_way:
        change.call_off(game)
    _end(change, STOPPED, _("{nick} stops the tournament.").format(nick=event.by.name))


def abandoned(change: Change, event: table_events.Abandoned) -> None:
    change.tournament.ending = change.tournament.ending or STOPPED
    change.tournament.last_line = None


def collect_results(change: Change) -> None:
    """Look up how the games under way have ended. Asking the store means that no crash can
    lose a result or count it twice."""
    for game in change.tournament.under_way:
        if result := change.context.result(game):
            _game_over(change, game, result)


def _game_over(change: Change, game: Pairing, ended: Pairing) -> None:
    tournament, outcome = change.tournament, ended.outcome
    tournament.pairings = tuple(
        ended if each is game else each for each in tournament.pairings if outcome or each != game
    )
    if outcome is None:
        return
    for seat_index, at in enumerate(game.players):
        entrant = tournament.entrants[at]
        entrant.seat, entrant.owes, entrant.free_since = entrant.seat.for_next_table(), None, None
        change.effects.append(Brief(at))
        # If both left, the network may have split: their own absence decides.
        has_left = outcome.reason == LEFT and outcome.winner == 1 - seat_index
        if has_left or (outcome.reason == TIMEOUT and outcome.winner != seat_index):
            why = _("{nick} is withdrawn from the tournament.")
            entries.withdraw(change, at, why.format(nick=entrant.seat.nick))


def go_on(change: Change) -> None:
    """Start games, or end the tournament. It follows every event, so that no handler has to."""
    tournament = change.tournament
    entries.award_walkovers(change)
    _check_time(change)
    if not tournament.is_live:
        return
    if tournament.is_deserted or not change.channel_hears:
        _hold(change)
        return
    if tournament.held_since is not None:
        entries.wait_anew(change)
    tournament.held_since, tournament.mute_notice_sent = None, False
    if not tournament.has_begun:
        return
    _pair(change)
    if tournament.under_way:
        tournament.idle_since = None
        _report(change)
    elif not Draw(tournament).due():
        is_too_small = len(tournament.active) < 2 and not tournament.is_time_up
        _end(change, PLAYED, _("Fewer than two players are left.") if is_too_small else "")
    elif tournament.idle_since is None:
        tournament.idle_since = change.now
    elif change.now >= tournament.idle_since + HOLD_LIMIT:
        _give_up_waiting(change)


def _check_time(change: Change) -> None:
    tournament = change.tournament
    if tournament.time_limit is None or tournament.elapsed < tournament.time_limit:
        return
    if tournament.has_begun:
        _start_no_more(change, _("The tournament's time is up. The games under way are its last."))
    elif tournament.opener is not None:
        why = _("The tournament was not begun within {time}, so it is off.")
        _end(change, STOPPED, why.format(time=duration(tournament.time_limit)))
    elif len(tournament.active) < 2:
        _end(change, STOPPED, _("The tournament has fewer than two players, so it is off."))
    else:
        begun(change, events.Begun())


def _hold(change: Change) -> None:
    """Wait, with the clock stopped, while the bot cannot speak or everybody has vanished."""
    tournament = change.tournament
    tournament.idle_since = None
    if tournament.held_since is None:
        tournament.held_since = change.now
    if tournament.has_begun and not (tournament.under_way or Draw(tournament).due()):
        _end(change, PLAYED, "")
    elif change.now >= tournament.held_since + HOLD_LIMIT:
        why = _("For {time} I could not speak in {channel}, so the tournament is stopped.")
        if change.channel_hears:
            why = _("For {time} no player has been in {channel}, so the tournament is stopped.")
        _end(change, STOPPED, why.format(time=duration(HOLD_LIMIT), channel=tournament.channel))
    elif tournament.has_begun and not (
        tournament.is_paused or tournament.mute_notice_sent or change.channel_hears
    ):
        tournament.mute_notice_sent = True
        text = _("I cannot speak in {channel} at the moment, so its tournament starts no new game.")
        for at in tournament.active:
            change.tell(at, text.format(channel=tournament.channel))


def _pair(change: Change) -> None:
    tournament, free_since = change.tournament, {}
    playing = {player for game in tournament.under_way for player in game.players}
    soon_free = set(playing)
    for at, entrant in enumerate(tournament.entrants):
        if at in playing:
            continue
        since, entrant.free_since = entrant.free_since, None
        if entrant.is_withdrawn or not _is_free(change, at):
            continue
        if change.context.awaits_last_line(entrant.seat):
            soon_free.add(at)
        else:
            entrant.free_since = free_since[at] = change.now if since is None else since
    for players in Draw(tournament).games_for(free_since, soon_free, change.now):
        pairing = Pairing(uuid.uuid4().hex, players)
        tournament.pairings += (pairing,)
        change.effects.append(OpenTable(pairing))


def _is_free(change: Change, at: int) -> bool:
    seat = change.tournament.entrants[at].seat
    return seat.presence.is_found and not change.context.is_busy(seat)


def _give_up_waiting(change: Change) -> None:
    tournament = change.tournament
    awaited = sorted({at for pair in Draw(tournament).due() for at in pair})
    for at in awaited:
        if not _is_free(change, at):
            why = _("{nick} has not been free to play for {time}, and is withdrawn.")
            nick = tournament.entrants[at].seat.nick
            entries.withdraw(change, at, why.format(nick=nick, time=duration(HOLD_LIMIT)))
    tournament.idle_since = None
    go_on(change)


def _report(change: Change) -> None:
    tournament = change.tournament
    (then, games_then), games = tournament.reported, len(tournament.pairings)
    games -= len(tournament.under_way)
    has_news = games - games_then >= max(2, len(tournament.active) // 2)
    if has_news and change.now - then >= REPORT_SECONDS:
        tournament.reported = change.now, games
        change.announce(phrases.interim(tournament, change.context))


def _end(change: Change, ending: str, why: str) -> None:
    tournament = change.tournament
    is_cut_short = bool(tournament.under_way)
    tournament.pairings = tuple(each for each in tournament.pairings if each.outcome)
    tournament.ending = ending
    verdict = phrases.verdict(tournament, change.context) if tournament.has_begun else ""
    rest = _("Games that have begun go on, outside the tournament.") if is_cut_short else ""
    tournament.last_line = sentences(why, rest, verdict)
    if tournament.has_begun and change.channel_hears:
        for at, text in phrases.farewells(tournament, change.context).items():
            change.tell(at, text, Priority.LATER)
    say_last_line(change)


def say_last_line(change: Change) -> None:
    """Announce the end, at once or when the bot is back in the channel."""
    tournament = change.tournament
    if tournament.is_paused or not tournament.last_line:
        return
    if change.channel_hears:
        # The topic makes it replace a copy that was waiting when the bot lost the channel.
        sent = table_events.LastLineSent()
        change.effects.append(Say(None, tournament.last_line, "last line", sent))
    else:
        for at in tournament.active:
            change.tell(at, tournament.last_line)
        tournament.last_line = None
