"""Whole deals that fit a view: the hidden characters and pieces are made up, the rest is known."""

from __future__ import annotations

from collections import Counter
from random import Random

from ...rules.leviathan import KINDS, SIGNS, TRIGGERS, Character, Move, View
from ...rules.leviathan.chance import starting_mon
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.formations import (
    GAP,
    best_formation,
    extended,
    last_streak,
    run_formation,
    streak_bonus,
)
from ...rules.leviathan.pieces import (
    CHARACTERS,
    EXTRAS,
    HIDE,
    NUMBERS,
    OPPOSITE,
    SIDES,
    STREAK,
    springs,
)
from ...rules.leviathan.settings import COPIES_OF_A_KIND, HAND_SIZES, UNEVEN
from ...rules.leviathan.strength import answer_is_stronger

_OF_KIND = {
    kind: [CHARACTERS[kind, number, side] for number in NUMBERS for side in SIDES] for kind in KINDS
}
_SORTS = [(HIDE, None)] + [(trap, name) for trap, names in TRIGGERS.items() for name in names]
_TRIES = 12


class Guesser:
    """Draws deals that would give the seat this very view.

    A face-down character is one that would have won and lost the hits that it did, and a waiting
    trap one that would not have sprung yet. If a few tries find none, the last is used.
    """

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._view, self._rng, self._seat = view, rng, view.seat
        self._own = view.own_places
        size = HAND_SIZES[view.settings.deal][view.seat == view.opener]
        theirs = [place for place in range(len(view.snake)) if place not in self._own]
        # In continued mode the small hand is laid more than once; the last round is the current.
        laid_and_held = len(theirs) + view.hand_sizes[1 - view.seat]
        self._rounds = [theirs[start : start + size] for start in range(0, laid_and_held, size)]
        self._seen_in = [
            Counter(filter(None, (view.snake[place].character for place in places)))
            for places in self._rounds
        ]
        self._seen: Counter[Character] = Counter()
        for seen in self._seen_in:
            self._seen |= seen
        kinds = Counter(KINDS * COPIES_OF_A_KIND[view.settings.deal])
        kinds -= Counter(character.kind for character in (*view.dealt, *self._seen.elements()))
        self._unseen_kinds = list(kinds.elements())
        self._secret = [place for place in theirs if self._is_secret(place)]
        self._earned = {place: _bonuses_earned(view, place) for place in self._secret}
        self._known = dict(self._own)
        for place in theirs:
            shown = view.snake[place]
            if shown.character and place not in self._secret:
                is_open = shown.lurking and not shown.is_gap
                self._known[place] = Move(
                    shown.character, shown.piece, shown.trigger, is_open, shown.mon
                )

    def _is_secret(self, place: int) -> bool:
        shown = self._view.snake[place]
        return shown.is_zero or (shown.lurking and shown.piece is None)

    def guess(self) -> Deal:
        for _ in range(_TRIES):
            dealt = [self._rng.choice(_OF_KIND[kind]) for kind in self._unseen_kinds]
            moves, hand, fits = self._fill_in(dealt)
            if fits:
                break
        return _resumed(self._view, moves, sorted(hand), (*self._seen.elements(), *dealt))

    def _fill_in(self, unseen: list[Character]) -> tuple[list[Move], list[Character], bool]:
        moves = dict(self._known)
        used = {move.piece for place, move in moves.items() if place not in self._own}
        sorts = self._rng.sample(_SORTS, len(_SORTS)) if self._secret else []
        all_fit = True
        pools = [unseen + list((self._seen - seen).elements()) for seen in self._seen_in]
        # An open trap cannot be the hide, so those choose their sort first.
        for place in sorted(self._secret, key=lambda place: self._view.snake[place].is_gap):
            pool = next(pool for pool, places in zip(pools, self._rounds) if place in places)
            self._rng.shuffle(pool)
            move, fits = self._secret_move(place, pool, [s for s in sorts if s[0] not in used])
            if self._view.snake[place].character is None:
                pool.remove(move.character)
            used.add(move.piece)
            moves[place] = move
            all_fit &= fits
        return [moves[place] for place in range(len(moves))], pools[-1], all_fit

    def _secret_move(
        self, place: int, pool: list[Character], sorts: list[tuple[str, str | None]]
    ) -> tuple[Move, bool]:
        shown = self._view.snake[place]
        if shown.is_zero:
            return Move(pool[0], shown.piece, mon=shown.mon), True
        character = shown.character or next(
            (character for character in pool if self._fought_so(place, character)), None
        )
        moves = [
            Move(character or pool[0], piece, trigger, not shown.is_gap, shown.mon)
            for piece, trigger in sorts
            if shown.is_gap or piece != HIDE
        ]
        for move in moves:
            if not shown.armed or self._still_waits(place, move):
                return move, character is not None
        return moves[0], False

    def _fought_so(self, place: int, character: Character) -> bool:
        fought: set[int] = set()
        for lead, answer, victor, by_catch in self._view.fights:
            stands = lead in fought
            fought.update((lead, answer))
            first, second = self._view.snake[lead], self._view.snake[answer]
            if place not in (lead, answer) or by_catch or first.is_zero or second.is_zero:
                continue
            led = character if place == lead else self._own[lead].character
            answered = character if place == answer else self._own[answer].character
            flipped = (second.piece == OPPOSITE) != (first.piece == OPPOSITE and not stands)
            stronger = answer_is_stronger(led, answered, 0 if stands else first.mon, second.mon)
            if (stronger != flipped) != (victor == answer):
                return False
        return True

    def _still_waits(self, place: int, move: Move) -> bool:
        return move.trigger not in self._earned[place] and not any(
            at > place and not self._view.snake[at].is_gap and springs(move, own.character)
            for at, own in self._own.items()
        )


