from itertools import product

import pytest

from gameroom.cpu.leviathan import explain
from gameroom.cpu.leviathan.odds import challenge_odds
from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import Table, random_game

RATES = [lv.rate_of("".join(p)) for p in product("123456", "+-*/", "123456", "+-*/", "123456")]


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_an_explanation_is_what_happens_when_no_trap_springs(variant):
    checked = 0
    for seed in range(15):
        for match, move, after, events in random_game(variant, seed):
            (seat,) = match.awaited
            told = explain(match.view(seat), move)
            if any(isinstance(event, lv.TrapSprung) for event in events):
                continue
            motions = [e.against for e in events if isinstance(e, lv.MotionFought) and e.won]
            assert told.regains == next(iter(motions), None)
            gains = [new - old for new, old in zip(after.scores, match.scores)]
            if told.leads:
                assert gains[seat] == told.motion_points
                continue
            won = after.hits[-1] == seat
            assert told.wins in (None, won)
            assert gains[seat] == (told.points_if_won if won else told.points_if_lost)
            assert won or gains[1 - seat] >= told.denies
            checked += 1
    assert checked > 100


def test_traps_rest_and_a_broken_run_are_named():
    view = Table("R1X P3X", "A2Y S4Y").play("R1X trap number open, A2Y, P3X").view
    assert explain(view, lv.parse_move("S4Y rest")).disarms == 1
    assert not explain(view, lv.parse_move("E20X")).breaks_run
    told = explain(view, lv.parse_move("E20X trap run"))
    assert (told.trap, told.breaks_run, told.run) == ("run", True, None)


@pytest.mark.parametrize("sign", lv.SIGNS)
@pytest.mark.parametrize(("lead", "answer"), [(6, 8), (12, 3), (7, 7), (220, 1)])
def test_the_odds_of_a_challenge_are_exact(sign, lead, answer):
    outcomes = [rate.applied(sign, lead, answer) for rate in RATES if rate.value]
    wins = sum(second > first for first, second in outcomes)
    zeros = len(RATES) - len(outcomes)
    assert challenge_odds(sign, lead, answer, False, True) == pytest.approx(
        (wins + zeros) / len(RATES)
    )
    assert challenge_odds(sign, lead, answer, True, False) == pytest.approx(
        1 - wins / len(outcomes)
    )
