"""Who hears a table's lines. No other module decides between the channel and a query."""

from __future__ import annotations

from ...i18n import _
from ...text import NEW_LINE, listed, sentences, size
from ..effects import Priority, Prompt, Say
from ..events import Delivered, Event, LastLineSent
from ..game import News
from ..options import AUTO, BRIEF
from ..players.people import Seat, Trouble
from . import clocks, phrases
from .change import Change, Context
from .table import Place, Table

_QUESTION = "question"


def channel_hears(change: Change) -> bool:
    """Whether the bot can speak in the table's channel."""
    table = change.table
    return bool(table.channel and not table.is_paused and change.context.can_speak(table.channel))


def has_commentary(change: Change) -> bool:
    """Whether the channel gets every move of this game."""
    table, commentary = change.table, change.table.options.commentary
    if any(plays_by_channel(change, seat) for seat in table.people):
        return True
    if commentary == AUTO:
        return not table.computer and change.context.is_watched(table) and channel_hears(change)
    return commentary != BRIEF and channel_hears(change)


def is_handless(change: Change) -> bool:
    """Whether the game has no hands, so that a player needs no private line in order to move."""
    return not change.context.wording.wants_prompt((), awaited=True)


def can_play_by_channel(change: Change, seat: Seat) -> bool:
    table = change.table
    is_there = table.needs_presence or change.context.is_in(table.channel or "", seat.who)
    return is_there and not table.is_slow and is_handless(change) and channel_hears(change)


def plays_by_channel(change: Change, seat: Seat) -> bool:
    return seat.plays_by_channel and can_play_by_channel(change, seat)


def awaited_by_channel(change: Change) -> list[Seat]:
    return [seat for seat in change.table.awaited if plays_by_channel(change, seat)]


def to_channel(change: Change, text: str, then: Event | None = None) -> None:
    """Send to the channel, or to both players if the bot cannot speak there."""
    if channel_hears(change):
        change.effects.append(Say(None, text, then=then))
    else:
        for seat in change.table.people:
            to_player(change, seat, text, then=then)


def commentate(
    change: Change, text: str, topic: str | None = None, then: Event | None = None
) -> None:
    """Send to the channel, if it gets every move."""
    if has_commentary(change):
        # Whoever takes no private messages plays by the channel.
        is_needed = then or any(seat.was_blocked for seat in change.table.people)
        change.effects.append(Say(None, text, topic, then, is_commentary=not is_needed))


def to_everybody(change: Change, text: str, topic: str, about: Seat | None = None) -> None:
    """Send as commentary and to the players, except the one whom it is about."""
    commentate(change, text, topic)
    priority = Priority.LATER if has_commentary(change) else Priority.NOW
    for seat in change.table.people:
        if seat is not about:
            to_player(change, seat, text, topic, priority)


def to_player(
    change: Change,
    seat: Seat,
    text: str,
    topic: str | None = None,
    priority: Priority = Priority.NOW,
    then: Event | None = None,
) -> None:
    if text and _can_reach(change, seat):
        place = Place(change.table, change.table.index(seat))
        text = sentences(phrases.which_game(place), text)
        change.effects.append(Say(place.at, text, topic, then, priority))


def _can_reach(change: Change, seat: Seat) -> bool:
    table = change.table
    # Each try would use up the server's allowance for new recipients.
    is_spared = plays_by_channel(change, seat) and Trouble.BLOCKED not in seat.explained
    if is_spared and table.is_playing:
        return False
    if table.needs_presence:
        return not seat.is_away
    # Every line of a private game is a secret.
    is_sure = table.is_private and table.can_hear_secrets(seat)
    return not table.is_parked and (is_sure or seat.presence.is_in_touch(change.now))


def _plain_story(seat: Seat) -> str:
    return sentences(*(news.text for news in seat.news))


def send_last_line(change: Change) -> None:
    """Send a game's last line to its channel, at once or when the bot is back there."""
    table = change.table
    is_kept = table.outlet and (table.is_paused or not table.needs_presence)
    if table.last_line and (channel_hears(change) or is_kept):
        change.effects.append(Say(None, table.last_line, then=LastLineSent()))
    else:
        table.last_line = None


def send_news(change: Change, seat: Seat, priority: Priority = Priority.NOW) -> None:
    """Tell a player of an ending or a challenge. The seat keeps the words until they are out."""
    then = Delivered((change.table.index(seat),), change.table.turn.attempt, with_news=True)
    to_player(change, seat, _plain_story(seat), "news", priority, then)


def explain_silence(change: Change) -> None:
    """Tell the players, once, that the channel no longer hears their game."""
    table = change.table
    is_muted = table.channel and not (table.is_paused or channel_hears(change))
    if is_muted and not table.is_slow and not table.mute_notice_sent:
        table.mute_notice_sent = True
        text = _("I cannot speak in {channel} at the moment, so our game goes on here.")
        for seat in table.people:
            to_player(change, seat, text.format(channel=table.channel))


def asks_in_channel(change: Change) -> bool:
    """Whether the channel's line is enough to tell the players that it is their turn."""
    return has_commentary(change) and is_handless(change)


