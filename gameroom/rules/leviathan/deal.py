"""One deal with nothing hidden: the only place where a move takes effect.

A `Deal` changes in place and checks nothing, so that a search can copy it and play it out fast.
`Match` checks each move, and plays it on a copy.
"""

from __future__ import annotations

from . import events as ev
from .chance import Hands, Roller, starting_mon
from .formations import GAP, Tail, best_formation, last_streak, streak_bonus, streak_points
from .pieces import (
    DEVASTATING,
    HIDE,
    KIT,
    LURKING,
    MOTION,
    OPPOSITE,
    REST,
    SIGNS,
    STREAK,
    TRAP,
    TRAP_POINTS,
    ZERO,
    Character,
    Move,
    springs,
)
from .rate import Rate
from .settings import CONTINUED, KNOCKOUT, UNEVEN, Settings
from .strength import OVERWHELMING, answer_is_stronger
from .view import Lead, Means, Shown

FULL_KIT = frozenset(KIT)


class Deal:
    """Lists of two are by seat of the match; a place is an index into `moves`, the snake."""

    __slots__ = (
        "armed", "dealt", "extras_left", "fights", "gone_off", "hands", "hits", "kits", "lead",
        "lead_caught", "lead_tail", "lead_wins", "log", "mon", "moves", "opener", "owners",
        "scores", "settings", "streak", "tail", "turn", "victors", "zero_hits",
    )  # fmt: skip

    def __init__(
        self, settings: Settings, hands: Hands, opener: int = 0, scores: tuple[int, int] = (0, 0)
    ) -> None:
        """`hands` has the opener's first; `scores` are the match's, with any head start."""
        self.settings = settings
        self.opener = opener
        self.dealt = tuple(sorted(hands[opener])), tuple(sorted(hands[1 - opener]))
        self.hands = [list(hand) for hand in self.dealt]
        self.kits = [FULL_KIT, FULL_KIT]
        self.extras_left = [settings.extra_limit] * 2
        self.zero_hits = [0, 0]
        self.mon = [0, 0]
        if settings.deal == UNEVEN:
            self.mon[opener] = starting_mon(hands)
        self.scores = list(scores)
        self.turn: int | None = opener
        self.moves: list[Move] = []
        self.owners: list[int] = []
        self.tail = GAP
        # Places of hides and traps: those that still wait, and those that showed what they were.
        self.armed: tuple[int, ...] = ()
        self.gone_off: tuple[int, ...] = ()
        self.lead: int | None = None
        self.lead_tail = GAP
        self.lead_caught = False
        self.lead_wins = 0
        self.hits: list[int] = []
        self.victors: list[int] = []
        self.fights: list[tuple[int, int, int, bool]] = []
        self.streak = 0
        # Events are made only while this is a list.
        self.log: list[ev.Event] | None = None

    def copy(self) -> Deal:
        new = Deal.__new__(Deal)
        new.settings, new.opener, new.dealt = self.settings, self.opener, self.dealt
        new.hands = [self.hands[0][:], self.hands[1][:]]
        new.kits, new.extras_left, new.mon = self.kits[:], self.extras_left[:], self.mon[:]
        new.zero_hits, new.scores, new.turn = self.zero_hits[:], self.scores[:], self.turn
        new.moves, new.owners, new.tail = self.moves[:], self.owners[:], self.tail
        new.armed, new.gone_off = self.armed, self.gone_off
        new.lead, new.lead_tail = self.lead, self.lead_tail
        new.lead_caught, new.lead_wins = self.lead_caught, self.lead_wins
        new.hits, new.victors, new.fights = self.hits[:], self.victors[:], self.fights[:]
        new.streak, new.log = self.streak, None
        return new

    def shown(self, place: int) -> Shown:
        move, seat = self.moves[place], self.owners[place]
        if move.piece == ZERO:
            return Shown(seat, None, ZERO, None, move.mon, is_gap=True)
        if move.piece not in LURKING:
            return Shown(seat, move.character, move.piece, None, move.mon)
        armed = place in self.armed
        character = None if armed and not move.open else move.character
        piece, trigger = (move.piece, move.trigger) if place in self.gone_off else (None, None)
        return Shown(seat, character, piece, trigger, move.mon, True, armed, not move.open)

    def shown_lead(self) -> Lead | None:
        if self.lead is None:
            return None
        move, fresh = self.moves[self.lead], not self.lead_wins
        return Lead(
            self.lead,
            self.shown(self.lead),
            self.lead_wins,
            move.mon if fresh else 0,
            fresh and move.piece == OPPOSITE,
            self.lead_caught,
            best_formation(self.lead_tail),
            self.lead_tail[0].run,
        )

    def means(self, seat: int) -> Means:
        lost = self.last_lost_hit(seat)
        return Means(
            tuple(self.hands[seat]),
            self.kits[seat],
            self.extras_left[seat],
            self.mon[seat],
            self.settings.zero_limit - self.zero_hits[seat],
            None if self.lead is None else self.shown(self.lead),
            None if lost is None else self.shown(self.victors[lost]),
        )

    def last_lost_hit(self, seat: int) -> int | None:
        hit = len(self.hits) - 1
        if hit >= 0 and self.hits[hit] == seat:
            hit -= self.streak
        return hit if hit >= 0 else None

    def allows_rate(self, rate: Rate) -> bool:
        assert self.turn is not None
        return bool(rate.value) or self.zero_hits[self.turn] < self.settings.zero_limit

    def roll(self, chance: Roller) -> Rate:
        """Roll a rate for the seat to move, again and again until it is allowed."""
        while not self.allows_rate(rate := chance.roll()):
            pass
        return rate

    def lay(self, move: Move, rate: Rate | None = None) -> None:
        """Play a legal move. A challenge, and nothing else, comes with its rate."""
        seat = self.turn
        assert seat is not None
        character, piece, _, face_up, mon = move
        place = len(self.moves)
        self.hands[seat].remove(character)
        self.moves.append(move)
        self.owners.append(seat)
        self.mon[seat] -= mon
        if piece is None:
            face_up = True
        else:
            self._spend(seat, piece, character)
            if piece in LURKING:
                self.armed += (place,)
            else:
                face_up = piece != ZERO
        if self.log is not None:
            self.log.append(ev.Laid(seat, place, self.shown(place), self.lead is None))
        if piece == REST:
            self._rest(seat)
        caught = self._react(seat, character) if self.armed and face_up else False
        if piece == MOTION:
            self._motion(seat, place)
        if face_up:
            kinds, numbers, sides = self.tail
            self.tail = kinds[character.kind], numbers[character.number], sides[character.side]
        else:
            self.tail = GAP
        if self.lead is None:
            self.lead, self.lead_tail, self.lead_caught = place, self.tail, caught
            self.turn = 1 - seat
        else:
            self._settle(self.lead, place, caught, rate)

    def _spend(self, seat: int, piece: str, character: Character) -> None:
        if piece in SIGNS:
            assert self.lead is not None
            self.kits[seat] -= {piece, self.moves[self.lead].character.side + character.side}
        else:
            self.kits[seat] -= {piece}
            self.extras_left[seat] -= 1

    def _rest(self, seat: int) -> None:
        places = tuple(place for place in self.armed if self.owners[place] != seat)
        if self.log is not None:
            self.log.append(ev.Rested(seat, places))
        self._disarm(places, REST)

    def _disarm(self, places: tuple[int, ...], cause: str) -> None:
        self.armed = tuple(place for place in self.armed if place not in places)
        if self.log is not None:
            self.log += (
                ev.TurnedUp(self.owners[place], place, self.moves[place].character, cause)
                for place in places
                if not self.moves[place].open
            )

    def _react(self, seat: int, character: Character) -> bool:
        """Let the opponent's hide and trap answer a face-up character; was it caught?"""
        caught = False
        for place in self.armed:
            laid = self.moves[place]
            if self.owners[place] == seat or not springs(laid, character):
                continue
            if laid.trigger is None:
                self.gone_off += (place,)
                self._disarm((place,), HIDE)
                continue
            caught = True
            points = TRAP_POINTS[laid.trigger]
            self._spring(place, laid.trigger, character)
            self.scores[1 - seat] += points
            if self.log is not None:
                self.log.append(ev.Scored(1 - seat, TRAP, points, place, laid.trigger))
        return caught

    def _spring(self, place: int, trigger: str, caught: Character | None) -> None:
        self.armed = tuple(other for other in self.armed if other != place)
        self.gone_off += (place,)
        if self.log is not None:
            character = self.moves[place].character
            self.log.append(ev.TrapSprung(self.owners[place], place, character, trigger, caught))

    def _motion(self, seat: int, place: int) -> None:
        hit = self.last_lost_hit(seat)
        assert hit is not None
        character, against = self.moves[place].character, self.moves[self.victors[hit]].character
        won = answer_is_stronger(against, character)
        if self.log is not None:
            self.log.append(ev.MotionFought(seat, hit, character, against, won))
        if won:
            before = streak_points(self.hits, seat)
            self.hits[hit], self.victors[hit] = seat, place
            self.streak = last_streak(self.hits)
            gained = streak_points(self.hits, seat) - before
            if gained:
                self._pay(place, STREAK, None, 0, gained)

    def _settle(self, lead: int, answer: int, caught: bool, rate: Rate | None) -> None:
        led, answered = self.moves[lead], self.moves[answer]
        lead_mon = 0 if self.lead_wins else led.mon
        flipped = False
        if answered.piece == ZERO:
            answer_wins, reason = True, "zero"
        elif rate is not None and not rate.value:
            answer_wins, reason = True, "zero rate"
        elif led.piece == ZERO:
            answer_wins, reason = False, "zero"
        elif caught != self.lead_caught:
            answer_wins, reason = self.lead_caught, "caught"
        else:
            reason = ""
            flipped = (answered.piece == OPPOSITE) != (led.piece == OPPOSITE and not self.lead_wins)
            if rate is None:
                stronger = answer_is_stronger(
                    led.character, answered.character, lead_mon, answered.mon
                )
            else:
                numbers = contested_numbers(led, lead_mon, answered, rate)
                stronger = numbers[1] > numbers[0]
            answer_wins = stronger != flipped

        victor, loser = (answer, lead) if answer_wins else (lead, answer)
        winner = self.owners[victor]
        if reason and reason != "caught":
            self.zero_hits[winner] += 1
        self.streak = self.streak + 1 if self.hits and self.hits[-1] == winner else 1
        self.hits.append(winner)
        self.victors.append(victor)
        self.fights.append((lead, answer, victor, reason == "caught"))
        if self.log is not None:
            self.log.append(self._hit_event(lead_mon, reason, flipped, rate))
        if answer_wins:
            self._pay_hit(victor, self.tail, loser, self.lead_tail)
        else:
            self._pay_hit(victor, self.lead_tail, loser, self.tail)
        self._move_on(victor, 1 if answer_wins else self.lead_wins + 1)

    def _hit_event(
        self, lead_mon: int, reason: str, flipped: bool, rate: Rate | None
    ) -> ev.HitSettled:
        lead, answer, _, _ = self.fights[-1]
        first, second = self.shown(lead), self.shown(answer)
        numbers = None
        if not reason and (first.character is None or second.character is None):
            reason = "hidden"
        elif not reason:
            reason, numbers = compared(self.moves[lead], lead_mon, self.moves[answer], rate)
        hit, winner = len(self.hits) - 1, self.hits[-1]
        return ev.HitSettled(
            hit, winner, lead, answer, first, second, reason, flipped, rate, numbers
        )

    def _pay_hit(self, victor: int, victor_tail: Tail, loser: int, loser_tail: Tail) -> None:
        if formation := best_formation(victor_tail):
            self._pay(victor, *formation)
        if run := loser_tail[0].run:
            self._pay(loser, *run)
        if points := streak_bonus(self.streak):
            self._pay(victor, STREAK, None, self.streak, points)

    def _pay(self, place: int, bonus: str, of: str | None, length: int, points: int) -> None:
        seat = earner = self.owners[place]
        for trap in self.armed:
            laid = self.moves[trap]
            if laid.trigger == bonus and laid.piece == DEVASTATING and self.owners[trap] != earner:
                self._spring(trap, bonus, None)
                seat = 1 - earner
        self.scores[seat] += points
        if self.log is not None:
            self.log.append(ev.Scored(seat, bonus, points, place, of, length, seat != earner))

    def _move_on(self, victor: int, wins: int) -> None:
        """Decide who lays next, if anyone."""
        winner, mode, hands = self.owners[victor], self.settings.mode, self.hands
        self.lead_tail, self.lead_caught = GAP, False
        if mode == KNOCKOUT and not self._retires(victor, wins):
            self.lead, self.lead_wins, self.turn = victor, wins, 1 - winner
            if hands[1 - winner]:
                return
        else:
            self.lead, self.lead_wins, self.turn = None, 0, winner
            if mode == CONTINUED and not hands[self.opener]:
                hands[self.opener] += self.dealt[self.opener]
                if self.log is not None:
                    self.log.append(ev.TookBack(self.opener, len(hands[self.opener])))
            if hands[0] and hands[1]:
                return
        self.lead, self.lead_wins, self.turn = None, 0, None
        if self.armed:
            self._disarm(self.armed, "end")

    def _retires(self, victor: int, wins: int) -> bool:
        seat = self.owners[victor]
        if wins == self.settings.knockout_limit:
            cause = "knockout_limit"
        elif self.moves[victor].piece == ZERO and self.zero_hits[seat] >= self.settings.zero_limit:
            cause = "zero_limit"
        else:
            return False
        if self.log is not None:
            self.log.append(ev.Retired(seat, victor, self.shown(victor), wins, cause))
        return True


def compared(
    led: Move, lead_mon: int, answer: Move, rate: Rate | None
) -> tuple[str, tuple[int, int] | None]:
    """Return the `reason` and `numbers` of a hit that strength settled."""
    numbers = contested_numbers(led, lead_mon, answer, rate)
    if rate is not None:
        return "challenge", numbers
    if abs(numbers[0] - numbers[1]) >= OVERWHELMING:
        return "overwhelming", numbers
    if led.character.kind != answer.character.kind:
        return "kind", None
    return "tie" if numbers[0] == numbers[1] else "number", numbers


def contested_numbers(led: Move, lead_mon: int, answer: Move, rate: Rate | None) -> tuple[int, int]:
    numbers = led.character.number + lead_mon, answer.character.number + answer.mon
    return rate.applied(answer.piece, *numbers) if rate and answer.piece else numbers
