"""What a hint says, case by case and against the engine."""

import re
from collections import Counter
from random import Random

import pytest

from gameroom.cpu.leviathan import advice, reasons
from gameroom.cpu.leviathan.learners import as_learnt
from gameroom.cpu.leviathan.odds import odds_of
from gameroom.cpu.leviathan.reasons import Trials
from gameroom.rules import leviathan as lv
from Leviathan.teaching.hint import hint, why
from Leviathan.teaching.tips import tip
from tests.bench import leviathan_hints as bench
from tests.rules.leviathan.scripts import Table

from .annotated import HANDS
from .reading import calm_game, scene

WHERE = scene(private=True)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(advice, "PLAYOUTS", 20)
    monkeypatch.setattr(advice, "_DEALS", 4)
    monkeypatch.setattr(reasons, "_GUESSES", 5)


def advised(view, level):
    return advice.advise(view, level, Random(0), lambda: True)


def view_after(moves, hands=HANDS):
    return Table(*hands, spare="").play(moves).view


def test_every_sentence_holds_in_seeded_positions():
    verdicts = list(bench.checked(5, seed=3))
    assert [(text, check) for text, check, has_passed in verdicts if not has_passed] == []
    assert len({check for _, check, _ in verdicts}) >= 5


@pytest.mark.parametrize(
    "sentence",
    [
        "S20X scores 3 for a run of 3, and A7X does not.",
        "S20X takes the hit, and E8X does not.",
        "A7X would let alice score 3 for a run of 3.",
        "Taking the hit with E8X would score nothing.",
        "S20X saves for later what E8X would spend.",
        "In the next hits, S20X should earn 9 points more from runs than R5X.",
    ],
)
def test_the_check_fails_what_is_false_or_true_of_both_moves(sentence):
    match = Table(*HANDS, spare="").play("R6Y, P8Y, S9X").match
    position = bench.Position(match, match.view(1), "hard", lv.parse_move("S20X"))
    assert [has_passed for _, has_passed in position.verdicts(sentence)] == [False]


@pytest.mark.parametrize(
    ("moves", "better", "worse", "words"),
    [
        ("R6Y", "S1Y", "P8Y", "S1Y takes the hit, and P8Y does not."),
        ("R6Y", "P8Y +", "P8Y", "P8Y + takes the hit, and P8Y alone does not."),
        ("R6Y", "R5X /", "P8Y", "% of the time, and P8Y about 0%."),
        ("R6Y", "P16X", "E8X", "Taking the hit with E8X would score nothing."),
        ("R6Y", "S20X", "S20X zero", "S20X saves for later what S20X zero would spend."),
        ("R6Y", "P8Y trap kind", "P8Y", "catches alice's next face-up Piranha, and P8Y alone"),
        ("R6Y trap kind", "P8Y rest", "P8Y", "Rest clears what alice has set, and P8Y alone"),
        ("R6Y hide", "P8Y", "E8X", "Beware: alice's [?] may be a trap."),
        ("R6Y, P8Y", "A3X", "S9X", "S9X could let bob score 4 for a run of 4."),
        ("R6Y, P8Y, S9X, R5X, A12Y", "P16X +", "A7X", "P16X + scores 6 for a run of 6, and A7X"),
    ],
)
def test_a_reason_sets_one_move_against_the_other(moves, better, worse, words):
    view, pair = view_after(moves), [lv.parse_move(move) for move in (better, worse)]
    trials = Trials(as_learnt(view, "careful"), pair, "careful", Random(0))
    trials.run(20, lambda: True)
    assert words in why(WHERE, trials.contrast(*pair))


def test_a_lead_is_not_said_to_lose_to_its_own_kind():
    view = Table("P2Y E20Y", "E1X S1X", spare="").view
    pair = [lv.Move(character) for character in reversed(view.hand)]
    trials = Trials(view, pair, "easy", Random(0))
    trials.run(1, lambda: True)
    contrast = trials.contrast(*pair)._replace(causes={})
    better = contrast.better._replace(chance=1, beats={"A", "E"})
    assert why(WHERE, contrast._replace(better=better)).startswith("P2Y beats Angler, which")


def test_moves_that_are_as_good_are_named():
    table = Table("R6Y R7Y", "S1X S2X", spare="", extra_limit=0).play("R6Y")
    assert re.fullmatch(
        r"Hint: play S[12]X\. S[12]X is about as good\.", hint(WHERE, advised(table.view, "easy"))
    )


def test_a_last_character_needs_no_reason():
    found = advised(view_after("R6Y", ("R6Y", "S1X")), "easy")
    assert hint(WHERE, found) == "Hint: play S1X. You have no choice of character."


@pytest.mark.parametrize(
    ("level", "allowed", "new"),
    [
        ("easy", (), ()),
        ("careful", (), ()),
        ("daring", lv.SIGNS, lv.SIGNS),
        ("tricky", (*lv.SIGNS, "zero", "opposite"), ("zero", "opposite")),
        ("hard", lv.KIT, ("devastating trap", "motion")),
    ],
)
def test_a_hint_keeps_to_the_pieces_of_the_level(level, allowed, new, quick):
    views = [match.view(*match.awaited) for match, *_ in calm_game("uneven", 1)]
    moves = [advised(view, level).move for view in views]
    pieces = {move.piece for move in moves} - {None}
    assert pieces <= set(allowed)
    assert bool(pieces.intersection(new)) == any(move.mon for move in moves) == bool(new)


def test_a_hint_that_gives_up_a_hit_that_a_tip_takes_names_a_way_to_take_it(quick):
    seen = Counter()
    for match, *_ in (step for seed in range(12) for step in calm_game("even", seed, "easy")):
        view = match.view(*match.awaited)
        found = tip(WHERE, view, ("twin", "game"), can_hint=True, is_first_game=False)
        if not (found and "takes this hit" in found.text):
            continue
        assert "may be better kept" in found.text
        for level in ("easy", "hard"):
            given = advised(view, level)
            if odds_of(view, given.move) == 0:
                named = re.findall(bench.MOVE, hint(WHERE, given))
                assert any(odds_of(view, lv.parse_move(move)) for move in named)
                seen[level, bool(given.unlearnt)] += 1
    assert seen.keys() >= {("easy", True), ("hard", False)}
