from itertools import product
from random import Random

import pytest

from gameroom.cpu.leviathan.odds import challenge_odds
from gameroom.cpu.leviathan.reasons import Trials, forecast
from gameroom.rules import leviathan as lv
from tests.leviathan.annotated import HANDS
from tests.rules.leviathan.scripts import Table, random_game

RATES = [lv.rate_of("".join(p)) for p in product("123456", "+-*/", "123456", "+-*/", "123456")]
# The first hand has every Angler and Piranha, so the second has only the other three kinds.
FEW_KINDS = "A1X A2X A3X A4X P1X P2X P3X P4X E9X S9X", "E1X E2X E3X R1X R2X R3X R4X S1X S2X S3X"


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_the_forecast_of_an_answer_is_what_happens_when_no_trap_springs(variant):
    checked = 0
    for match, move, after, events in (step for n in range(6) for step in random_game(variant, n)):
        view = match.view(*match.awaited)
        if not (view.lead and view.lead.shown.character):
            continue
        if any(isinstance(event, lv.TrapSprung) for event in events):
            continue
        told = forecast(view, move)
        scored = [event for event in events if isinstance(event, lv.Scored)]
        assert {each for each, is_sure in told.points.values() if is_sure} <= set(scored)
        assert {(each.seat, each.bonus) for each in scored} <= told.points.keys()
        assert told.chance != (after.hits[-1] != view.seat)
        checked += 1
    assert checked > 15


def test_a_lead_beats_only_kinds_that_the_opponent_can_hold():
    view = Table(*FEW_KINDS, spare="").view
    assert forecast(view, lv.parse_move("A1X")).beats == {"E"}
    assert forecast(view, lv.parse_move("P1X")).beats == {"E", "S"}


def test_a_forecast_counts_what_a_face_down_lead_could_be():
    view = Table(*reversed(FEW_KINDS), spare="").play("R1X hide").view
    shares = [forecast(view, lv.parse_move(move)).chance for move in ("P1X", "A1X", "P1X opposite")]
    assert shares == pytest.approx([0.6, 0.3, 1 - shares[0]], abs=0.1)


@pytest.mark.parametrize(("level", "has_traps"), [("careful", False), ("hard", True)])
def test_the_opponent_of_a_trial_has_only_the_pieces_of_its_level(level, has_traps):
    view = Table(*HANDS, spare="").play("R6Y, P8Y").view
    quiet, opening = lv.parse_move("A3X"), lv.parse_move("S9X")
    trials = Trials(view, (quiet, opening), level, Random(0))
    trials.run(40, lambda: True)
    causes = {*trials.contrast(quiet, opening).causes, *trials.contrast(opening, quiet).causes}
    assert ((1, "trap") in causes) == has_traps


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
