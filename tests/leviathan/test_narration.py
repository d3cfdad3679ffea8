"""The channel's lines, case by case."""

import pytest

from gameroom.rules import leviathan as lv
from gameroom.text import total
from Leviathan.messages.narration import explain, head_start, recap
from tests.rules.leviathan.scripts import Scripted, Table

from .reading import WORDING, narration, scene


def told(first, second, moves, **options):
    table = Table(first, second, **options).play(moves)
    return narration(table.match, table.events)


@pytest.mark.parametrize(
    ("move", "what"),
    [
        ("R6Y", "R6Y"),
        ("R6Y opposite mon 40", "R6Y (opposite, 40 mon)"),
        ("R6Y zero", "00 (zero)"),
        ("R6Y hide", "[?] (face down)"),
        ("R6Y trap number", "[?] (face down)"),
        ("R6Y trap run", "[?] (face down)"),
        ("R6Y trap kind open", "R6Y! (a trap)"),
        ("R6Y trap streak open", "R6Y! (a trap)"),
    ],
)
def test_a_lead(move, what):
    assert told("R6Y", "P8Y", move, variant="uneven") == f"alice leads {what}. bob to answer."


def test_a_hit_in_full():
    assert told("R6Y S9X", "P8Y R5X", "R6Y, P8Y, S9X, R5X") == (
        "bob answers S9X with R5X. alice takes the hit (Shark beats Ray). alice +3 for a run of 3."
        " bob +4 for a run of 4. Snake: R6Y P8Y S9X R5X. Total: alice(3), bob(4). alice to lead."
    )


def test_a_move_is_explained_without_the_snake_or_the_total():
    assert explain(scene(), Table("R6Y", "P8Y", spare="").play("R6Y, P8Y").events) == (
        "bob answers R6Y with P8Y. alice takes the hit (Ray beats Piranha)."
        " The points are level, so hits count: 1 to 0."
    )


def test_long_nicks_get_the_short_form():
    first, second = "a" * 40, "b" * 40
    table = Table("R6Y S9X", "P8Y R5X", rolls=["1+1+1"]).play("R6Y, P8Y, S9X, R5X *")
    assert narration(table.match, table.events, scene((first, second))) == (
        f"{second} answers with R5X (*). The rate is 3. {second} takes the hit"
        f" (R5X now counts 15, against 9): +4 run. {first} +3 run. Snake: ... S9X R5X."
        f" Total: {first}(3), {second}(4). {second} to lead."
    )


def test_only_the_first_hit_says_that_hits_score_nothing():
    assert "A hit alone scores nothing" in told("R6Y", "P8Y", "R6Y, P8Y")
    assert "A hit alone" not in told("R6Y A1X", "P8Y A2X", "R6Y, P8Y, A1X, A2X")


@pytest.mark.parametrize(
    ("lead", "answer", "roll", "winner", "why"),
    [
        ("R6Y", "P8Y", None, "alice", "Ray beats Piranha"),
        ("R6Y", "S1X", None, "bob", "Shark beats Ray"),
        ("R6Y", "R9X", None, "bob", "same kind, 9 beats 6"),
        ("R6Y mon 10", "R9X", None, "alice", "same kind, 16 beats 9"),
        ("R6Y", "R6X", None, "alice", "same kind, 6 against 6: the lead holds"),
        ("A1Y opposite", "R6X", None, "alice", "Ray beats Angler, but Opposite reverses that"),
        ("R6Y opposite", "A1X opposite", None, "alice", "Ray beats Angler, and the two Opposites"),
        ("R6Y", "P8Y *", "2-5+4", "bob", "P8Y now counts 40, against 6"),
        ("R12Y", "A8Y /", "2+2+1", "bob", "R12Y now counts 2, against 8"),
        ("R12Y", "A8Y +", "2+1+1", "alice", "A8Y now counts 12, against 12: a challenge must"),
        ("R20Y", "A1Y -", "1-1*3", "bob", "a rate of 0 beats anything"),
        ("R6Y zero", "S1X", None, "alice", "a zero beats anything"),
        ("R6Y zero", "S1X zero", None, "bob", "the later zero counts"),
        ("R6Y hide", "S1X", None, "bob", "face down, so the reason is secret"),
        ("R6Y", "P8Y hide", None, "alice", "face down, so the reason is secret"),
        ("R6Y trap side", "S1Y", None, "alice", "a caught character loses"),
        ("R6Y trap side open", "S1Y *", "6*6*6", "alice", "a caught character loses"),
    ],
)
def test_the_reason_for_a_hit(lead, answer, roll, winner, why):
    hands = lead.split()[0], answer.split()[0]
    line = told(*hands, f"{lead},{answer}", variant="uneven", rolls=[roll])
    assert f"{winner} takes the hit ({why}" in line


