"""Each piece and mode, and what its events tell."""

import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.errors import IllegalMove
from gameroom.rules.outcome import Outcome

from .scripts import Scripted, Table, one_hit


@pytest.mark.parametrize(
    ("lead", "answer", "winner", "reason", "numbers"),
    [
        ("R6Y", "R7X", 1, "number", (6, 7)),
        ("R6Y", "R6X", 0, "tie", (6, 6)),
        ("R6Y mon 1", "R7X", 0, "tie", (7, 7)),
        ("P6Y mon 200", "R7X", 1, "kind", None),
        ("P6Y mon 201", "R7X", 0, "overwhelming", (207, 7)),
        ("R6Y opposite", "P7X opposite", 0, "kind", None),
        ("R6Y zero", "E7X opposite", 0, "zero", None),
        ("R6Y hide", "E7X", 1, "hidden", None),
        ("P6Y mon 201", "R7X hide", 0, "hidden", None),
        ("R6Y hide", "R7X", 1, "number", (6, 7)),
        ("R6Y trap side", "E7Y opposite", 0, "caught", None),
    ],
)
def test_why_a_hit_is_won(lead, answer, winner, reason, numbers):
    hit = one_hit(lead, answer, variant="uneven", spare="E20X " * 12).hit
    assert (hit.winner, hit.reason, hit.numbers) == (winner, reason, numbers)


@pytest.mark.parametrize(
    ("sign", "numbers"), [("+", (7, 8)), ("-", (3, 5)), ("*", (7, 17)), ("/", (2, 5))]
)
def test_a_fraction_is_rounded_down_after_it_is_applied(sign, numbers):
    assert one_hit("R7Y", f"P5X {sign}", rolls=["3/5-4"]).hit.numbers == numbers


def test_a_rate_of_zero_wins_and_is_rolled_again_at_the_limit():
    table = Table("R20Y R20X", "P1X P2X P1Y", rolls=["1+1-2", "1+1-2", "1+1+1"], zero_limit=1)
    assert table.play("R20Y, P1X +").hit.reason == "zero rate"
    table.play("P2X, R20X, E20X, P1Y -")
    assert table.hit.rate.formula == "1+1+1"
    assert lv.to_record(table.match)["rolls"] == ["1+1-2", "1+1+1"]


def test_a_hide_turns_up_for_its_kind_but_stays_a_gap():
    table = Table("R1X R3X", "P2X R4X").play("R1X hide, P2X, R3X")
    assert table.snake == "[?] P2X R3X"
    assert table.play("R4X").one(lv.TurnedUp).cause == "hide"
    assert table.snake == "R1X P2X R3X R4X"
    assert table.all(lv.Scored) == [lv.Scored(1, "alike", 3, 3, "side", 3)]


def test_a_face_down_character_springs_nothing():
    assert one_hit("R1X trap kind", "R2X hide").snake == "[?] [?]"


def test_rest_disarms_before_it_lands_and_does_not_tell_the_sort():
    table = one_hit("R1Y trap side", "E2Y rest")
    assert [type(event) for event in table.events] == [
        lv.Laid,
        lv.Rested,
        lv.TurnedUp,
        lv.HitSettled,
    ]
    assert table.events == one_hit("R1Y hide", "E2Y rest").events


def test_a_devastating_trap_takes_the_points_of_its_own_hit():
    table = Table("R1X R3X", "P2X P4Y").play("R1X, P2X, R3X, P4Y trap alike")
    assert table.one(lv.TrapSprung).caught is None
    assert table.one(lv.Scored) == lv.Scored(1, "alike", 3, 2, "side", 3, stolen=True)
    assert table.match.scores == (0, 3)


def test_motion_joins_two_streaks():
    table = Table("R1X R2Y R3X E4X", "P5Y P6Y S7X R8Y").play("R1X, P5Y, R2Y, P6Y, R3X, S7X, R8Y")
    table.play("E4X motion")
    assert table.one(lv.MotionFought) == lv.MotionFought(0, 2, ("E", 4, "X"), ("S", 7, "X"), True)
    streaks = [(e.points, e.length) for e in table.all(lv.Scored) if e.bonus == "streak"]
    assert streaks == [(5, 0), (2, 4)]
    assert table.match.hits == (0, 0, 0, 0)


def test_a_standing_character_loses_its_opposite():
    table = Table("P1X", "R2Y R3X", "knockout").play("P1X opposite, R2Y")
    assert not table.view.lead.opposite
    assert table.play("R3X").match.hits == (0, 1)


@pytest.mark.parametrize(
    ("lead", "limit", "cause"), [("R1X", 2, "knockout_limit"), ("R1X zero", 0, "zero_limit")]
)
def test_a_character_retires_and_its_owner_leads(lead, limit, cause):
    table = Table("R1X", "P2Y P3X", "knockout", knockout_limit=limit).play(f"{lead}, P2Y, P3X")
    assert (table.one(lv.Retired).wins, table.one(lv.Retired).cause) == (2, cause)
    assert (table.match.awaited, table.view.lead) == ((0,), None)


def test_the_end_turns_up_all_but_a_zero_and_hits_break_a_tie():
    table = one_hit("R1X hide", "P2Y zero", spare="")
    assert table.snake == "R1X 00"
    assert table.events[-1] == lv.DealEnded(1, (0, 0), (0, 1), Outcome(1))
    with pytest.raises(IllegalMove, match="over"):
        table.play("R1X")


def test_a_goal_swaps_the_deal_but_not_the_seats():
    chance = Scripted(("R1X R1X", "P1Y P1Y"), ("A1X", "E2X E3X"))
    match = lv.new_match(lv.Settings.for_variant("uneven", goal=10), chance)
    for text in ("R1X", "P1Y", "R1X", "P1Y"):
        match, events = match.play(lv.parse_move(text), chance)
    assert events[-2:] == (lv.DealEnded(1, (3, 0), (2, 0), None), lv.DealStarted(2, 1, (2, 1)))
    assert (match.awaited, match.view(0).mon, match.view(1).mon) == ((1,), 0, 9)
    assert (match.view().hit_counts, match.view().hits) == ((2, 0), ())


def test_the_preview_tells_who_wins_and_what_it_scores():
    view = Table("R1X S3Y", "P2Y A4X R5X", spare="").play("R1X, P2Y, S3Y").view
    told = {str(p.character): (p.wins, p.points_if_won, p.points_if_lost) for p in lv.preview(view)}
    assert told == {"A4X": (False, 0, 0), "R5X": (False, 4, 4)}
    assert lv.run_ahead(view, 1) == ("R",)


def test_the_preview_marks_no_winner_against_a_face_down_lead():
    view = Table("R1X", "P2Y").play("R1X hide").view
    assert {entry.wins for entry in lv.preview(view)} == {None}
    assert {move.piece for move in lv.legal_moves(view)} == {None, *lv.EXTRAS} - {"motion"}


def test_the_knockout_limit_goes_by_the_deal():
    limits = [lv.Settings.for_variant(variant).knockout_limit for variant in lv.VARIANTS]
    assert limits == [0, 0, 0, 2, 0]
    assert tuple(lv.Settings.for_variant(name).variant for name in lv.VARIANTS) == lv.VARIANTS


@pytest.mark.parametrize(
    "options", [{"mode": "continued"}, {"goal": lv.MAX_GOAL + 1}, {"zero_limit": -1}]
)
def test_impossible_settings_are_refused(options):
    with pytest.raises(ValueError):
        lv.Settings(**options)
