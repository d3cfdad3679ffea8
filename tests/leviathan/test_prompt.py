"""The private prompt, case by case."""

import pytest

from Leviathan.teaching.tips import tip
from tests.rules.leviathan.scripts import Table

from .reading import hand, marks, prompt, scene


def after(first, second, moves, **options):
    return Table(first, second, **{"spare": "", **options}).play(moves).match


HANDS = (
    "A3X A12Y E4X E15Y P2Y P11X R6Y R17X S9X S14Y",
    "A7X A19Y E8X E13Y P8Y P16X R5X R10Y S1Y S20X",
)


def test_an_answer_in_full():
    assert prompt(after(*HANDS, "R6Y, P8Y, S9X")) == (
        "alice holds 2A 2E 2P 1R 1S. A run needs Ray, then Angler. alice scores 3 whoever takes"
        " the hit. Your hand: E8X E13Y P16X S20X would win; A7X A19Y R5X(+4 run) R10Y(+4) S1Y"
        " would not. Your answer to S9X?"
    )


def test_what_the_lead_scores_is_told_however_little_room_there_is():
    match = after(*HANDS, "R6Y, P8Y, S9X, R5X, A12Y, E13Y, P2Y")
    assert prompt(match, room=0) == (
        "alice can score 5. Your hand: A7X A19Y E8X P16X R10Y S1Y S20X. Your answer to P2Y?"
    )


def test_a_character_that_was_not_seen_stays_among_the_opponents_kinds():
    assert "alice holds all but 1 of 2A 2E 2P 2R 2S." in prompt(after(*HANDS, "R6Y zero"))


def test_points_that_a_trap_would_steal_are_no_threat():
    table = Table("R6Y R7X S1X S2X", "P1X A2Y").play("R6Y, P1X trap streak, R7X, A2Y, S1X")
    assert "Losing" not in prompt(table.match)


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ("R6Y hide", "Your answer to [?], which is face down?"),
        ("R6Y zero", "Only a zero beats a zero."),
        ("R6Y opposite", "None would win alone. Your answer to R6Y (opposite: the weaker takes"),
    ],
)
def test_no_winner_is_marked(lead, words):
    text = prompt(after("R6Y", "S1X E2Y", lead))
    assert [wins for _, wins, _ in marks(text)] == [False, False]
    assert words in text


def test_a_run_is_shown_only_to_a_hand_that_can_make_it():
    assert "run" not in prompt(after("R6Y S1X", "P8Y A2X", "R6Y, P8Y, S1X"))
    assert "A run needs Ray, then Angler." in prompt(after("R6Y S1X", "P8Y R2X", "R6Y, P8Y, S1X"))


@pytest.mark.parametrize(
    ("moves", "warning"),
    [
        ("R6Y, P8Y", "Leading Eel/Shark opens +3/+4 to bob. Your lead."),
        # A Ray after a Shark would make a run, but bob has laid the last one.
        ("P11X, R5X, R10Y, S9X, R6Y, P8Y", "Leading Eel opens +3 to bob. Your lead."),
    ],
)
def test_a_lead_is_not_marked_without_the_run_that_it_opens(moves, warning):
    match = after(*HANDS, moves)
    marked = [text for room in range(60, 300, 5) if "(+" in (text := prompt(match, room=room))]
    assert marked
    assert all(warning in text for text in marked)


def test_an_open_trap_is_named_as_one():
    text = prompt(after("R6Y", "S1X", "R6Y trap run open"))
    assert "Your answer to R6Y! (a trap)?" in text
    assert "alice has a trap set." in text


def test_anything_beats_a_caught_lead():
    text = prompt(after("P1Y S6X", "S2Y A1X R1X", "P1Y, S2Y trap kind, S6X"))
    assert text.endswith("Your hand: A1X R1X would win. Your answer to S6X (caught)?")


def test_both_players_are_told_of_a_streak_at_stake():
    table = Table("R6Y R7X S1X", "P1X A2Y").play("R6Y, P1X, R7X, A2Y")
    assert "Taking this hit adds 5 (3 in a row)." in prompt(table.match)
    assert "Losing gives alice 5 points." in prompt(table.play("S1X").match)


def test_the_superiority_pieces_are_named_once_one_is_used():
    moves = "R20Y, A1Y +, S5Y"
    match = after("R20Y S5Y", "A1Y A2X A3Y", moves, rolls=["1+1+1"])
    assert "- * /. Superiority pieces (the lead's side, then yours): XX XY YX." in hand(match, 1)


def test_out_of_turn_it_shows_the_hand_the_kit_the_mon_and_what_is_set():
    match = after("R6Y A1X", "P8Y", "R6Y trap number mon 2", variant="uneven")
    assert hand(match, 0) == (
        "Your hand: A1X. It is bob's move. Signs to challenge"
        " with: + - * /. You may play 2 more extras: zero, opposite, hide, devastating trap,"
        " motion, rest. Mon: 7. You have set: R6Y trap number. Help: lvrules kit."
    )
    assert "alice's [?] may be a trap." in hand(match, 1)
    assert "Mon" not in hand(match, 1)


def test_extras_are_not_listed_past_their_limits():
    assert "You have no extras left." in hand(Table("R6Y", "P8Y", extra_limit=0).match, 0)
    assert "zero" not in hand(Table("R6Y", "P8Y", zero_limit=0).match, 0)


def test_the_first_tip_reads_a_character():
    text = tip(scene(), Table("R6Y", "P8Y", spare="").view, (), can_hint=True).text
    assert '"R6Y": its kind is Ray (R), its number 6 and its side Y.' in text


def test_an_empty_hand_in_knockout():
    match = after("R6Y", "P8Y A1X", "R6Y, P8Y", variant="knockout")
    assert hand(match, 0).startswith("Your hand: empty. It is bob's move")