@pytest.mark.parametrize(
    ("roll", "sentence"),
    [
        ("1+2+3", "The dice 1+2+3 make the rate 6."),
        ("6-3/2", "The dice 6-3/2 (left to right) make the rate 1.5."),
        ("1/6-4", "The dice 1/6-4, without the minus, make the rate about 3.83."),
        ("2-5+4", "The dice 2-5+4 make 1, which counts as the rate 5."),
        ("2-5+2", "The dice 2-5+2 make -1, which counts as the rate 5."),
    ],
)
def test_a_rate_is_told_in_words(roll, sentence):
    assert f" {sentence} " in told("R6Y", "P8Y", "R6Y, P8Y *", rolls=[roll])


@pytest.mark.parametrize(
    ("seen", "unseen", "seat", "words"),
    [
        ("", "S9X", 0, "You lead S9X. Snake: S9X."),
        ("", "S9X opposite", 1, "alice leads S9X (opposite). Snake: S9X."),
        (
            "R6Y, P8Y",
            "S9X, R5X",
            0,
            "You take the hit: S9X over R5X (Shark beats Ray). You get +3 for a run of 3."
            " bob +4 for a run of 4. Snake: R6Y P8Y S9X R5X.",
        ),
        (
            "R6Y",
            "P8Y, S9X",
            1,
            "alice takes the hit: R6Y over P8Y (Ray beats Piranha). Snake: R6Y P8Y S9X.",
        ),
        (
            "",
            "R6Y hide, P8Y",
            0,
            "You take the hit: [R6Y] over P8Y (face down, so the reason is secret)."
            " Snake: [?] P8Y.",
        ),
        (
            "R6Y hide",
            "P8Y hide",
            1,
            "You answer [?] with [P8Y] (face down). alice takes the hit (face down, so the reason"
            " is secret). Snake: [?] [?].",
        ),
        (
            "",
            "R6Y trap kind, R5X",
            0,
            "bob answers [?] with R5X. The kind trap R6Y catches it. You get +3 for the trap."
            " You take the hit (a caught character loses). Snake: [R6Y] R5X.",
        ),
        (
            "R6Y",
            "P8Y *",
            1,
            "You challenge R6Y with P8Y (its number * rate). The dice 1+1+1 make the rate 3."
            " You take the hit (P8Y now counts 24, against 6). Snake: R6Y P8Y.",
        ),
    ],
)
def test_a_recap(seen, unseen, seat, words):
    table = Table("R6Y S9X", "P8Y R5X", rolls=["1+1+1"])
    if seen:
        table.play(seen)
    turns = [table.play(move).events for move in unseen.split(",")]
    view = table.match.view(seat)
    assert recap(scene(), view, turns) == f"{words} {total(scene(), view.scores)}"


def test_there_is_nothing_to_recap_before_the_first_move():
    assert recap(scene(), Table("R6Y", "P8Y").view, []) == ""


def test_the_200_rule():
    line = told("P6Y", "R1X" + " A20X" * 9, "P6Y mon 195, R1X", variant="uneven")
    assert "alice takes the hit (201 against 1: 200 ahead beats any kind)." in line


