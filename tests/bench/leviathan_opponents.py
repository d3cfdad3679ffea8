"""Players to measure the computer against. Each is a function of a view and a random source."""

from gameroom.cpu.leviathan import choose_move
from gameroom.cpu.leviathan.guess import Guesser
from gameroom.cpu.leviathan.learners import greedy_move
from gameroom.cpu.leviathan.levels import PLAYOUTS
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.strength import OVERWHELMING

GUESSES = 12
MOVES_ON = 5


def trial(view, rng):
    """Tries every legal move on a dozen guessed deals, each played five moves on by `normal`."""
    moves = list(lv.legal_moves(view))
    amounts = [amount for amount in (20, OVERWHELMING + 20) if amount <= view.mon]
    moves += [lv.Move(held, mon=mon) for held in dict.fromkeys(view.hand) for mon in amounts]
    guesser, chance = Guesser(view, rng), lv.RandomChance(rng)
    deals = [guesser.guess() for _ in range(GUESSES)]

    def margin(start, move):
        deal = start.copy()
        deal.lay(move, deal.roll(chance) if move.piece in lv.SIGNS else None)
        for _ in range(MOVES_ON):
            if deal.turn is not None:
                deal.lay(greedy_move(deal, rng))
        return deal.scores[view.seat] - deal.scores[1 - view.seat]

    return max(moves, key=lambda move: sum(margin(deal, move) for deal in deals))


def level(name, iterations=PLAYOUTS):
    """With a count of playouts the clock plays no part."""
    return lambda view, rng: choose_move(view, name, rng, iterations=iterations)


def rote(*habits):
    """Plays like `normal`, but takes up the first habit that it can."""

    def player(view, rng):
        plain = choose_move(view, "normal", rng)
        legal = set(lv.legal_moves(view))
        moves = (habit(view, plain) for habit in habits)
        return next((move for move in moves if move and move._replace(mon=0) in legal), plain)

    return player


def leading(piece, trigger=None):
    return lambda view, plain: not view.lead and lv.Move(plain.character, piece, trigger)


def at_once(piece, trigger=None):
    return lambda view, plain: lv.Move(plain.character, piece, trigger)


def challenging(sign):
    def habit(view, plain):
        highest = max(view.hand, key=lambda character: character.number)
        return not any(entry.wins for entry in lv.preview(view)) and lv.Move(highest, sign)

    return habit


def overwhelming(view, plain):
    needed = OVERWHELMING + 20 - plain.character.number
    return not view.lead and needed <= view.mon and plain._replace(mon=needed)


def running(view, plain):
    """Carry on a run, or else start one: lay a kind that the last character beats."""
    last = view.snake[-1].character if view.snake else None
    kinds = lv.run_ahead(view, 1) or (lv.BEATS[last.kind] if last else ())
    return next((lv.Move(held) for held in view.hand if held.kind in kinds), None)


ROTE_LINES = {
    "always run": rote(running),
    "traps at once": rote(
        at_once("devastating trap", "streak"), at_once("trap", "kind"), at_once("rest")
    ),
    "force a streak": rote(
        overwhelming,
        leading("zero"),
        leading("trap", "side"),
        at_once("motion"),
        *map(challenging, lv.SIGNS),
    ),
}
