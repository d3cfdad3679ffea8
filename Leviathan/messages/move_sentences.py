"""The sentences for one move's events. Events are public, and so is all that is said here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeVar

from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import SIGNS, Event, HitSettled, Laid, Move, Scored, Shown
from gameroom.rules.leviathan.pieces import HIDE, REST, STREAK, TRAP
from gameroom.text import Scene, colored, listed, sentences

from ..i18n import _, ngettext
from . import terms, verdict

EventT = TypeVar("EventT")


@dataclass(frozen=True)
class Story:
    """The seat that is `reader` is spoken to as "you", and `own` has its moves by place."""

    scene: Scene
    events: Sequence[Event]
    reader: int | None = None
    own: Mapping[int, Move] = field(default_factory=dict)

    def all(self, sort: type[EventT]) -> list[EventT]:
        return [event for event in self.events if isinstance(event, sort)]

    @property
    def laid(self) -> Laid:
        return self.all(Laid)[0]

    @property
    def is_plain(self) -> bool:
        """Whether the character came alone, and nothing came between it and its hit."""
        shown, rest = self.laid.shown, self.events[1:]
        is_alone = not (shown.piece or shown.lurking or shown.mon)
        return is_alone and (not rest or isinstance(rest[0], HitSettled))

    @property
    def _caught(self) -> bool:
        return any(event.caught for event in self.all(rules.TrapSprung))

    def in_full(self) -> str:
        return sentences(*self._sentences(self.events))

    def in_brief(self) -> str:
        """A plain answer and its hit share a sentence."""
        if self.laid.leads or not self.is_plain:
            return self.in_full()
        (hit,) = self.all(HitSettled)
        text = _("{name} takes the hit: {victor} over {loser} ({why}).")
        if hit.winner == self.reader:
            text = _("You take the hit: {victor} over {loser} ({why}).")
        name, why = self.scene.names[hit.winner], verdict.reason(hit)
        # A plain answer lies face up, so only the lead can be the reader's secret.
        victor, loser = (self._known(each, hit.lead_place) for each in (hit.victor, hit.loser))
        first = text.format(name=name, victor=victor, loser=loser, why=why)
        return sentences(first, *self._sentences(self.events[2:]))

    def for_long_nicks(self) -> str:
        """Each scorer is named once, and bonuses and the rate are named but not explained."""
        parts = []
        for event in self.events:
            if isinstance(event, Laid):
                what = terms.with_boosts(event.shown, event.shown.piece, event.shown.mon)
                name = self.scene.names[event.seat]
                parts.append(_("{name} answers with {what}.").format(name=name, what=what))
            elif isinstance(event, HitSettled):
                parts += self._hit_with_points(event)
            else:
                parts.append(self._sentence(event))
        return sentences(*parts, self._face_down())

    def tie_break(self) -> str:
        for ended in self.all(rules.DealEnded):
            if ended.outcome and ended.scores[0] == ended.scores[1]:
                fewer, more = sorted(ended.hit_counts)
                text = _("The points are level, so hits count: {more} to {fewer}.")
                return text.format(more=more, fewer=fewer)
        return ""

    def _sentences(self, events: Sequence[Event]) -> Iterator[str]:
        for are_points, group in groupby(events, lambda event: isinstance(event, Scored)):
            if not are_points:
                yield from map(self._sentence, group)
                continue
            scored = [event for event in group if isinstance(event, Scored)]
            for seat in dict.fromkeys(event.seat for event in scored):
                yield self._points(seat, [event for event in scored if event.seat == seat])
        yield self._face_down()

    def _sentence(self, event: Event) -> str:
        if isinstance(event, Laid):
            return self._lead(event) if event.leads else self._answer(event)
        if isinstance(event, rules.Rested):
            return _rested(event, self._turned_up(REST))
        if isinstance(event, rules.TurnedUp) and event.cause == HIDE and not self._caught:
            return _("Its kind turns up the hidden {character}.").format(character=event.character)
        if isinstance(event, rules.TrapSprung):
            # After a sentence about the hidden character, "catches it" would seem to mean that.
            hidden = event.caught and self._turned_up(HIDE)
            also = _("The kind of {caught} also turns up the hidden {character}.")
            return sentences(
                _sprung(event),
                also.format(caught=event.caught, character=hidden) if hidden else None,
            )
        if isinstance(event, rules.MotionFought):
            text = _("Motion: it does not beat {against}, so that earlier hit stays lost.")
            if event.won:
                text = _("Motion: it beats {against} and takes back that earlier hit.")
            return text.format(against=event.against)
        if isinstance(event, HitSettled):
            text = _("{name} takes the hit ({why}).")
            if event.winner == self.reader:
                text = _("You take the hit ({why}).")
            hit = text.format(name=self.scene.names[event.winner], why=verdict.reason(event))
            return sentences(verdict.roll(event.rate) if event.rate else None, hit)
        if isinstance(event, rules.Retired):
            return _retired(event)
        if isinstance(event, rules.TookBack):
            return self._took_back(event)
        return ""

    def _lead(self, laid: Laid) -> str:
        text = _("You lead {what}.") if laid.seat == self.reader else _("{name} leads {what}.")
        return text.format(name=self.scene.names[laid.seat], what=self._as_laid(laid))

    def _answer(self, laid: Laid) -> str:
        (hit,) = self.all(HitSettled)
        turned = {event.place for event in self.all(rules.TurnedUp)}
        sprung = {event.place for event in self.all(rules.TrapSprung)}
        # A lead that this very move turns up was answered blind.
        was_blind = hit.lead.is_gap and hit.lead_place in turned | sprung
        lead = "[?]" if was_blind else self._known(hit.lead, hit.lead_place)
        if laid.shown.piece in SIGNS and laid.seat == self.reader:
            text = _("You challenge {lead} with {what}.")
        elif laid.shown.piece in SIGNS:
            text = _("{name} challenges {lead} with {what}.")
        elif laid.seat == self.reader:
            text = _("You answer {lead} with {what}.")
        else:
            text = _("{name} answers {lead} with {what}.")
        return text.format(name=self.scene.names[laid.seat], lead=lead, what=self._as_laid(laid))

    def _known(self, shown: Shown, place: int) -> str:
        """The reader's own face-down character is no secret to them."""
        is_own = shown.is_face_down and place in self.own
        return f"[{self.own[place].character}]" if is_own else str(shown)

    def _as_laid(self, laid: Laid) -> str:
        shown = laid.shown
        return terms.with_boosts(self._known(shown, laid.place), _note(shown), shown.mon)

    def _points(self, seat: int, scored: list[Scored]) -> str:
        gains = [
            terms.scored_gain(colored(self.scene, f"+{event.points}", "green"), event)
            for event in scored
        ]
        text = _("You get {gains}.") if seat == self.reader else "{name} {gains}."
        return text.format(name=self.scene.names[seat], gains=listed(gains))

    def _hit_with_points(self, hit: HitSettled) -> Iterator[str]:
        def gains(seat: int) -> str:
            scored = [event for event in self.all(Scored) if event.seat == seat]
            return ", ".join(f"+{event.points} {bonus_name(event.bonus)}" for event in scored)

        if hit.rate:
            yield _("The rate is {rate}.").format(rate=verdict.decimal(hit.rate.value))
        won = gains(hit.winner)
        text = (
            _("{name} takes the hit ({why}): {won}.") if won else _("{name} takes the hit ({why}).")
        )
        yield text.format(name=self.scene.names[hit.winner], why=verdict.reason(hit), won=won)
        if lost := gains(1 - hit.winner):
            yield f"{self.scene.names[1 - hit.winner]} {lost}."

    def _took_back(self, event: rules.TookBack) -> str:
        text = ngettext(
            "{name} takes back {count} character.",
            "{name} takes back all {count} characters.",
            event.count,
        )
        return text.format(name=self.scene.names[event.seat], count=event.count)

    def _face_down(self) -> str:
        turned_up = self._turned_up("end")
        return turned_up and _("Face down until now: {characters}.").format(characters=turned_up)

    def _turned_up(self, cause: str) -> str:
        turned = self.all(rules.TurnedUp)
        return listed([str(event.character) for event in turned if event.cause == cause])


