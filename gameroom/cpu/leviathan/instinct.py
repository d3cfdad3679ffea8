"""A quick opinion of each move, without looking ahead.

It picks the moves that are worth a search, and plays both seats inside one. Of the other seat's
secrets it uses only which kinds are in the hand, as anyone can who counts the deck.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from ...rules.leviathan import BEATS, KINDS, SIGNS, Character, Move
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.formations import Trail, best_formation, last_streak, streak_bonus
from ...rules.leviathan.pieces import (
    ALIKE,
    DEVASTATING,
    HIDE,
    LURKING,
    MOTION,
    NUMBERS,
    OPPOSITE,
    PATTERN,
    REST,
    RUN,
    SIDES,
    STREAK,
    TRAP,
    ZERO,
)
from ...rules.leviathan.settings import CONTINUED, KNOCKOUT
from ...rules.leviathan.strength import OVERWHELMING, answer_is_stronger
from .odds import challenge_odds
from .weights import Weights

# A character played alone: its value, its value if it wins and if it loses, its chance to win,
# and what parting with it is worth. Plain tuples, since a search makes millions.
Row = tuple[float, float, float, float, float, Character]
# The value of a move, then the fields of its `Move`.
Option = tuple[float, Character, "str | None", "str | None", bool, int]

_BEATEN_BY = {kind: {other for other in KINDS if kind in BEATS[other]} for kind in KINDS}
_SURE_LEAD = OVERWHELMING + NUMBERS[-1]
_MON_FOR_A_CHALLENGE = 20


@cache
def _kind_outlook(trail: Trail) -> tuple[int, int, str, int, str, int]:
    """What a kind scores, and what it leaves for the next character.

    Its points if it wins and if it loses; the kind that would carry on the run, the points for
    that, and the kind after it; the most that another shape of kinds could score next.
    """
    runner = next((kind for kind in KINDS if trail[kind].run), "")
    returner = runner and next((kind for kind in KINDS if trail[runner][kind].run), "")
    shape = max(trail[kind].points for kind in KINDS if kind != runner)
    run = trail.points if trail.run else 0
    return trail.points, run, runner, trail[runner].points if runner else 0, returner, shape


@cache
def _side_outlook(trail: Trail) -> tuple[int, int]:
    """What a side scores if it wins, and the most that the next side could."""
    return trail.points, max(trail[side].points for side in SIDES)


def turns_left(deal: Deal, seat: int) -> int:
    """Roughly how many more moves `seat` has."""
    if deal.settings.mode == CONTINUED:
        return len(deal.hands[1 - deal.opener]) + 1
    theirs = len(deal.hands[1 - seat]) * (2 if deal.settings.mode == KNOCKOUT else 1)
    return min(len(deal.hands[seat]), theirs + 1)


def _has_another_trap(deal: Deal, seat: int) -> bool:
    """Whether `seat` can surely set a trap yet. Only the count of its hides and traps is public."""
    return deal.extras_left[seat] > 0 and len(deal.kits[seat].intersection(LURKING)) > 1


def streak_worth(length: int, one: float, more: float) -> float:
    """What one more hit is worth to a player who has `length` in a row."""
    return 0 if not length else one if length == 1 else more + streak_bonus(length + 1)


class Instinct:
    """The position as the seat to move sees it. `stake` is what winning this hit is worth."""

    def __init__(self, deal: Deal, weights: Weights) -> None:
        seat = deal.turn
        assert seat is not None
        self.deal, self.w, self.seat = deal, weights, seat
        self.kit = deal.kits[seat]
        self.turns = turns_left(deal, seat)
        self.their_kinds = {character.kind for character in deal.hands[1 - seat]}
        self.streak = self.their_streak = 0
        if deal.hits and deal.hits[-1] == seat:
            self.streak = deal.streak
        else:
            self.their_streak = deal.streak
        self.denial = streak_worth(self.their_streak, weights.against_one, weights.against_more)
        self.stake = weights.hit + self.denial
        self.stake += streak_worth(self.streak, weights.streak_one, weights.streak_more)
        self.leads = deal.lead is None
        self.lead: Character | None = None
        self.lead_is_zero = self.opposed = False
        self.lead_mon = 0
        if deal.lead is not None:
            led = deal.moves[deal.lead]
            self.lead_is_zero = led.piece == ZERO
            if not self.lead_is_zero and (led.open or deal.lead not in deal.armed):
                self.lead = led.character
            if not deal.lead_wins:
                self.lead_mon, self.opposed = led.mon, led.piece == OPPOSITE
                formation = best_formation(deal.lead_tail)
                if formation:
                    run = deal.lead_tail[0].run
                    self.stake += formation.points - (run.points if run else 0)
        self.rows = self._rows()

    def move(self) -> Move:
        """The move it likes best, trying each piece on its likeliest character only."""
        rows = self.rows
        top = max(rows)
        options: list[Option] = [(top[0], top[5], None, None, False, 0)]
        hopeful, most, sparest = None, top[0], top
        for row in rows:
            if row[1] > most and row[3] < 1:
                hopeful, most = row, row[1]
            if row[4] > sparest[4]:
                sparest = row
        if hopeful:
            options += self._forcing(hopeful)
        if self.deal.extras_left[self.seat]:
            options += self._openly(top)
            options += self._unseen(sparest)
            options += self._motions(rows)
        return Move._make(max(options, key=itemgetter(0))[1:])

    def options(self) -> list[tuple[float, Move]]:
        """Every move that it has an opinion of, best first."""
        options: list[Option] = []
        for row in dict.fromkeys(self.rows):
            options.append((row[0], row[5], None, None, False, 0))
            options += self._forcing(row)
            if self.deal.extras_left[self.seat]:
                options += (*self._openly(row), *self._unseen(row), *self._motions([row]))
        options.sort(key=itemgetter(0), reverse=True)
        return [(option[0], Move._make(option[1:])) for option in options]

    def _rows(self) -> list[Row]:
        """A third of a search's time goes here, so what a kind decides is worked out once."""
        deal, w, stake, lead, theirs = self.deal, self.w, self.stake, self.lead, self.their_kinds
        kinds, numbers, sides = deal.tail
        hand = deal.hands[self.seat]
        held = [character.kind for character in hand]
        by_side = {"X": _side_outlook(sides["X"]), "Y": _side_outlook(sides["Y"])}
        if self.leads:
            won_shape = lost_shape = -w.shape_after_lead
        elif deal.settings.mode == KNOCKOUT:
            won_shape, lost_shape = -w.their_shape, w.own_shape
        else:
            won_shape, lost_shape = w.own_shape, -w.their_shape
        chance = 0 if self.lead_is_zero else 1 if deal.lead_caught else w.blind / 10
        compares = lead is not None and not deal.lead_caught
        rows = []
        last_kind = ""
        for character in hand:
            kind, number, side = character
            if kind != last_kind:
                last_kind = kind
                kind_points, run, runner, next_run, returner, kind_shape = _kind_outlook(
                    kinds[kind]
                )
                count = held.count(kind)
                spare = w.spare * count if count > 1 else w.last_of_kind
                won_run = lost_run = 0.0
                if next_run:
                    if runner in theirs:
                        won_run = lost_run = next_run * (
                            (w.run_return if returner in held else 0)
                            - (w.run_after_lead if self.leads else w.their_run)
                        )
                    if not self.leads:
                        own_run = next_run * w.own_run if runner in held else 0
                        if deal.settings.mode == KNOCKOUT:
                            lost_run = own_run
                        else:
                            won_run = own_run
                if self.leads:
                    safe = theirs.isdisjoint(_BEATEN_BY[kind])
                    chance = (w.safe_lead_holds if safe else w.lead_holds) / 10
            if compares and lead:
                chance = answer_is_stronger(lead, character, self.lead_mon) != self.opposed
            points, shape = by_side[side]
            if kind_points > points:
                points = kind_points
            if numbers[number].points > points:
                points = numbers[number].points
            if kind_shape > shape:
                shape = kind_shape
            parting = spare + w.number * number
            won = parting + stake + points + won_run + won_shape * shape
            lost = parting + run + lost_run + lost_shape * shape
            rows.append((lost + chance * (won - lost), won, lost, chance, parting, character))
        return rows

    def _cost(self, worth: float, count: float) -> float:
        """A piece is worth keeping only while there are more turns than such pieces."""
        return worth * (1 - count / self.turns) if count < self.turns else 0.01

    def _forcing(self, row: Row) -> Iterator[Option]:
        """Ways to win the hit with a character that might not: Opposite, a challenge, mon."""
        _, won, lost, chance, _, character = row
        deal, w, lead, kit = self.deal, self.w, self.lead, self.kit
        extras, mon = deal.extras_left[self.seat], deal.mon[self.seat]
        if extras and OPPOSITE in kit and (lead or self.leads):
            if self.leads:
                safe = self.their_kinds.isdisjoint(BEATS[character.kind])
                flipped = (w.safe_lead_holds if safe else w.lead_holds) / 10
            else:
                flipped = 1 if deal.lead_caught else 1 - chance
            value = lost + flipped * (won - lost) + w.opposite - self._cost(w.extra, extras)
            yield value, character, OPPOSITE, None, False, 0
        if chance == 1 or self.lead_is_zero:
            return
        if mon and not self.opposed:
            if lead is None:
                needed = _SURE_LEAD + self.lead_mon - character.number
            else:
                needed = lead.number + self.lead_mon - character.number
                needed += 1 if lead.kind == character.kind else OVERWHELMING
            if 0 < needed <= mon:
                sure = w.safe_lead_holds / 10 if self.leads else 1
                cost = self._cost(w.mon, mon / OVERWHELMING) * needed / OVERWHELMING
                yield lost + sure * (won - lost) - cost, character, None, None, False, needed
        if lead and lead.side + character.side in kit:
            may_zero = deal.zero_hits[self.seat] < deal.settings.zero_limit
            # Only the mon that is too little for another sure hit.
            boost = 0 if self.opposed else min(mon % _SURE_LEAD, _MON_FOR_A_CHALLENGE)
            numbers = lead.number + self.lead_mon, character.number + boost
            cost = self._cost(w.sign, 1)
            for sign in SIGNS:
                if sign in kit:
                    odds = challenge_odds(sign, *numbers, self.opposed, may_zero)
                    yield lost + odds * (won - lost) - cost, character, sign, None, False, boost

    def _openly(self, row: Row) -> Iterator[Option]:
        """Open traps and Rest, which leave the character as it is."""
        value, won, lost, chance, _, character = row
        deal, w = self.deal, self.w
        value -= self._cost(w.extra, deal.extras_left[self.seat])
        next_run = 0
        if DEVASTATING in self.kit:
            _, _, runner, next_run, _, _ = _kind_outlook(deal.tail[0][character.kind])
            next_run *= runner in self.their_kinds
        yield from self._traps(value, character, chance, won - lost, next_run, True)
        if deal.armed and character.side == "Y" and REST in self.kit:
            waiting = sum(deal.owners[place] != self.seat for place in deal.armed)
            if waiting:
                # Rest works once, so spending it clears the way for the opponent's next trap.
                early = w.early_rest if _has_another_trap(deal, 1 - self.seat) else 0
                yield value + w.rest * waiting - early, character, REST, None, False, 0

    def _unseen(self, row: Row) -> Iterator[Option]:
        """The zero and the face-down pieces, which leave a gap."""
        _, _, _, chance, value, character = row
        deal, w = self.deal, self.w
        value -= self._cost(w.extra, deal.extras_left[self.seat])
        if ZERO in self.kit and deal.zero_hits[self.seat] < deal.settings.zero_limit:
            yield value + self.stake + w.zero, character, ZERO, None, False, 0
        if self.leads:
            chance = w.blind / 10
        value += chance * self.stake + w.face_down
        if HIDE in self.kit:
            yield value, character, HIDE, None, False, 0
        yield from self._traps(value, character, chance, self.stake, 0, False)

    def _traps(
        self,
        value: float,
        character: Character,
        chance: float,
        swing: float,
        next_run: int,
        is_open: bool,
    ) -> Iterator[Option]:
        """`value` is the move's without a trap, and `swing` what winning the hit adds."""
        deal, w = self.deal, self.w
        # The opponent's turns to come, as a share of enough for most traps to spring.
        later = self.turns - (not self.leads)
        time = later / (later + 3)
        if TRAP in self.kit and later:
            catch = (1 - chance) * swing * w.catch / 10 if self.leads else 0
            yield value + w.trap_side + catch, character, TRAP, "side", is_open, 0
            if character.kind in self.their_kinds:
                yield value + w.trap_kind * time + catch / 2, character, TRAP, "kind", is_open, 0
            by_number = w.trap_number * later / (later + 15)
            yield value + by_number, character, TRAP, "number", is_open, 0
        if DEVASTATING in self.kit:
            worth = {
                RUN: w.steal_run * time + w.steal_next_run * next_run,
                ALIKE: w.steal_shape * time,
                PATTERN: w.steal_shape * time * 0.8,
                STREAK: w.steal_streak * time + w.steal_next_streak * min(self.their_streak, 2),
            }
            if formation := best_formation(deal.lead_tail):
                taken = 2 * formation.points * (1 if formation.name == RUN else 1 - chance)
                worth[formation.name] = max(worth[formation.name], taken)
            if self.their_streak >= 2:
                taken = 2 * streak_bonus(self.their_streak + 1) * (1 - chance)
                worth[STREAK] = max(worth[STREAK], taken)
            for bonus, points in worth.items():
                yield value + points, character, DEVASTATING, bonus, is_open, 0

    def _motions(self, rows: list[Row]) -> Iterator[Option]:
        deal, w = self.deal, self.w
        hit = deal.last_lost_hit(self.seat) if MOTION in self.kit else None
        if hit is None:
            return
        place = deal.victors[hit]
        target = deal.moves[place]
        if target.piece == ZERO or (place in deal.armed and not target.open):
            return
        before = last_streak(deal.hits[:hit]) if hit and deal.hits[hit - 1] == self.seat else 0
        joined = before + 1 + self.streak
        gain = _row_points(joined) - _row_points(before) - _row_points(self.streak)
        value = gain + w.motion - self._cost(w.extra, deal.extras_left[self.seat])
        if_won = streak_worth(joined, w.streak_one, w.streak_more)
        if_won -= streak_worth(self.streak, w.streak_one, w.streak_more)
        for plain, _, _, chance, _, character in rows:
            if character.side == "X" and answer_is_stronger(target.character, character):
                ahead = chance * if_won + (1 - chance) * self.denial
                yield plain + value + ahead, character, MOTION, None, False, 0


@cache
def _row_points(length: int) -> int:
    return sum(map(streak_bonus, range(length + 1)))