@pytest.mark.parametrize(
    ("first", "second", "moves", "part"),
    [
        ("R6Y", "P8Y", "R6Y, P8Y -", "challenges R6Y with P8Y (the lead's number - rate)."),
        ("R6Y", "P8Y", "R6Y, P8Y *", "challenges R6Y with P8Y (its number * rate)."),
        ("R6Y", "R8Y", "R6Y hide, R8Y", "[?] with R8Y. Its kind turns up the hidden R6Y. bob"),
        ("R6Y", "S6X", "R6Y trap number, S6X", "number trap R6Y catches it. alice +9 for the trap"),
        ("R6Y", "S6X", "R6Y trap number, S6X", "Snake: [R6Y] S6X."),
        (
            "R6Y",
            "S6Y",
            "R6Y trap side, S6Y rest",
            "Rest turns up R6Y and disarms any opposing trap.",
        ),
        ("R6Y", "S6Y", "R6Y trap side open, S6Y rest", "Rest disarms every opposing trap."),
        ("R6Y", "S6Y", "R6Y, S6Y rest", "Rest finds nothing to disarm."),
        (
            "R6Y A1X",
            "P8Y S2X",
            "R6Y, P8Y, A1X, S2X motion",
            "it beats R6Y and takes back that earlier hit.",
        ),
        (
            "R6Y A1X",
            "P8Y A2X",
            "R6Y, P8Y, A1X, A2X motion",
            "not beat R6Y, so that earlier hit stays lost.",
        ),
        ("R6Y R1X", "R2Y R3X", "R6Y, R2Y, R1X, R3X", "bob +4 for 4 alike (same kind)."),
        ("R6Y S1Y", "A2X E3X", "R6Y, A2X, S1Y, E3X", "bob +4 for a pattern (two sides in turn)."),
        (
            "R6Y S9X",
            "P8Y E5X",
            "R6Y, P8Y, S9X, E5X trap run",
            "The devastating trap E5X springs. bob +3 (stolen) for a run of 3.",
        ),
        (
            "R6Y R7X R8X",
            "P1X P2Y A3Y",
            "R6Y, P1X, R7X, P2Y, R8X, A3Y",
            "alice +5 for a pattern (two kinds in turn) and +5 for a streak (3 hits in a row).",
        ),
    ],
)
def test_what_a_move_sets_off(first, second, moves, part):
    assert part in told(first, second, moves, rolls=["1+1+1"])


def test_a_lead_that_scores_gives_the_total():
    line = told("P1Y R6X", "S2Y", "P1Y, S2Y trap kind, R6X", spare="S3X E1X")
    assert "Total" not in line
    line = told("P1Y S6X", "S2Y", "P1Y, S2Y trap kind, S6X")
    assert line.endswith("bob +3 for the trap. Total: alice(0), bob(3). bob to answer.")


def test_the_snake_is_shown_as_far_back_as_the_shape():
    line = told("P1X S3X E5X P7Y", "E2Y A4Y R6X S8X", "P1X, E2Y, S3X, A4Y, E5X, R6X, P7Y, S8X")
    assert "Snake: P1X E2Y S3X A4Y E5X R6X P7Y S8X." in line


def test_knockout_says_who_stays_and_who_retires():
    table = Table("R6Y", "P8Y A1X", "knockout", knockout_limit=2).play("R6Y, P8Y")
    assert narration(table.match, table.events).endswith("R6Y stays; bob to answer.")
    line = narration(table.play("A1X").match, table.events)
    assert "R6Y retires after 2 hits." in line
    assert line.endswith("alice to lead.")
    line = told("R6Y", "P8Y", "R6Y zero, P8Y", variant="knockout", zero_limit=1)
    assert "00 retires at the limit of zero hits." in line


def test_continued_says_when_the_hand_comes_back():
    line = told("R6Y S1X", "P8Y A1X A2X", "R6Y, P8Y, S1X, A1X", variant="continued", spare="")
    assert "alice takes back all 2 characters." in line


