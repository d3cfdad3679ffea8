"""A finished game of Leviathan, deal by deal: the snake, and an account of each hit.

The game is over and its record is public, so characters that lay face down are shown.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from ..rules import leviathan
from ..rules.fields import Record
from ..rules.leviathan import KIND_NAMES, SIGNS, HitSettled, Move, Scored, Step
from ..rules.leviathan.pieces import LURKING, RUN, STREAK, TRAP, ZERO
from .chart import score_chart
from .markup import Content, Html, join, legend, note, points, section, table, tag
from .snake import Bead, winding

STYLE = """
.laid { color: var(--seat); font-weight: 700; white-space: nowrap; }
summary { margin-top: .6rem; padding: .3rem 0; font-weight: 600; cursor: pointer; }
"""

_REASONS = {
    "zero": "a zero wins",
    "zero rate": "a rate of 0 wins",
    "caught": "the loser was caught",
    "hidden": "fought face down",
    "tie": "equal numbers favour the lead",
}


@dataclass
class _Deal:
    """Gathers the steps of one deal. `remarks` are those of the hit that is being played."""

    names: tuple[str, str]
    beads: list[Bead] = field(default_factory=list)
    rows: list[tuple[Content, ...]] = field(default_factory=list)
    scores: list[tuple[int, int]] = field(default_factory=list)
    remarks: list[Content] = field(default_factory=list)

    def add(self, move: Move, step: Step) -> None:
        hit = None
        for event in step.events:
            if isinstance(event, leviathan.Laid):
                self.beads.append(_bead(event.seat, move))
            elif isinstance(event, HitSettled):
                hit = event
            elif isinstance(event, Scored):
                self._score(event)
            else:
                self._remark(event)
        if hit:
            self._settle(hit, step.match.scores)

    def _name(self, seat: int) -> Html:
        return tag("bdi", self.names[seat])

    def _laid(self, place: int) -> Html:
        return tag(f"span.laid.seat{self.beads[place].seat}", self.beads[place].face)

    def _remark(self, event: leviathan.Event) -> None:
        if isinstance(event, leviathan.TrapSprung):
            self.beads[event.place].labels.append("sprung")
            if event.caught:
                self.beads[-1].labels.append("caught")
            effect = f"catches {event.caught}" if event.caught else "springs"
            self.remarks.append(
                (f"The {event.trigger} trap ", self._laid(event.place), " ", effect)
            )
        elif isinstance(event, leviathan.MotionFought):
            result = "and takes it" if event.won else "in vain"
            self.remarks.append(f"{event.character} fights hit {event.hit + 1} again {result}")
        elif isinstance(event, leviathan.Rested) and event.places:
            self.remarks.append(
                f"Rest disarms {', '.join(self.beads[p].face for p in event.places)}"
            )
        elif isinstance(event, leviathan.Retired):
            self.remarks.append((self._laid(event.place), " retires"))
        elif isinstance(event, leviathan.TookBack):
            self.remarks.append((self._name(event.seat), f" takes back {event.count} characters"))

    def _score(self, event: Scored) -> None:
        bead = self.beads[event.place]
        bead.gains.append((event.seat, f"+{event.points} {event.bonus}"))
        what = f"{event.bonus} of {event.length}" if event.length else event.bonus
        if event.bonus not in (STREAK, TRAP):
            bead.formation = max(bead.formation, event.length)
            what += "" if event.bonus == RUN else f" by {event.of}"
        if event.stolen:
            bead.gains.append((event.seat, "stolen"))
        verb = "steals" if event.stolen else "scores"
        self.remarks.append((self._name(event.seat), f" {verb} {points(event.points)}: {what}"))

    def _settle(self, hit: HitSettled, scores: tuple[int, int]) -> None:
        places = hit.lead_place, hit.answer_place
        victor, loser = places if hit.lead_won else places[::-1]
        self.beads[victor].won = True
        self.beads[hit.answer_place].hit = hit.hit + 1
        story = (
            (self._laid(victor), " beats ", self._laid(loser)),
            tag("small", " · ", self._name(hit.winner), f": {_reason(hit)}"),
            [tag("div.note", remark) for remark in self.remarks],
        )
        self.rows.append((hit.hit + 1, story, "{}–{}".format(*scores)))
        self.scores.append(scores)
        self.remarks = []


def _bead(seat: int, move: Move) -> Bead:
    labels = []
    if move.trigger:
        labels.append(f"{move.trigger} trap")
    elif move.piece:
        labels.append(f"challenge {move.piece}" if move.piece in SIGNS else move.piece)
    if move.open:
        labels.append("open")
    if move.mon:
        labels.append(f"mon {move.mon}")
    face = "00" if move.piece == ZERO else str(move.character)
    return Bead(seat, face, lurking=move.piece in LURKING, labels=labels)


def _reason(hit: HitSettled) -> str:
    reasons = [f"rate {hit.rate}"] if hit.rate else []
    stronger, weaker = (hit.loser, hit.victor) if hit.reversed else (hit.victor, hit.loser)
    if hit.reason in _REASONS:
        reasons.append(_REASONS[hit.reason])
    elif hit.numbers:
        reasons.append("{} against {}".format(*hit.numbers[:: 1 if hit.lead_won else -1]))
    elif stronger.character and weaker.character:
        reasons.append(
            f"{KIND_NAMES[stronger.character.kind]} beats {KIND_NAMES[weaker.character.kind]}"
        )
    if hit.reversed:
        reasons.append("reversed by Opposite")
    return ", ".join(reasons)


def draw(record: Record, names: tuple[str, str]) -> Html:
    deals: list[_Deal] = []
    for step in leviathan.replay(record):
        if step.move is None:
            deals.append(_Deal(names))
        else:
            deals[-1].add(step.move, step)
    deals = [deal for deal in deals if deal.beads]
    if not deals:
        return section("No character was laid", tag("p", "The game ended before the first lead."))
    settings = step.match.settings
    scores = [pair for deal in deals for pair in deal.scores]
    hits = "{} to {}".format(*step.match.hit_counts)
    return join(
        (_section(deal, number, alone=len(deals) == 1) for number, deal in enumerate(deals, 1)),
        section(
            "Scores",
            score_chart(scores, names, settings.goal) if scores else None,
            note(f"After each hit, in the {settings.variant} variant. Hits won: {hits}."),
        ),
    )


def _section(deal: _Deal, number: int, alone: bool) -> Html:
    account = table(("Hit", "What happened", "Total"), deal.rows, "llr")
    return section(
        "The snake" if alone else f"Deal {number}",
        legend(deal.names),
        winding(deal.beads, "The snake: " + " ".join(bead.face for bead in deal.beads)),
        note(
            "It starts at the top left. Hits are numbered, and a filled character won one. "
            "Formations are gold. A dashed outline is a trap or a hide."
        )
        if number == 1
        else None,
        tag("details", tag("summary", "Hit by hit"), account, open="" if alone else None)
        if deal.rows
        else None,
    )