def _bonuses_earned(view: View, since: int) -> set[str]:
    """The bonuses that the seat is known to have earned with `since` in the snake."""
    tails, tail = [], GAP
    for shown in view.snake:
        tail = GAP if shown.is_gap or not shown.character else extended(tail, shown.character)
        tails.append(tail)
    first_winners = tuple(view.snake[fight.victor].seat for fight in view.fights)
    earned, paid, streak = set(), set(), 0
    for lead, answer, victor, _ in view.fights:
        own = lead if view.snake[lead].seat == view.seat else answer
        streak = streak + 1 if victor == own else 0
        if answer >= since:
            formation = (best_formation if victor == own else run_formation)(tails[own])
            if formation and own not in paid:
                earned.add(formation.name)
            if streak_bonus(streak) and view.hits == first_winners:
                earned.add(STREAK)
        paid.add(own)
    return earned


def _resumed(
    view: View, moves: list[Move], their_hand: list[Character], their_dealt: tuple[Character, ...]
) -> Deal:
    assert view.seat is not None
    seat, other = view.seat, 1 - view.seat
    hands = (view.dealt, their_dealt) if seat == view.opener else (their_dealt, view.dealt)
    deal = Deal(view.settings, hands, view.opener, view.scores)
    deal.hands[seat], deal.hands[other] = list(view.hand), their_hand
    deal.moves, deal.owners = moves, [shown.seat for shown in view.snake]
    theirs = [move for move, owner in zip(moves, deal.owners) if owner == other]
    deal.kits[other] -= {move.piece for move in theirs} | {
        moves[lead].character.side + moves[answer].character.side
        for lead, answer, _, _ in view.fights
        if deal.owners[answer] == other and moves[answer].piece in SIGNS
    }
    deal.extras_left[other] -= sum(move.piece in EXTRAS for move in theirs)
    if view.settings.deal == UNEVEN and other == view.opener:
        deal.mon[other] = max(0, starting_mon(hands) - sum(move.mon for move in theirs))
    deal.kits[seat], deal.extras_left[seat], deal.mon[seat] = view.kit, view.extras_left, view.mon
    deal.zero_hits, deal.turn, deal.tail = list(view.zero_hits), view.turn, view.tail
    deal.armed = tuple(place for place, shown in enumerate(view.snake) if shown.armed)
    deal.gone_off = tuple(
        place for place, shown in enumerate(view.snake) if shown.lurking and shown.piece
    )
    deal.hits, deal.victors, deal.fights = list(view.hits), list(view.victors), list(view.fights)
    deal.streak = last_streak(deal.hits)
    if view.lead:
        deal.lead, deal.lead_wins = view.lead.place, view.lead.wins
        deal.lead_caught = view.lead.caught
        deal.lead_tail = GAP if view.lead.wins else deal.tail
    return deal