def test_the_last_line_turns_everything_up_and_explains_a_tie_break():
    line = told("R6Y", "P8Y", "R6Y hide, P8Y", spare="")
    assert "Face down until now: R6Y." in line
    assert line.endswith("The points are level, so hits count: 1 to 0. Total: alice(0), bob(0).")


def test_a_deal_short_of_the_goal_leads_to_the_next():
    chance = Scripted(("R6Y", "P8Y"), ("A1X", "E1X"))
    match = lv.new_match(lv.Settings(goal=30, head_start=2), chance)
    assert head_start(scene(), match.view()) == "alice gets a head start of 2 points."
    for move in ("R6Y", "P8Y"):
        match, events = match.play(lv.parse_move(move), chance)
    assert narration(match, events).endswith(
        "Nobody has 30 yet, so deal 2 begins. bob gets a head start of 2 points."
        " Total: alice(2), bob(2). bob to lead."
    )
    assert recap(scene(), match.view(1), [events]) == (
        "alice takes the hit: R6Y over P8Y (Ray beats Piranha). Nobody has 30 yet, so deal 2"
        " begins. bob gets a head start of 2 points. Total: alice(2), bob(2)."
    )
    assert WORDING.status(scene(), match.view()).startswith("Deal 2. ")


def test_a_recap_takes_no_character_of_a_new_deal_for_one_of_the_last():
    chance = Scripted(("R6Y", "P8Y"), ("A1X S1X", "E1X S2X"))
    match, turns = lv.new_match(lv.Settings(goal=30), chance), []
    for move in ("R6Y hide", "P8Y", "A1X hide"):
        match, events = match.play(lv.parse_move(move), chance)
        turns.append(events)
    last_deal, _, new_deal = recap(scene(), match.view(1), turns).partition("deal 2")
    assert "[?] over P8Y" in last_deal
    assert "You lead [A1X] (face down)." in new_deal


def test_status_and_summary_keep_a_face_down_character_secret():
    match = Table("R6Y A2X", "P8Y").play("R6Y hide, P8Y, A2X opposite").match
    assert WORDING.status(scene(), match.view()) == (
        "Total: alice(0), bob(0). Hits: 1 and 0. In hand: 3 and 3. Snake: [?] P8Y A2X."
        " The lead is A2X (opposite: the weaker takes the hit)."
    )
    assert WORDING.summary(match.view()).endswith(": [?]>P8Y")


@pytest.mark.parametrize(
    ("moves", "variant", "hits"),
    [
        ("E15Y, R14X", "even", "E15Y>R14X"),
        ("E15Y, R14X *", "even", "E15Y<R14X(challenge)"),
        ("E15Y, R14X opposite", "even", "E15Y<R14X(opposite)"),
        ("E15Y opposite, R14X", "even", "E15Y(opposite)<R14X"),
        ("E15Y opposite, R14X opposite", "even", "E15Y>R14X"),
        ("E15Y, A1X +", "even", "E15Y>A1X(challenge)"),
        ("E15Y, R14X zero", "even", "E15Y<00"),
        ("E15Y trap side, A2Y", "even", "E15Y>A2Y(caught)"),
        ("E15Y mon 220, A1X", "uneven", "E15Y(mon)>A1X"),
        ("E15Y mon 5, R14X", "uneven", "E15Y>R14X"),
        ("E15Y opposite, A1X, R14X *", "knockout", "E15Y(opposite)>A1X E15Y<R14X(challenge)"),
    ],
)
def test_a_replay_marks_what_turned_a_hit(moves, variant, hits):
    table = Table("E15Y" + " S20X" * 5, "R14X A1X A2Y", variant, rolls=["2+2+2"]).play(moves)
    assert WORDING.summary(table.match.view()).endswith(f": {hits}")


def test_a_recap_leaves_a_plain_lead_to_the_question():
    plain, boosted = (Table("R6Y", "P8Y").play(move) for move in ("R6Y", "R6Y opposite"))
    assert recap(scene(), plain.view, [plain.events]).startswith("Snake: R6Y.")
    assert recap(scene(), boosted.view, [boosted.events]).startswith("alice leads R6Y (opposite).")
