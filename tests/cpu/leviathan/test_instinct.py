"""How the instinct handles traps and Rest in knockout."""

import pytest

from gameroom.cpu.leviathan.instinct import Instinct
from gameroom.cpu.leviathan.weights import weights_for
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.deal import Deal
from tests.bench.leviathan_opponents import level
from tests.bench.leviathan_strength import outcome_of, results
from tests.rules.leviathan.scripts import characters

HANDS = (
    characters("A3X A12Y E4X E15Y P2Y P11X R6Y R17X S9X S14Y"),
    characters("A7X A19Y E8X E13Y P8Y P16X R5X R10Y S1Y S20X"),
)


def reply_to(moves, **limits):
    deal = Deal(lv.Settings.for_variant("knockout", **limits), HANDS)
    for text in moves.split(","):
        deal.lay(lv.parse_move(text))
    return Instinct(deal, weights_for(deal.settings)).move()


@pytest.mark.parametrize("piece", ["hide", "trap kind", "trap streak"])
def test_in_knockout_rest_is_kept_while_another_trap_can_follow(piece):
    assert reply_to(f"R6Y {piece}").piece != "rest"
    assert reply_to(f"R6Y {piece}, E8X, P2Y trap number, P8Y, A3X zero").piece == "rest"


@pytest.mark.parametrize("variant", ["knockout", "uneven-knockout"])
def test_the_first_leader_does_not_run_away_with_knockout_between_seasoned_players(variant):
    winners = [outcome_of([level("seasoned")] * 2, variant, seed).winner for seed in range(150)]
    assert 0.35 < winners.count(0) / len(winners) < 0.65


@pytest.mark.parametrize("variant", ["knockout", "uneven-knockout"])
def test_seasoned_beats_devious_in_knockout_too(variant):
    scores = list(results(level("seasoned"), level("devious"), variant, 150, 1))
    assert sum(scores) / len(scores) > 0.57
