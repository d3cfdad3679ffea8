"""Players to measure the computer against. Each is a function of a view and a random source."""

from gameroom.cpu.leviathan.guess import Guesser
from gameroom.cpu.leviathan.levels import greedy_move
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
