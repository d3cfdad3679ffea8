"""Which moves are allowed, and why the others are not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..errors import IllegalMove
from .pieces import EXTRAS, MOTION, REST, SIGNS, TRIGGERS, ZERO, Character, Move
from .view import Means, View

PLAYABLE = (*SIGNS, *EXTRAS)
_SIDE_NEEDED = {MOTION: "X", REST: "Y"}


def legal_moves(view: View) -> tuple[Move, ...]:
    """List every legal move without mon. Each may also spend up to `view.mon`."""
    if not view.is_my_turn:
        return ()
    return tuple(
        move for character in dict.fromkeys(view.hand) for move in _moves(view.means, character)
    )


def allows(means: Means, piece: str, side: str) -> bool:
    return piece in means.kit and _piece_refusal(means, piece, side) is None


def check_turn(view: View) -> None:
    if view.outcome:
        raise IllegalMove("The game is already over.")
    if not view.is_my_turn:
        raise IllegalMove("It is not your turn. Wait for the other player's move.")


def check_move(means: Means, move: Move) -> None:
    if move.character not in means.hand:
        raise not_in_hand(means.hand)
    if not _is_well_formed(move):
        raise IllegalMove("A move is one character, with at most one sign or extra, and any mon.")
    if move.piece is not None:
        refusal = _piece_refusal(means, move.piece, move.character.side)
        if refusal:
            raise refusal
    if move.mon > means.mon:
        if not means.mon:
            raise IllegalMove("You have no mon. Play the move without it.")
        raise IllegalMove("You have only {mon} mon. Spend that much or less.", mon=means.mon)


def not_in_hand(hand: Iterable[Character]) -> IllegalMove:
    return IllegalMove(
        "You hold no such character. Play one of: {hand}.", hand=" ".join(map(str, hand))
    )


def _is_well_formed(move: Move) -> bool:
    if type(move.mon) is not int or move.mon < 0:
        return False
    if move.piece in TRIGGERS:
        return move.trigger in TRIGGERS[move.piece]
    return (move.piece is None or move.piece in PLAYABLE) and move.trigger is None and not move.open


def _moves(means: Means, character: Character) -> Iterator[Move]:
    yield Move(character)
    for piece in PLAYABLE:
        if not allows(means, piece, character.side):
            continue
        if piece not in TRIGGERS:
            yield Move(character, piece)
        for trigger in TRIGGERS.get(piece, ()):
            yield Move(character, piece, trigger)
            yield Move(character, piece, trigger, open=True)


def _piece_refusal(means: Means, piece: str, side: str) -> IllegalMove | None:
    if piece in SIGNS:
        return _challenge_refusal(means, piece, side)
    if not means.extras_left:
        return IllegalMove("You have no extras left in this deal. Play the character without one.")
    if piece not in means.kit:
        return IllegalMove(
            "You have used your {piece} in this deal. Your other extras: {left}.",
            piece=piece,
            left=", ".join(extra for extra in EXTRAS if extra in means.kit),
        )
    if _SIDE_NEEDED.get(piece, side) != side:
        return IllegalMove(
            "Only a character of side {side} can play {piece}.",
            side=_SIDE_NEEDED[piece],
            piece=piece,
        )
    if piece == ZERO and means.zero_hits_left <= 0:
        return IllegalMove("You have no zero hits left in this deal. Play without the zero.")
    if piece == MOTION and means.last_loss is None:
        return IllegalMove("Motion fights a lost hit again, and you have none. Keep it for later.")
    if piece == MOTION and means.last_loss and means.last_loss.character is None:
        return IllegalMove(
            "Motion cannot fight your last lost hit: its winner is a zero or is still face down. "
            "Keep it for later."
        )
    return None


def _challenge_refusal(means: Means, sign: str, side: str) -> IllegalMove | None:
    if means.lead is None:
        return IllegalMove("Only an answer can challenge, and you lead. Leave out the sign.")
    if means.lead.character is None:
        return IllegalMove("A zero or a face-down lead cannot be challenged. Leave out the sign.")
    if sign not in means.kit:
        left = " ".join(other for other in SIGNS if other in means.kit)
        if not left:
            return IllegalMove("You have used all four signs in this deal. Leave out the sign.")
        return IllegalMove(
            "You have used your {sign} in this deal. Your other signs: {left}",
            sign=sign,
            left=left,
        )
    superiority = means.lead.character.side + side
    if superiority not in means.kit:
        return IllegalMove(
            "That challenge needs your superiority piece {piece} (the lead's side, then yours), "
            "and you have used it. Leave out the sign.",
            piece=superiority,
        )
    return None