def _note(shown: Shown) -> str | None:
    note = shown.piece
    if shown.piece in verdict.RAISING:
        note = _("its number {sign} rate").format(sign=shown.piece)
    elif shown.piece in SIGNS:
        note = _("the lead's number {sign} rate").format(sign=shown.piece)
    elif shown.lurking:
        note = _("face down") if shown.is_face_down else _("a trap")
    return note


def bonus_name(bonus: str) -> str:
    return {STREAK: _("streak"), TRAP: _("trap")}.get(bonus) or terms.shape_name(bonus)


def _rested(rested: rules.Rested, turned_up: str) -> str:
    if turned_up:
        # Translators: "Opposing" traps are those of the player who did not play Rest.
        text = _("Rest turns up {characters} and disarms any opposing trap.")
        return text.format(characters=turned_up)
    if rested.places:
        return _("Rest disarms every opposing trap.")
    return _("Rest finds nothing to disarm.")


def _sprung(event: rules.TrapSprung) -> str:
    text = {
        "kind": _("The kind trap {trap} catches it."),
        "number": _("The number trap {trap} catches it."),
        "side": _("The side trap {trap} catches it."),
    }.get(event.trigger, _("The devastating trap {trap} springs."))
    return text.format(trap=event.character)


def _retired(event: rules.Retired) -> str:
    text = ngettext(
        "{character} retires after {count} hit.",
        "{character} retires after {count} hits.",
        event.wins,
    )
    if event.cause == "zero_limit":
        text = _("{character} retires at the limit of zero hits.")
    return text.format(character=event.shown, count=event.wins)
