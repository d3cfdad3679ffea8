"""A match as a JSON record, and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...i18n import N_
from ..errors import BadRecord, GameError, IllegalMove, UnreadableMove
from ..fields import Fields, Record
from . import settings as known
from .chance import Hands
from .deal import Deal
from .events import Event
from .match import Match, Transcript, caught_up, check_playable, deal_started, lay, with_new_deal
from .notation import parse_move
from .pieces import CHARACTERS, KINDS, SIGNS, Character, Move
from .rate import Rate, rate_of
from .settings import Settings

_BY_NAME = {str(character): character for character in CHARACTERS.values()}
_ANY_LIMIT = 1_000_000


class Step(NamedTuple):
    """A move, or with None a new deal, and the match after it. Only `events` is public."""

    move: Move | None
    match: Match
    events: tuple[Event, ...]


def to_record(match: Match) -> Record:
    settings = match.settings
    options = {
        "game": "leviathan",
        "deal": settings.deal,
        "mode": settings.mode,
        "extra_limit": settings.extra_limit,
        "zero_limit": settings.zero_limit,
        "knockout_limit": settings.knockout_limit,
        **({"head_start": settings.head_start} if settings.head_start else {}),
    }
    deals = [_deal_record(options, transcript) for transcript in match.transcripts]
    if not settings.goal:
        return deals[0]
    return {"game": "leviathan", "goal": settings.goal, "deals": deals}


def from_record(record: object) -> Match:
    """Replay the moves of a record. Its `"ended"` is the caller's to apply.

    In a match to a goal, `BadRecord.move` counts within the deal that the message names.
    """
    fields = Fields(record)
    if fields.get("deals") is None:
        return _with_deal(None, fields, goal=0)
    goal = fields.number("goal", 0, known.MAX_GOAL)
    match = None
    for number, deal in enumerate(fields.items("deals"), 1):
        try:
            match = _with_deal(match, Fields(deal, N_("A deal must be a JSON object.")), goal)
        except BadRecord as error:
            raise BadRecord(
                "Deal {number}: {why}", move=error.move, number=number, why=error
            ) from None
    if match is None:
        raise BadRecord('"deals" must hold the record of at least one deal.')
    return match


def replay(record: object) -> Iterator[Step]:
    """Yield each deal and each move of a record. A bad one is refused before the first step."""
    whole = from_record(record)
    match = None
    for transcript in whole.transcripts:
        match = with_new_deal(match, whole.settings, transcript.hands)
        yield Step(None, match, (deal_started(match),))
        unused = list(transcript.rates)
        for move in transcript.moves:
            match, events = lay(match, move, unused.pop(0) if move.piece in SIGNS else None)
            yield Step(move, match, events)


def _deal_record(options: Record, transcript: Transcript) -> Record:
    first, second, moves, rolls = transcript.written
    return {**options, "hands": [[*first], [*second]], "moves": [*moves], "rolls": [*rolls]}


def _with_deal(match: Match | None, fields: Fields, goal: int) -> Match:
    settings, hands = _opening(fields, goal)
    if match and match.awaited:
        raise BadRecord("The deal before it is not finished.")
    if match and match.outcome:
        raise BadRecord("The game was already over.")
    if match and settings != match.settings:
        raise BadRecord("Every deal of a match must have the options of the first.")
    return _played(with_new_deal(match, settings, hands), fields)


def _opening(fields: Fields, goal: int) -> tuple[Settings, Hands]:
    mode = fields.word("mode", known.MODES, known.END)
    deal = fields.word(
        "deal", known.HAND_SIZES, known.UNEVEN if mode == known.CONTINUED else known.EVEN
    )
    if mode == known.CONTINUED and deal != known.UNEVEN:
        raise BadRecord('The mode "continued" needs the deal "uneven".')
    usual = Settings.for_variant(Settings(deal, mode).variant, goal=goal)

    def limit(key: str, highest: int) -> int:
        return min(fields.number(key, 0, _ANY_LIMIT, getattr(usual, key)), highest)

    settings = replace(
        usual,
        extra_limit=limit("extra_limit", known.MAX_EXTRA_LIMIT),
        zero_limit=limit("zero_limit", known.MAX_ZERO_LIMIT),
        knockout_limit=limit("knockout_limit", known.MAX_KNOCKOUT_LIMIT),
        head_start=fields.number("head_start", 0, known.MAX_HEAD_START, 0),
    )
    return settings, _hands(fields.items("hands"), deal)


def _hands(lists: list[object], deal: str) -> Hands:
    sizes, copies = known.HAND_SIZES[deal], known.COPIES_OF_A_KIND[deal]
    hands = [hand for hand in lists if isinstance(hand, (list, tuple))]
    if len(lists) != 2 or tuple(map(len, hands)) != sizes:
        raise BadRecord(
            '"hands" must be two lists, of {first} and {second} characters, in the {deal} deal.',
            first=sizes[0],
            second=sizes[1],
            deal=deal,
        )
    first, second = (tuple(map(_character, hand)) for hand in hands)
    if Counter(character.kind for character in first + second) != dict.fromkeys(KINDS, copies):
        raise BadRecord(
            "The two hands together must hold {copies} of each kind in the {deal} deal.",
            copies=copies,
            deal=deal,
        )
    return first, second


def _character(name: object) -> Character:
    character = _BY_NAME.get(name.strip().upper()) if isinstance(name, str) else None
    if character is None:
        raise BadRecord(
            "A character in a hand is a kind (A, E, P, R or S), a number from 1 to 20 and a side "
            '(X or Y), such as "R6Y".'
        )
    return character


def _played(match: Match, fields: Fields) -> Match:
    """Play a deal's moves in place and without events: a restart restores every table this way."""
    deal = match._deal.copy()
    rolls = fields.items("rolls")
    rates: list[Rate] = []
    for index, text in enumerate(fields.items("moves")):
        try:
            if not isinstance(text, str):
                raise UnreadableMove('A move is text, such as "R6Y".')
            move = parse_move(text)
            check_playable(deal, move)
            if move.piece in SIGNS:
                rates.append(_rate(deal, rolls, len(rates)))
        except GameError as error:
            raise BadRecord("{why}", move=index, why=error) from None
        deal.lay(move, rates[-1] if move.piece in SIGNS else None)
    return caught_up(match, deal, tuple(rates))


def _rate(deal: Deal, rolls: list[object], index: int) -> Rate:
    if index >= len(rolls):
        raise IllegalMove('This challenge has no roll. "rolls" needs one for each challenge.')
    try:
        rate = rate_of(str(rolls[index]).replace(" ", ""))
    except ValueError:
        raise IllegalMove(
            'A roll is three numbers from 1 to 6 with two signs between them, such as "2-5+4".'
        ) from None
    if not deal.allows_rate(rate):
        raise IllegalMove("A roll of 0 does not count at zero_limit. Record the roll that did.")
    return rate
