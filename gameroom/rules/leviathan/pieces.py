"""Characters, the pieces of the kit, and the move that puts them together."""

from __future__ import annotations

from typing import NamedTuple

KIND_NAMES = {"A": "Angler", "E": "Eel", "P": "Piranha", "R": "Ray", "S": "Shark"}
KINDS = tuple(KIND_NAMES)
BEATS = {"A": ("E", "P"), "E": ("R", "S"), "P": ("E", "S"), "R": ("A", "P"), "S": ("A", "R")}
NUMBERS = range(1, 21)
SIDES = ("X", "Y")

SIGNS = ("+", "-", "*", "/")
SUPERIORITIES = ("XX", "XY", "YX", "YY")
ZERO = "zero"
OPPOSITE = "opposite"
HIDE = "hide"
TRAP = "trap"
DEVASTATING = "devastating trap"
MOTION = "motion"
REST = "rest"
EXTRAS = (ZERO, OPPOSITE, HIDE, TRAP, DEVASTATING, MOTION, REST)
KIT = (*SIGNS, *SUPERIORITIES, *EXTRAS)
# The extras that stay set in the snake, and look alike to the opponent.
LURKING = (HIDE, TRAP, DEVASTATING)

RUN = "run"
PATTERN = "pattern"
ALIKE = "alike"
STREAK = "streak"
TRAP_POINTS = {"kind": 3, "number": 9, "side": 1}
TRIGGERS = {TRAP: tuple(TRAP_POINTS), DEVASTATING: (RUN, PATTERN, ALIKE, STREAK)}


class Character(NamedTuple):
    kind: str
    number: int
    side: str

    def __str__(self) -> str:
        return f"{self.kind}{self.number}{self.side}"


# Every table shares these 200 objects.
CHARACTERS = {
    (kind, number, side): Character(kind, number, side)
    for kind in KINDS
    for number in NUMBERS
    for side in SIDES
}


class Move(NamedTuple):
    """`piece` is a sign or an extra. Only the two traps have a `trigger` and can be `open`."""

    character: Character
    piece: str | None = None
    trigger: str | None = None
    open: bool = False
    mon: int = 0

    @property
    def is_face_down(self) -> bool:
        return self.piece in LURKING and not self.open

    def __str__(self) -> str:
        words = (
            str(self.character),
            TRAP if self.piece == DEVASTATING else self.piece,
            self.trigger,
            "open" if self.open else None,
            f"mon {self.mon}" if self.mon else None,
        )
        return " ".join(filter(None, words))


def springs(laid: Move, character: Character) -> bool:
    """Whether `character`, laid face up, sets off the opponent's hide or ordinary trap."""
    if laid.piece == HIDE or laid.trigger == "kind":
        return laid.character.kind == character.kind
    if laid.trigger == "number":
        return laid.character.number == character.number
    return laid.trigger == "side" and laid.character.side == character.side
