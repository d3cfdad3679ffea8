"""Who hears a table's lines. No other module decides between the channel and a query."""

from __future__ import annotations

from ..i18n import _
from ..text import sentences, size
from . import clocks, phrases
from .change import Change, Context
from .effects import Prompt, Say, Urgency
from .events import Event, LastLineSent, Told
from .people import Seat
from .table import BRIEF, Place

# How long a person's move waits to share its line with the computer's reply.
DEFER_SECONDS = 2.5
# For so long after somebody out of our sight has spoken, their nick is taken to be theirs.
_JUST_SPOKEN_SECONDS = 5


def is_aloud(change: Change) -> bool:
    """Whether the channel can hear us."""
    table = change.table
    return bool(table.channel and not table.is_paused and change.context.can_speak(table.channel))


def has_commentary(change: Change) -> bool:
    return change.table.terms.commentary != BRIEF and is_aloud(change)


def headline(change: Change, text: str, then: Event | None = None) -> None:
    """For the channel whatever its commentary, or else for the players."""
    release_deferred(change)
    if is_aloud(change):
        change.effects.append(Say(None, text, then=then))
    else:
        for seat in change.table.people:
            tell(change, seat, text, then=then)


def comment(change: Change, text: str, topic: str | None = None, then: Event | None = None) -> None:
    """For the channel alone, if it gets commentary."""
    if topic is None:
        release_deferred(change)
    if has_commentary(change):
        change.effects.append(Say(None, text, topic, then))


def defer(change: Change, text: str) -> None:
    """A comment that waits a moment for the next."""
    if not change.table.deferred:
        change.table.deferred_until = change.now + DEFER_SECONDS
    change.table.deferred += (text,)


def release_deferred(change: Change) -> None:
    lines, change.table.deferred = change.table.deferred, ()
    for text in lines:
        comment(change, text)


def notice(change: Change, text: str, topic: str, about: Seat | None = None) -> None:
    """A comment that the players get too, but for the one whom it is about."""
    comment(change, text, topic)
    urgency = Urgency.SOON if has_commentary(change) else Urgency.NOW
    for seat in change.table.people:
        if seat is not about:
            tell(change, seat, text, topic, urgency)


def tell(
    change: Change,
    seat: Seat,
    text: str,
    topic: str | None = None,
    urgency: Urgency = Urgency.NOW,
    then: Event | None = None,
    must_arrive: bool = False,
) -> None:
    if text and _can_reach(change, seat):
        place = Place(change.table, change.table.index(seat))
        text = sentences(phrases.which_game(place), text)
        change.effects.append(Say(place.at, text, topic, then, urgency, must_arrive))


def _can_reach(change: Change, seat: Seat) -> bool:
    if change.table.is_slow:
        return seat.followed or _has_just_spoken(change, seat)
    return change.table.is_private or not seat.is_away


def _has_just_spoken(change: Change, seat: Seat) -> bool:
    return seat.heard_at is not None and change.now - seat.heard_at < _JUST_SPOKEN_SECONDS


def tell_ending(change: Change, seat: Seat, urgency: Urgency) -> None:
    """A slow game's last line waits for a player who is not there."""
    then = Told((change.table.index(seat),), change.table.turn.attempt, with_news=True)
    tell(change, seat, _plain_story(seat), "ending", urgency, then)


def _plain_story(seat: Seat) -> str:
    return sentences(*(news.text for news in seat.news))


def last_line(change: Change, text: str) -> None:
    """For everybody. The channel of a paused or slow table gets it when the bot is back."""
    table, is_heard = change.table, is_aloud(change)
    then = LastLineSent() if table.last_line else None
    release_deferred(change)
    in_channel = is_heard or bool(table.channel and (table.is_paused or table.is_slow) and then)
    if in_channel:
        change.effects.append(Say(None, text, then=then))
    if table.is_slow and table.state:
        table.last_line = text if in_channel else None
        for seat in table.people:
            tell_ending(change, seat, Urgency.SOON)
        return
    for seat in table.people if table.state or not is_heard else ():
        story, seat.news = _plain_story(seat), ()
        # In a tournament, the next game's first line must not overtake it.
        urgency = Urgency.SOON if is_heard and not table.tournament else Urgency.NOW
        tell(change, seat, sentences(story, text), None, urgency, None if in_channel else then)


def explain_silence(change: Change) -> None:
    """Once, when a channel that heard the game no longer does."""
    table = change.table
    if table.channel and not (
        table.knows_silence or table.is_paused or table.is_slow or is_aloud(change)
    ):
        table.knows_silence = True
        text = _("I cannot speak in {channel} at the moment, so our game goes on here.")
        for seat in table.people:
            tell(change, seat, text.format(channel=table.channel))


def asks_aloud(change: Change) -> bool:
    """Whether the channel's line is enough to tell the players that it is their turn."""
    return has_commentary(change) and not change.context.wording.wants_prompt((), awaited=True)


def told(change: Change, seats: list[Seat]) -> Told | None:
    """These people count as not told until the event that this gives has been reported."""
    table = change.table
    for seat in seats:
        seat.told = False
    return Told(tuple(map(table.index, seats)), table.turn.attempt) if seats else None


def inform(change: Change, seat: Seat, with_prompt: bool = True, is_copy: bool = False) -> None:
    """Bring a player up to date in private. `is_copy` if the channel tells them of their turn."""
    table = change.table
    urgency = Urgency.SOON if is_copy else Urgency.NOW
    if seat not in table.awaited:
        urgency = Urgency.NOW if table.turn.is_first or seat.was_dropped else Urgency.LATER
    elif not is_copy:
        told(change, [seat])
    if _can_reach(change, seat):
        has_spoken, left = _has_just_spoken(change, seat), clocks.seconds_left(table, change.now)
        change.effects.append(Prompt(table.index(seat), with_prompt, urgency, has_spoken, left))


def teach(change: Change, seat: Seat) -> None:
    table, context = change.table, change.context
    if seat.games_to_learn and seat in table.awaited and table.can_hear_secrets(seat):
        view = table.position.view(table.index(seat))
        scene, is_first_game = context.scene(table, private=True), seat.games_to_learn > 1
        tip = context.wording.tip(scene, view, bool(table.computer), is_first_game)
        tell(change, seat, tip, "tip", Urgency.TIP)


def private_line(
    place: Place, effect: Prompt, context: Context, space: int, is_trusted: bool
) -> str:
    """What has happened and what to do; with secrets only if the nick is still the player's."""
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
    story = sentences(phrases.which_game(place), *texts, recap)
    if not effect.with_prompt:
        return sentences(
            story, None if place.is_awaited else phrases.waiting_for(table), last_words
        )
    word = wording.prompt if place.is_awaited else wording.hand
    left = space - size(sentences(story, last_words)) - 1
    line = sentences(story, word(scene, view, place.at, left), last_words)
    if size(line) > space:
        # It takes two lines anyway, so the prompt need leave nothing out.
        return sentences(story, word(scene, view, place.at, space), last_words)
    return line
