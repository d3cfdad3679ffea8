"""Two games with no content: one of alternating moves, and one in which both move at once."""

from dataclasses import dataclass

from gameroom.rules.errors import UnreadableMove
from gameroom.rules.outcome import Outcome
from gameroom.sessions.game import Game, Wording

ROUNDS = 12


@dataclass(frozen=True)
class Position:
    round: int
    awaited: tuple[int, ...]
    # Set in a view.
    viewer: int = None

    @property
    def scores(self):
        return self.round, 0

    @property
    def outcome(self):
        return Outcome(0) if self.round == ROUNDS else None

    def view(self, seat):
        return Position(self.round, self.awaited, seat)


class InTurn(Game):
    name = command_prefix = "turn"
    seats_by_lot = False

    def begin(self, settings, rng):
        return Position(0, (0, 1) if self.moves_at_once else (0,))

    def record(self, state):
        return {"round": state.round, "awaited": list(state.awaited)}

    def restore(self, saved):
        return Position(saved["round"], tuple(saved["awaited"]))

    def looks_like_move(self, text):
        return text == "go"

    def read_move(self, text, view):
        if not self.looks_like_move(text):
            raise UnreadableMove("Send go.")
        return text

    def play(self, state, seat, move, rng):
        return Position(state.round + 1, (1 - seat,)), [move]


class AtOnce(InTurn):
    name = command_prefix = "once"
    moves_at_once = True

    def play(self, state, seat, move, rng):
        if others := tuple(other for other in state.awaited if other != seat):
            return Position(state.round, others), []
        return Position(state.round + 1, (0, 1)), [move]


class Words(Wording):
    def __init__(self, game):
        self._game = game

    def title(self, settings):
        return "Go"

    def rules(self, scene, topic, option):
        return ["Send go."]

    def status(self, scene, view):
        return f"Round {view.round}."

    def narrate(self, scene, events, view):
        return self.status(scene, view)

    def prompt(self, scene, view, seat, space):
        return f"Your move. Secret of seat {view.viewer}."

    def blind_prompt(self, scene):
        return "Your move, if it is your turn."

    def wants_prompt(self, events, awaited):
        return awaited and not self._game.moves_at_once


GAMES = [InTurn(), AtOnce()]
