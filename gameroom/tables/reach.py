"""What a table does when a line does not reach a player, or their move would not reach it."""

from __future__ import annotations

from ..i18n import _
from ..text import duration, sentences
from . import audience, claims, clocks, events
from .change import Change
from .effects import Say, Urgency
from .people import Seat, Trouble


def told(change: Change, event: events.Told) -> None:
    table = change.table
    for at in event.seats if event.attempt == table.turn.attempt else ():
        seat = table.seats[at]
        seat.told = True
        if event.with_news:
            seat.news, seat.was_dropped = (), False


def retry(change: Change) -> None:
    """Try again to reach whoever the clock is held for."""
    table = change.table
    for seat in table.people if table.is_playing else ():
        if seat.is_unheard:
            seat.is_unheard = _is_shut_out(change, seat)
            if not seat.is_unheard:
                clocks.restart(table, change.now)
                audience.inform(change, seat)
        elif clocks.is_owed_a_line(table, seat):
            audience.inform(change, seat)


def channel_refused(change: Change, event: events.ChannelRefused) -> None:
    table = change.table
    if table.is_playing and not table.is_paused:
        table.turn.new_attempt()
        audience.explain_silence(change)
        if not change.context.wording.wants_prompt((), awaited=True):
            for seat in table.awaited:
                if (seat.news or not seat.told) and not table.turn.warned:
                    audience.inform(change, seat, with_prompt=not seat.news)


def dropped(change: Change, event: events.Dropped) -> None:
    table, scene = change.table, change.scene
    if not table.is_playing:
        return
    seat = table.seats[event.at]
    table.turn.new_attempt()
    claims.not_asked(seat)
    seat.was_dropped = seat in table.awaited or not table.is_slow
    audience.told(change, [seat])
    text = _(
        "{nick}: the server is holding back my private messages to you, so your clock is stopped."
        " I will keep trying; it helps if you write to me first."
    )
    how = change.context.wording.blind_prompt(scene)
    _explain(change, seat, Trouble.DROPPED, sentences(text.format(nick=seat.nick), how))


def misaddressed(change: Change, event: events.Misaddressed) -> None:
    seat = change.table.seats[event.at]
    if seat in change.table.awaited:
        change.table.turn.new_attempt()
        audience.inform(change, seat)


def blocked(change: Change, event: events.Blocked) -> None:
    """Whoever has moved, or knows how to mend it, shuts us out at will and gains no time."""
    table, scene = change.table, change.scene
    if not table.is_playing:
        return
    seat = table.seats[event.at]
    table.turn.new_attempt()
    claims.not_asked(seat)
    if Trouble.BLOCKED in seat.troubles or table.is_slow or not audience.is_aloud(change):
        has_chosen = seat.moved_at is not None or Trouble.BLOCKED in seat.troubles
        seat.told = has_chosen or table.is_slow
        seat.was_dropped = not seat.told and seat in table.awaited
        return
    text = _(
        "{nick}: the server refuses my private messages to you. To get them, type"
        " /accept {bot} or /mode {nick} -gR (on some servers -b)."
    ).format(nick=seat.nick, bot=scene.bot)
    how, seat.was_dropped = change.context.wording.blind_prompt(scene), False
    _explain(change, seat, Trouble.BLOCKED, sentences(text, how), audience.told(change, [seat]))


def _explain(
    change: Change, seat: Seat, trouble: Trouble, text: str, then: events.Event | None = None
) -> None:
    if trouble not in seat.troubles and audience.is_aloud(change) and not change.table.is_slow:
        seat.troubles |= {trouble}
        audience.headline(change, text, then)


def move_not_taken(change: Change, event: events.MoveNotTaken) -> None:
    if change.table.is_playing:
        hold_for_unheard(change)
        ask_to_identify(change)


def hold_for_unheard(change: Change) -> bool:
    """Whether the bot would ignore or refuse the move of somebody whom it waits for."""
    table = change.table
    for seat in table.awaited:
        if not (seat.is_unheard or seat.took_ignored_nick) and _is_shut_out(change, seat):
            seat.is_unheard = True
            text = _(
                "The bot's settings keep me from taking moves from {nick}, so the clock is stopped."
            ).format(nick=seat.nick)
            if clocks.move_timeout(table):
                limit = _("If that lasts {time}, the game ends with no result.")
                text = sentences(text, limit.format(time=duration(clocks.hold_limit(table))))
            audience.notice(change, text, f"unheard {table.index(seat)}", about=seat)
    return any(seat.is_unheard for seat in table.awaited)


def ask_to_identify(change: Change) -> None:
    for seat in change.table.awaited:
        if _has_unidentified(change, seat) and not change.context.would_take_move(seat):
            text = _("Identify to me again, so that I can take your moves. Your clock runs on.")
            audience.tell(change, seat, text, "identify", Urgency.ANSWER)


def _is_shut_out(change: Change, seat: Seat) -> bool:
    """Unidentifying must not stop a clock where only the bot's users may play: anybody can."""
    return not (change.context.would_take_move(seat) or _has_unidentified(change, seat))


def _has_unidentified(change: Change, seat: Seat) -> bool:
    return seat.person.is_bot_user and not change.context.is_bot_user(seat.who)


def check_new_nick(change: Change, before: Seat, seat: Seat) -> None:
    """Taking a nick that the bot ignores must not stop a clock: anybody could do it at will."""
    would_take = change.context.would_take_move
    was_heard = before.took_ignored_nick or would_take(before)
    seat.took_ignored_nick = was_heard and not would_take(seat)
    if seat.took_ignored_nick:
        text = _("I cannot take moves from that nick, and your clock runs on. Choose another.")
        audience.tell(change, seat, text)


def replayed(change: Change, event: events.Replayed) -> None:
    if change.table.is_playing:
        text = _(
            "A message of yours came while I was away, and I cannot tell which turn it was for."
            " If it was a move, send it again."
        )
        # With no topic: the turn changes when play resumes.
        seat = change.table.seats[event.at]
        if Trouble.REPLAYED not in seat.troubles:
            seat.troubles |= {Trouble.REPLAYED}
            change.effects.append(Say(event.nick, text))
