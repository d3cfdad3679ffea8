"""The private prompt and the hint, case by case."""

import pytest

from gameroom.cpu.leviathan import explain
from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import Table

from .reading import WORDING, marks, prompt, scene


def after(first, second, moves, **options):
    return Table(first, second, **{"spare": "", **options}).play(moves).match


def test_an_answer_in_full():
    match = after("R6Y S9X A1X", "P8Y R5X E2X A3Y", "R6Y, P8Y, S9X")
    assert prompt(match) == (
        "Your hand: E2X would beat the lead; A3Y R5X(+4 run) would not. Your answer to S9X?"
        " Next in a run: Ray. You may add a challenge (+ - * /) or an extra (3 left: zero,"
        " opposite, hide, trap, devastating trap, motion, rest). Also in kit: XX XY YX YY."
        ' Tip: "R5X *" multiplies its number by a dice roll, and the higher number counts.'
    )


def test_the_first_prompt_explains_a_character_and_the_kinds():
    text = prompt(Table("R6Y", "P8Y", spare="").match)
    assert "Your lead. Send me one, such as R6Y (kind Ray, number 6, side Y)." in text
    assert "Angler beats Eel and Piranha" in text


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ("R6Y hide", "The lead [?] is face down. Your answer?"),
        ("R6Y zero", "Only a zero beats a zero."),
        ("R6Y opposite", "R6Y (opposite: the weaker takes the hit)? None would beat it alone."),
    ],
)
def test_no_winner_is_marked(lead, words):
    text = prompt(after("R6Y", "S1X E2Y", lead))
    assert [wins for _, wins, _ in marks(text)] == [False, False]
    assert words in text


def test_a_run_that_the_hand_cannot_carry_on():
    assert "Next in a run: Shark (none held)." in prompt(after("R6Y A1X", "P8Y A2X", "R6Y, P8Y"))


def test_an_open_trap_is_named_as_one():
    text = prompt(after("R6Y", "S1X", "R6Y trap run open"))
    assert "Your answer to R6Y! (a trap)?" in text
    assert "alice has a trap set." in text


def test_anything_beats_a_caught_lead():
    text = prompt(after("P1Y S6X", "S2Y A1X R1X", "P1Y, S2Y trap kind, S6X"))
    assert text.startswith("Your hand: A1X R1X would beat the lead. Your answer to S6X (caught)?")


def test_both_players_are_told_of_a_streak_at_stake():
    table = Table("R6Y R7X S1X", "P1X A2Y").play("R6Y, P1X, R7X, A2Y")
    assert "Taking this hit adds 5 for your streak." in prompt(table.match)
    assert "Losing this hit gives alice 5 points." in prompt(table.play("S1X").match)


def test_a_used_superiority_piece_limits_a_challenge_to_one_side():
    moves = "R20Y, A1Y +, S5Y"
    match = after("R20Y S5Y", "A1Y A2X A3Y", moves, rolls=["1+1+1"])
    assert "a challenge (- * /, side X only)" in prompt(match)


def test_out_of_turn_it_shows_the_hand_the_kit_the_mon_and_what_is_set():
    match = after("R6Y A1X", "P8Y", "R6Y trap number mon 2", variant="uneven")
    assert prompt(match, 0) == (
        "Your hand: A1X. It is bob's move; I will tell you when it is yours. Kit: + - * / XX XY YX"
        " YY, zero, opposite, hide, devastating trap, motion, rest (extras left to play: 2)."
        " Mon: 7. You have set: R6Y trap number."
    )
    assert "alice's [?] may be a trap." in prompt(match, 1)
    assert "Mon" not in prompt(match, 1)


def test_extras_are_not_offered_past_the_limit():
    assert "zero" not in prompt(Table("R6Y", "P8Y", extra_limit=0).match)


def test_an_empty_hand_in_knockout():
    match = after("R6Y", "P8Y A1X", "R6Y, P8Y", variant="knockout")
    assert prompt(match, 0).startswith("Your hand: empty. It is bob's move")


@pytest.mark.parametrize(
    ("moves", "advised", "words"),
    [
        ("R6Y", "S1X", "Hint: play S1X. It takes the hit."),
        ("R6Y", "P8Y", "It gives up this hit"),
        ("R6Y", "P8Y +", "It takes the hit."),
        ("R6Y", "S1X *", "% of the time."),
        ("R6Y hide", "P8Y rest", "Its Rest clears what your opponent has set."),
        ("R6Y hide", "P8Y", "alice's [?] may be a trap."),
        ("R6Y", "P8Y trap side", "catches the next character of its side."),
        ("R6Y", "P8Y trap alike", "steals the next alike points."),
        ("R6Y, P8Y", "S9X", "It holds against Angler and Ray"),
        ("R6Y, P8Y", "S9X opposite", "It holds against Eel and Piranha"),
        ("R6Y, P8Y", "S9X", "The hit scores 3 for a run of 3."),
        ("R6Y, P8Y, S9X", "R5X", "Even in a lost hit it scores 4 for a run of 4."),
        ("R6Y, P8Y, S9X", "S1X motion", "takes back the hit lost to R6Y."),
    ],
)
def test_a_hint_says_why(moves, advised, words):
    view = Table("R6Y S9X", "P8Y S1X R5X").play(moves).view
    advice = explain(view, lv.read_move(advised, view))
    assert words in WORDING.hint(scene(private=True), view, view.seat, advice)
