"""What a table does when a line does not reach a player, or their move may not reach the bot.

A clock runs only against a player who was asked for their move while the bot could hear it. Whoever
was not is asked again, and a turn that is held up for too long ends the game with no result.
"""

from __future__ import annotations

from ...i18n import _
from ...text import sentences
from .. import events
from ..effects import Priority, Say
from ..game import News
from ..players.people import Seat, Trouble
from . import audience, clocks, phrases, reconnecting
from .change import Change


def delivered(change: Change, event: events.Delivered) -> None:
    table = change.table
    for at in event.seats if event.attempt == table.turn.attempt else ():
        seat = table.seats[at]
        seat.knows_turn = True
        seat.is_unheard = table.is_playing and not change.context.can_hear(seat)
        if event.with_news:
            seat.news, seat.was_dropped, seat.was_blocked = (), False, False


def retry(change: Change) -> None:
    """Try again to reach whoever the clock is held for."""
    table = change.table
    for seat in table.people if table.is_playing else ():
        if clocks.is_owed_a_line(table, seat):
            audience.send_prompt(change, seat)


def try_again(change: Change, seat: Seat) -> None:
    """Repeat what did not reach a player who has just spoken, and may be within reach now."""
    if seat.was_dropped and change.table.is_playing:
        audience.send_prompt(change, seat)
    elif seat.was_blocked:
        returned(change, events.Returned(change.table.index(seat)))


def returned(change: Change, event: events.Returned) -> None:
    """Repeat a player's prompt without holding the clock, since they can bring it about at will."""
    seat = change.table.seats[event.at]
    if seat in change.table.awaited and seat.knows_turn and not change.table.is_paused:
        audience.send_prompt(change, seat, is_copy=True)


def deafened(change: Change, event: events.Deafened) -> None:
    """Note whose moves may be dropped, and ask again. A slow game asks only at its deadline."""
    table = change.table
    for seat in table.people:
        if not change.context.can_hear(seat) and not table.is_idle(change.now):
            reconnecting.not_asked(seat)
            seat.is_unheard = True
    unheard = [seat for seat in table.awaited if seat.is_unheard]
    if unheard and not (table.is_paused or table.is_slow):
        ask_again(change, unheard)


def ask_again(change: Change, seats: list[Seat]) -> None:
    """Ask for moves that may have been dropped. The line waits until they can be heard."""
    table, news = change.table, News((), phrases.send_again())
    clocks.allow_another_try(table, change.now)
    table.turn.new_attempt()
    for seat in seats:
        if seat.knows_turn and news not in seat.news:
            seat.news += (news,)
        # A slow game's clock does not wait for its player to be within reach.
        seat.is_unheard = not table.is_slow
        audience.send_prompt(change, seat)


def channel_refused(change: Change, event: events.ChannelRefused) -> None:
    """Ask again whoever may have depended on the channel's line. A warning has its own retry."""
    table = change.table
    if table.is_playing and not table.is_paused:
        table.turn.new_attempt()
        audience.explain_silence(change)
        for seat in table.awaited if audience.is_handless(change) and not table.turn.warned else ():
            if seat.news or seat.plays_by_channel or not seat.knows_turn:
                audience.send_prompt(change, seat)


def dropped(change: Change, event: events.Dropped) -> None:
    """Move a player's game to the channel if it has no hands, and else hold their clock."""
    seat = change.table.seats[event.at]
    if not _note_refusal(change, seat):
        return
    if audience.can_play_by_channel(change, seat):
        text = _("{nick}: the server holds back my private messages to you, so watch this channel.")
        _move_to_channel(change, seat, Trouble.DROPPED, text.format(nick=seat.nick))
        return
    seat.was_dropped = seat in change.table.awaited or not change.table.is_slow
    seat.knows_turn = False
    text = _(
        "{nick}: the server is holding back my private messages to you, so your clock is stopped."
        " I will keep trying; it may help if you write to me first."
    )
    how = change.context.wording.blind_prompt(change.scene)
    _explain(change, seat, Trouble.DROPPED, sentences(text.format(nick=seat.nick), how))


def _note_refusal(change: Change, seat: Seat) -> bool:
    """Note that a private line was refused. Return whether the game depended on such lines."""
    reconnecting.not_asked(seat)
    if not change.table.is_playing or audience.plays_by_channel(change, seat):
        return False
    change.table.turn.new_attempt()
    return True


def _move_to_channel(change: Change, seat: Seat, trouble: Trouble, why: str) -> None:
    _explain(change, seat, trouble, why)
    seat.plays_by_channel, seat.was_dropped, seat.knows_turn = True, False, False
    retry(change)


def blocked(change: Change, event: events.Blocked) -> None:
    """Tell a player how to accept our messages. Whoever has moved, or been told, gains no time."""
    table, scene = change.table, change.scene
    seat = table.seats[event.at]
    seat.was_blocked = table.is_playing
    if not _note_refusal(change, seat):
        return
    text = _(
        "{nick}: the server refuses my private messages to you. To get them, type"
        " /accept {bot} or /mode {nick} -gR (on some servers -b), and then say anything."
    ).format(nick=seat.nick, bot=scene.bot)
    if audience.can_play_by_channel(change, seat):
        _move_to_channel(change, seat, Trouble.BLOCKED, text)
    elif _can_explain(change, seat, Trouble.BLOCKED):
        text, seat.was_dropped = sentences(text, change.context.wording.blind_prompt(scene)), False
        _explain(change, seat, Trouble.BLOCKED, text, audience.await_delivery(change, [seat]))
    else:
        has_chosen = seat.moved_at is not None or Trouble.BLOCKED in seat.explained
        seat.knows_turn = has_chosen or not table.needs_presence
        seat.was_dropped = not seat.knows_turn and seat in table.awaited
        seat.is_unheard = not change.context.can_hear(seat)


def _can_explain(change: Change, seat: Seat, trouble: Trouble) -> bool:
    table = change.table
    is_heard = table.outlet and not table.is_paused and change.context.can_speak(table.outlet)
    return bool(is_heard) and not table.is_slow and trouble not in seat.explained


def _explain(
    change: Change, seat: Seat, trouble: Trouble, text: str, then: events.Event | None = None
) -> None:
    if _can_explain(change, seat, trouble):
        seat.explained |= {trouble}
        change.effects.append(Say(None, text, then=then))


def ask_to_identify(change: Change) -> None:
    for seat in change.table.awaited:
        if _has_unidentified(change, seat) and not change.context.would_take_move(seat):
            text = _("Identify to me again, so that I can take your moves. Your clock runs on.")
            audience.to_player(change, seat, text, "identify", Priority.ANSWER)


def is_shut_out(change: Change, seat: Seat) -> bool:
    """Whether the bot's settings refuse this player's moves, through no act of the player's."""
    return not (change.context.would_take_move(seat) or _has_unidentified(change, seat))


def _has_unidentified(change: Change, seat: Seat) -> bool:
    return seat.person.is_bot_user and not change.context.is_bot_user(seat.who)


def replayed(change: Change, event: events.Replayed) -> None:
    if change.table.is_playing:
        text = _(
            "A message of yours came while I was away, and I cannot tell which turn it was for."
            " If it was a move, send it again."
        )
        # With no topic: the turn changes when play resumes.
        seat = change.table.seats[event.at]
        if Trouble.REPLAYED not in seat.explained:
            seat.explained |= {Trouble.REPLAYED}
            change.effects.append(Say(event.nick, text))
