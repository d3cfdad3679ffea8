import pytest

from .samples import LEVIATHAN, OPENING, UNDERCUT, cases

START = {"game": "undercut"}


def test_the_default_undercut_advice_cannot_be_exploited(gameroom):
    positions = cases("undercut-positions.jsonl")
    run = gameroom("advise", positions, "--json")
    assert (run.status, len(run.answers)) == (0, len(positions))
    for position, advice in zip(positions, run.answers):
        value, matrix = position["expect"]["value"], position["expect"]["matrix"]
        assert set(advice) == {"move", "mix", "value", "exact"}
        assert advice["value"] == pytest.approx(value, abs=0.001)
        assert advice["mix"][advice["move"] - 1] > 0
        for column in zip(*matrix):
            assert sum(p * cell for p, cell in zip(advice["mix"], column)) >= value - 0.001


def test_a_seed_repeats_the_run_but_not_each_draw(gameroom):
    def moves(seed):
        run = gameroom("advise", [START] * 30, "--json", "--seed", seed)
        return [advice["move"] for advice in run.answers]

    assert moves("0") == moves("0") != moves("1")
    assert len(set(moves("0"))) > 1


def test_the_level_is_used(gameroom):
    always_five = {"game": "undercut", "goal": 100, "moves": [[1, 5]] * 10}
    (advice,) = gameroom("advise", [always_five], "--json", "--level", "HARD").answers
    assert advice["mix"][3] > 0.9


@pytest.mark.parametrize("level", ["easy", "normal", "daring", "hard"])
def test_leviathan_advice_is_legal_and_repeatable(gameroom, level):
    first, again = (
        gameroom("advise", [OPENING], "--json", "--level", level, "--seed", "1") for _ in range(2)
    )
    assert first == again
    (advice,) = first.answers
    assert list(advice) == ["move"]
    played = {**OPENING, "moves": [*OPENING["moves"], advice["move"]]}
    assert gameroom("replay", [played]).status == 0


def test_advice_for_a_person(gameroom):
    undercut, leviathan = gameroom("advise", [START, OPENING], "--level", "easy").out.split("\n\n")
    assert "Seat 0 picks" in undercut
    assert "expects 0.500" in undercut
    assert "Seat 0 holds" in leviathan
    assert "At level easy it answers E13X with: " in leviathan


@pytest.mark.parametrize(
    ("record", "level", "reason"),
    [
        (START, "daring", "Undercut has no level daring"),
        (OPENING, "perfect", "Choose from: easy, basic, normal, "),
        ({**UNDERCUT, "goal": 8}, "easy", "The game is over"),
        ({**UNDERCUT, "ended": {"reason": "stopped"}}, "easy", "The game is over"),
        (LEVIATHAN, "easy", "The game is over"),
        ({"game": "leviathan", "goal": 99, "deals": [LEVIATHAN]}, "easy", "Add the hands"),
    ],
)
def test_where_there_is_no_advice(gameroom, record, level, reason):
    run = gameroom("advise", [record], "--json", "--level", level)
    (refusal,) = run.answers
    assert reason in refusal["error"]
    assert (run.status, refusal["move"]) == (1, None)