def await_delivery(change: Change, seats: list[Seat]) -> Delivered | None:
    """Mark these players as not knowing their turn, and return the event that undoes that."""
    table = change.table
    for seat in seats:
        seat.knows_turn, seat.plays_by_channel = False, plays_by_channel(change, seat)
    return Delivered(tuple(map(table.index, seats)), table.turn.attempt) if seats else None


def send_prompt(
    change: Change,
    seat: Seat,
    with_prompt: bool = True,
    is_copy: bool = False,
    with_tip: bool = False,
) -> None:
    """Bring a player up to date in private. `is_copy` if the channel tells them of their turn."""
    table = change.table
    is_urgent = not is_copy
    if seat not in table.awaited:
        is_urgent = table.turn.is_first or seat.was_dropped
    elif not is_copy:
        await_delivery(change, [seat])
        if plays_by_channel(change, seat):
            _ask_in_channel(change)
            return
    if _can_reach(change, seat):
        is_confirmed = seat.presence.is_confirmed(change.now)
        left = clocks.seconds_left(table, change.now)
        at, tip = table.index(seat), _next_tip(change, seat) if with_tip else ""
        priority = Priority.NOW if is_urgent else Priority.LATER
        change.effects.append(Prompt(at, with_prompt, priority, is_confirmed, left, tip))


def _ask_in_channel(change: Change) -> None:
    """Ask for the moves of all who play by the channel and do not know their turn."""
    table, wording = change.table, change.context.wording
    seats = [seat for seat in awaited_by_channel(change) if not seat.knows_turn]
    place, left = Place(table, table.index(seats[0])), clocks.seconds_left(table, change.now)
    text = sentences(
        listed([seat.nick for seat in seats]) + ":",
        wording.status(change.scene, table.position.view(None)),
        phrases.send_again() if any(seat.is_unheard for seat in seats) else None,
        wording.blind_prompt(change.scene),
        phrases.time_to_move(change.scene, place, left),
    )
    commentate(change, text, _QUESTION, await_delivery(change, seats))


def is_repetition(table: Table, effect: Say) -> bool:
    """Whether a waiting line only asks for moves that an earlier line has asked for since."""
    asked = effect.then.seats if isinstance(effect.then, Delivered) else ()
    return effect.topic == _QUESTION and all(table.seats[at].knows_turn for at in asked)


def _next_tip(change: Change, seat: Seat) -> str:
    table, context = change.table, change.context
    if not (seat.games_to_learn and seat in table.awaited):
        return ""
    view = table.position.view(table.index(seat))
    scene, is_first_game = context.scene(table, private=True), seat.games_to_learn > 1
    can_hint = bool(table.computer) and not table.daily
    tip = context.wording.tip(scene, view, seat.tips_given, can_hint, is_first_game)
    seat.tips_given += (tip.name,) if tip else ()
    return tip.text if tip else ""


def untold_moves(change: Change, seat: Seat) -> tuple[News, ...]:
    """Return what a player who moves has still to be told in private.

    That is every move, unless the channel has carried them in a game between people.
    """
    was_carried = asks_in_channel(change) and seat.knows_turn and not change.table.computer
    return () if was_carried else tuple(news for news in seat.news if news.events)


def is_wanted(asked: Place, place: Place) -> bool:
    """Whether a prompt still has something to say, later in the turn in which it was queued."""
    if place.seat.is_away or place.seat.plays_by_channel != asked.seat.plays_by_channel:
        return False
    return place.is_awaited == asked.is_awaited or bool(place.seat.news)


def private_line(
    place: Place, effect: Prompt, context: Context, space: int, aim: int, is_trusted: bool
) -> str:
    """Word what has happened and what to do; with secrets only if the nick is the player's.

    One line takes `space` bytes, and what can be left out is kept within `aim`.
    """
    table, seat, wording = place.table, place.seat, context.wording
    scene = context.scene(table, private=True)
    last_words = phrases.time_to_move(scene, place, effect.seconds_left)
    if not is_trusted:
        blind = wording.blind_prompt(scene) if effect.with_prompt else None
        words = _plain_story(seat), phrases.waiting_for(table), blind, last_words
        return sentences(phrases.which_game(place), *words)
    view = place.view
    # A game's first line, and moves that were read back from the journal, have only their text.
    texts = [news.text for news in seat.news if not news.events]
    moves = [news for news in seat.news if news.events]
    recap = wording.recap(scene, view, moves) if moves or not texts else None
    # A game's first line names it already.
    name = None if texts and table.turn.is_first else phrases.which_game(place)
    story = sentences(name, *texts, recap)
    if not effect.with_prompt or (context.game.moves_at_once and not place.is_awaited):
        return sentences(
            story, None if place.is_awaited else phrases.waiting_for(table), last_words
        )
    word = wording.prompt if place.is_awaited else wording.hand
    left = min(space, aim) - size(sentences(story, last_words)) - 1
    line = sentences(story, word(scene, view, place.at, left), last_words)
    if size(line) <= space and not effect.tip:
        return line
    # It takes two lines anyway, so the prompt gets the second and need leave nothing out.
    prompt = sentences(word(scene, view, place.at, min(space, aim) - size(last_words)), last_words)
    return NEW_LINE.join(filter(None, (sentences(story, effect.tip), prompt)))
