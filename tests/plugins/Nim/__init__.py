"""Nim: the smallest whole game, and the example in docs/architecture.md."""

from dataclasses import dataclass

from gameroom.bot.plugin import GamePlugin
from gameroom.rules.errors import GameError, IllegalMove, UnreadableMove
from gameroom.rules.outcome import Outcome
from gameroom.sessions.game import Game, Wording
from gameroom.text import sentences, total

HEAP = 21


@dataclass(frozen=True)
class Heap:
    """The state. It has no secrets, so it is its own view."""

    takes: tuple[int, ...] = ()

    @property
    def left(self):
        return HEAP - sum(self.takes)

    @property
    def awaited(self):
        return (len(self.takes) % 2,) if self.left else ()

    @property
    def outcome(self):
        return None if self.left else Outcome(winner=(len(self.takes) - 1) % 2)

    @property
    def scores(self):
        return tuple(int(self.outcome == Outcome(seat)) for seat in (0, 1))

    def view(self, seat):
        return self


class NimGame(Game):
    name = "nim"
    command_prefix = "nim"

    def begin(self, settings, rng):
        return Heap()

    def record(self, state):
        return {"game": "nim", "moves": list(state.takes)}

    def restore(self, saved):
        return Heap(tuple(saved["moves"]))

    def looks_like_move(self, text):
        return text.isdigit()

    def read_move(self, text, view):
        if text not in ("1", "2", "3"):
            raise UnreadableMove("Take 1, 2 or 3 stones.")
        return int(text)

    def play(self, state, seat, move, rng):
        if move > state.left:
            raise IllegalMove("The heap is down to {left}.", left=state.left)
        return Heap((*state.takes, move)), [(seat, move)]


class NimWording(Wording):
    def title(self, settings):
        return "Nim"

    def rules(self, scene, topic, option):
        if topic:
            raise GameError("Type {rules} with nothing after it.", rules=scene.command("rules"))
        return [f"Take 1, 2 or 3 of {HEAP} stones in turn. Whoever takes the last one wins."]

    def status(self, scene, view):
        return f"Stones left: {view.left}."

    def narrate(self, scene, events, view):
        ((seat, taken),) = events
        after = total(scene, view.scores) if view.outcome else self.status(scene, view)
        return sentences(f"{scene.names[seat]} takes {taken}.", after)

    def prompt(self, scene, view, seat, space):
        if seat not in view.awaited:
            return f"{scene.names[1 - seat]} takes first."
        return sentences(self.status(scene, view), "Send me how many you take: 1, 2 or 3.")


class Nim(GamePlugin):
    """Two players take stones from a heap. Type nimstart in a channel to play."""

    game = NimGame()
    wording = NimWording()


Class = Nim
