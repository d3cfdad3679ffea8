"""The designer's examples, as the rules complete them."""

from fractions import Fraction

import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.chance import starting_mon
from gameroom.rules.leviathan.formations import best_formation, run_formation, tail_of

from .scripts import Table, characters, one_hit


def formation(snake):
    return best_formation(tail_of(characters(snake)))


def of_kinds(kinds):
    """The formation of these kinds, with numbers and sides that make none."""
    sides = "XXY" * len(kinds)
    return formation(" ".join(f"{kind}{at + 1}{sides[at]}" for at, kind in enumerate(kinds)))


@pytest.mark.parametrize("answer", ["P8Y", "A12Y"])
def test_ray_beats_piranha_and_angler(answer):
    hit = one_hit("R6Y", answer).hit
    assert (hit.winner, hit.reason) == (0, "kind")


def test_opposite_lets_the_angler_win():
    hit = one_hit("R6Y", "A12Y opposite").hit
    assert (hit.winner, hit.reason, hit.reversed) == (1, "kind", True)


def test_times_lifts_the_answer():
    hit = one_hit("R6Y", "P8Y *", rolls=["1+1+1"]).hit
    assert (hit.winner, hit.numbers) == (1, (6, 24))


def test_divide_cuts_the_lead():
    hit = one_hit("R12Y", "A8Y /", rolls=["2+2+1"]).hit
    assert (hit.winner, hit.numbers) == (1, (2, 8))


def test_a_challenge_uses_the_piece_that_spells_both_sides():
    table = one_hit("R6Y", "A9X *", rolls=["1+1+1"])
    assert table.hit.numbers == (6, 27)
    assert set(lv.KIT) - table.match.view(1).kit == {"*", "YX"}


def test_a_rate_of_one_becomes_five():
    rate = lv.rate_of("2-5+4")
    assert (rate.value, str(rate)) == (5, "2-5+4 = 1 → 5")


def test_a_negative_rate_loses_its_sign_and_keeps_its_fraction():
    rate = lv.rate_of("3/5-4")
    assert (rate.value, str(rate)) == (Fraction(17, 5), "3/5-4 = -3.4 → 3.4")


@pytest.mark.parametrize("lead", ["R20Y", "R6Y zero", "R6Y opposite", "R6Y hide", "R6Y trap kind"])
def test_zero_answers_anything(lead):
    hit = one_hit(lead, "P1X zero").hit
    assert (hit.winner, hit.reason) == (1, "zero")


def test_an_open_kind_trap_waits_for_the_opponents_ray():
    table = Table("R6Y A2X", "A3X R9X").play("R6Y trap kind open, A3X, A2X")
    assert table.snake == "R6Y! A3X A2X"
    table.play("R9X")
    assert table.one(lv.TrapSprung) == lv.TrapSprung(
        0, 0, *characters("R6Y"), "kind", ("R", 9, "X")
    )
    assert (table.hit.winner, table.hit.reason) == (0, "caught")
    assert table.all(lv.Scored)[0] == lv.Scored(0, "trap", 3, 0, "kind")


def test_two_kinds_in_turn_score_4_5_9_and_start_again():
    scored = [of_kinds(("RA" * 5)[:length]) for length in range(3, 11)]
    assert [found and found.points for found in scored] == [None, 4, 5, 9, None, None, None, 4]


def test_two_numbers_in_turn_score_4():
    assert formation("R6X R5X A6Y A5X R6X") == ("pattern", "number", 5, 4)


def test_sides_in_pairs_score_4():
    assert formation("R1Y R2Y A3X A4X R5Y R6Y A7X A8X") == ("pattern", "side", 8, 4)


def test_sides_in_turn_score_4():
    assert formation("R6Y P6X P5Y S3X") == ("pattern", "side", 4, 4)


def test_pattern_or_alike_not_both():
    table = Table("R6Y P6Y", "P6X S6X").play("R6Y, P6X, P6Y, S6X opposite")
    assert table.all(lv.Scored) == [lv.Scored(1, "pattern", 4, 3, "side", 4)]


def test_three_four_and_five_rays():
    assert [of_kinds("R" * length).points for length in (3, 4, 5)] == [3, 4, 5]


@pytest.mark.parametrize(
    ("snake", "is_run"), [("R1Y S2Y S3Y", False), ("R1Y A2Y P3Y", True), ("R6X P6X S6Y", True)]
)
def test_three_alike(snake, is_run):
    assert formation(snake).points == 3
    assert formation(snake).name == ("run" if is_run else "alike")
    assert bool(run_formation(tail_of(characters(snake)))) == is_run


@pytest.mark.parametrize(("hits", "points"), [(3, 5), (4, 7), (10, 19)])
def test_hits_in_a_row(hits, points):
    table = Table("R9X " * hits, "R1Y " * hits)
    scored = [e for _ in range(hits) for e in table.play("R9X, R1Y").all(lv.Scored)]
    assert sum(event.points for event in scored if event.bonus == "streak") == points


def test_mon_for_totals_162_and_156():
    hands = characters("R18X " * 9), characters("A12Y " * 13)
    assert starting_mon(hands) == starting_mon(hands[::-1]) == 168


def test_knockout_with_no_limit():
    table = Table("R6Y S1X P2Y", "A1X P3X P4Y E5X", "knockout").play("R6Y, A1X, P3X, P4Y")
    assert (str(table.view.lead.shown), table.view.lead.wins) == ("R6Y", 3)
    table.play("E5X, S1X")
    assert (str(table.view.lead.shown), table.view.lead.wins) == ("E5X", 2)
    table.play("P2Y")
    assert str(table.view.lead.shown) == "P2Y"
    assert table.match.hits == (0, 0, 0, 1, 1, 0)


def test_continued_first_character_can_be_the_fourteenth():
    rays = [f"R{number}X" for number in range(1, 14)]
    table = Table(" ".join(rays), "P1Y " * 27, "continued", spare="")
    for ray in rays:
        table.play(f"{ray}, P1Y")
    assert table.one(lv.TookBack) == lv.TookBack(0, 13)
    assert str(table.play("R1X").view.lead.shown) == "R1X"
