"""Played deals, gathered for drawing: the beads of the snake, and the story of each hit.

Their record is public, so what lay face down is told as if it had not.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from gameroom.rules import leviathan
from gameroom.rules.leviathan import SIGNS, Event, HitSettled, Match, Move, Scored, Shown, Step
from gameroom.rules.leviathan.deal import compared
from gameroom.rules.leviathan.pieces import LURKING, STREAK, ZERO
from gameroom.text import Scene
from gameroom.web.markup import Html, join, tag

from ..i18n import _
from ..messages import narration
from ..messages.move_sentences import bonus_name
from .snake import Bead, HitMark

# Private-use characters stand in for the names, which may themselves look like anything.
_STAND_INS = "\ue000", "\ue001"
SCENE = Scene(_STAND_INS, bot="", command=str)


def with_names(text: str, names: Sequence[str]) -> Html:
    """What was said in `SCENE`, with each name in its seat's colour and `typed words` as code."""
    marked = {
        stand_in: tag(f"bdi.player.seat{seat}", names[seat])
        for seat, stand_in in enumerate(_STAND_INS)
    }
    pieces = re.split(f"({'|'.join(marked)}|`[^`]+`)", text)
    return join(
        tag("code", piece[1:-1]) if piece.startswith("`") else marked.get(piece, piece)
        for piece in pieces
    )


@dataclass
class Hit:
    """`story` has a line for each move, as said in `SCENE`. Only a lone lead has no `mark`."""

    story: list[str] = field(default_factory=list)
    scores: tuple[int, int] = (0, 0)
    mark: HitMark | None = None
    # The place of the character that holds it.
    victor: int = 0


class PlayedDeal:
    """`start` and `end` are the match before its first move and after its last."""

    def __init__(self, start: Match) -> None:
        self.start = self.end = start
        self.beads: list[Bead] = []
        self.hits: list[Hit] = []
        self._moves: list[Move] = []
        self._fought: set[int] = set()

    def add(self, move: Move, match: Match, events: Sequence[Event]) -> None:
        if not self.hits or self.hits[-1].mark:
            self.hits.append(Hit())
        self.end = match
        self._moves.append(move)
        revealed = [self._revealed(event) for event in events]
        self.hits[-1].story.append(narration.explain(SCENE, revealed))
        self.hits[-1].scores = match.scores
        for event in events:
            self._mark(event)

    def _revealed(self, event: Event) -> Event:
        if isinstance(event, leviathan.Laid):
            move = self._moves[event.place]
            piece = move.piece if move.piece in (None, *SIGNS) else f"`{_piece(move)}`"
            return replace(event, shown=Shown(event.seat, move.character, piece, mon=move.mon))
        if isinstance(event, leviathan.Retired):
            return replace(event, shown=self._face_up(event.shown, event.place))
        if not isinstance(event, HitSettled):
            return event
        if event.reason == "hidden":
            lead, answer = self._moves[event.lead_place], self._moves[event.answer_place]
            lead_mon = 0 if event.lead_place in self._fought else lead.mon
            reason, numbers = compared(lead, lead_mon, answer, event.rate)
            event = replace(event, reason=reason, numbers=numbers)
        return replace(
            event,
            lead=self._face_up(event.lead, event.lead_place),
            answer=self._face_up(event.answer, event.answer_place),
        )

    def _face_up(self, shown: Shown, place: int) -> Shown:
        return Shown(shown.seat, self._moves[place].character) if shown.lurking else shown

    def _mark(self, event: Event) -> None:
        if isinstance(event, leviathan.Laid):
            self.beads.append(_bead(event.seat, self._moves[event.place]))
        elif isinstance(event, leviathan.TrapSprung):
            # Translators: Said of a trap.
            self.beads[event.place].labels.append(_("sprung"))
            if event.caught:
                # Translators: Said of a character that a trap has caught.
                self.beads[-1].labels.append(_("caught"))
        elif isinstance(event, Scored):
            self._score(event)
        elif isinstance(event, HitSettled):
            hit = self.hits[-1]
            hit.victor = event.lead_place if event.lead_won else event.answer_place
            is_beside_lead = event.lead_place == event.answer_place - 1
            hit.mark = self.beads[-1].hit = HitMark(event.hit + 1, event.winner, is_beside_lead)
            if not is_beside_lead:
                # Translators: Versus: the character that this one answered.
                against = _("v {lead}").format(lead=self.beads[event.lead_place].face)
                self.beads[-1].labels.append(against)
            self.beads[hit.victor].wins += 1
            self._fought |= {event.lead_place, event.answer_place}
        elif isinstance(event, leviathan.MotionFought) and event.won:
            self._take_back(self.hits[event.hit], event.seat)

    def _take_back(self, hit: Hit, seat: int) -> None:
        assert hit.mark
        self.beads[hit.victor].wins -= 1
        self.beads[hit.victor].labels.append(_("lost hit {hit}").format(hit=hit.mark.number))
        hit.victor, hit.mark.seat = len(self.beads) - 1, seat
        self.beads[-1].wins += 1
        self.beads[-1].labels.append(_("took hit {hit}").format(hit=hit.mark.number))
        text = _("In hit {number}, {name} takes this hit back with Motion.")
        hit.story.append(text.format(number=len(self.hits), name=SCENE.names[seat]))

    def _score(self, event: Scored) -> None:
        bead = self.beads[event.place]
        bead.gains.append((event.seat, f"+{event.points} {bonus_name(event.bonus)}"))
        if event.bonus != STREAK:
            bead.formation = max(bead.formation, event.length)
        if event.stolen:
            # Translators: Said of points.
            bead.gains.append((event.seat, _("stolen")))


def gather(steps: Iterable[Step]) -> list[PlayedDeal]:
    deals: list[PlayedDeal] = []
    for step in steps:
        if step.move is None:
            deals.append(PlayedDeal(step.match))
        else:
            deals[-1].add(step.move, step.match, step.events)
    return deals


def _piece(move: Move) -> str:
    """As it is typed, with all that goes with a trap."""
    return str(move._replace(mon=0)).partition(" ")[2]


def _bead(seat: int, move: Move) -> Bead:
    face = "00" if move.piece == ZERO else str(move.character)
    bead = Bead(seat, face, lurking=move.piece in LURKING)
    if move.piece in SIGNS:
        bead.labels.append(_("challenge {sign}").format(sign=move.piece))
    elif move.piece:
        bead.typed.append(_piece(move._replace(open=False)))
    if move.open:
        bead.typed.append("open")
    if move.mon:
        bead.typed.append(f"mon {move.mon}")
    return bead
