import pytest

from gameroom.rules import undercut
from gameroom.rules.errors import BadRecord, IllegalMove, UnreadableMove
from gameroom.rules.outcome import Outcome


def played(moves, **fields):
    return undercut.from_record({"moves": moves, **fields})


@pytest.mark.parametrize(
    ("picks", "scores"),
    [([3, 4], (7, 0)), ([2, 1], (0, 3)), ([5, 5], (5, 5)), ([1, 5], (1, 5)), ([4, 2], (4, 2))],
)
def test_the_lower_of_two_neighbours_scores_both(picks, scores):
    assert played([picks]).scores == scores


@pytest.mark.parametrize(
    ("variant", "third"), [("undercut", 3), ("flaunt1", 9), ("flaunt2", 27), ("flaunt3", 5)]
)
def test_the_value_of_a_third_three(variant, third):
    assert played([[3, 1], [3, 5], [3, 1]], variant=variant).public.rounds[-1].points[0] == third


def test_being_undercut_keeps_the_streak_and_hands_over_its_value():
    rounds = played([[3, 5], [3, 2], [3, 5]], variant="flaunt1").public.rounds
    assert [r.points for r in rounds] == [(3, 5), (0, 8), (9, 5)]


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [([[1, 3]], None), ([[4, 4]], Outcome(None)), ([[4, 1]], Outcome(0)), ([[1, 5]], Outcome(1))],
)
def test_the_game_ends_at_the_goal(moves, outcome):
    assert played(moves, goal=4).outcome == outcome


def test_more_points_wins_when_both_pass_the_goal():
    assert played([[3, 5]], goal=3).outcome == Outcome(1)


def test_a_pick_can_be_changed_and_is_in_no_view():
    start = undercut.new_game()
    first, events = start.play(1, 2)
    changed, _ = first.play(1, 4)
    assert (events, changed.awaited) == ((), (0,))
    assert changed.view(0) == start.view(0)
    assert changed.play(0, 3)[0].scores == (7, 0)


def test_no_pick_after_the_end():
    with pytest.raises(IllegalMove):
        played([[5, 5]], goal=5).play(0, 1)


@pytest.mark.parametrize("text", ["0", "6", "3.5", "0x3", "010", "3 4", "", "9" * 400, "٣"])
def test_unreadable_picks(text):
    with pytest.raises(UnreadableMove):
        undercut.read_pick(text)


@pytest.mark.parametrize("bad", [[0, 1], [1, 6], [True, 1], [1.5, 2], [1], "12", ["1", "x"]])
def test_a_bad_move_is_named_by_its_index(bad):
    with pytest.raises(BadRecord) as caught:
        played([[1, 1], bad])
    assert caught.value.move == 1


def test_a_record_may_write_a_number_as_text_or_with_a_point():
    record = {"goal": "40", "moves": [[3.0, "4"], [" 5 ", "1.0"]]}
    assert undercut.from_record(record) == played([[3, 4], [5, 1]], goal=40)


def test_a_record_round_trips():
    record = {"game": "undercut", "variant": "flaunt2", "goal": 90, "moves": [[3, 4], [3, 2]]}
    assert undercut.to_record(undercut.from_record(record)) == record
