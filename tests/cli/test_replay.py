import re

import pytest

from .samples import CHECKOUT, LEVIATHAN, LEVIATHAN_GAMES, OPENING, UNDERCUT, UNDERCUT_RESULT


def test_the_referees_leviathan_games(gameroom):
    run = gameroom("replay", LEVIATHAN_GAMES, "--json")
    answers = [{"error_at": it["move"]} if "error" in it else it for it in run.answers]
    assert answers == [record["expect"] for record in LEVIATHAN_GAMES]
    assert run.status == 1


@pytest.mark.parametrize(
    ("moves", "scores", "winner"),
    [([[3, 4]], [7, 0], 0), ([[1, 5]], [1, 5], 1), ([[5, 5]], [5, 5], None)],
)
def test_a_finished_undercut_game(gameroom, moves, scores, winner):
    run = gameroom("replay", [{"game": "undercut", "goal": 5, "moves": moves}], "--json")
    assert (run.status, run.answers) == (0, [{"scores": scores, "over": True, "winner": winner}])


@pytest.mark.parametrize("record", [UNDERCUT, OPENING])
@pytest.mark.parametrize(
    ("reason", "winner", "words"),
    [
        ("resigned", 0, "A player resigned. Seat 0 wins."),
        ("timeout", 1, "Time ran out. Seat 1 wins."),
        ("left", 1, "A player left. Seat 1 wins."),
        ("stopped", None, "The game was stopped. There is no result."),
    ],
)
def test_a_game_that_ended_outside_its_rules(gameroom, record, reason, winner, words):
    ended = {**record, "ended": {"reason": reason, "winner": winner}}
    before, after = gameroom("replay", [record, ended], "--json").answers
    assert not before["over"]
    assert after == {**before, "over": True, "winner": winner}
    assert gameroom("replay", [ended]).out.endswith(f"{words}\n")


@pytest.mark.parametrize(
    ("record", "reason", "move"),
    [
        ({"moves": []}, '"game" must be one of: undercut, leviathan.', None),
        ({**UNDERCUT, "moves": [[3, 4], [1, 1], [6, 1]]}, "from 1 to 5", 2),
        ({**UNDERCUT, "goal": 5}, "already over", 1),
        ({**UNDERCUT, "ended": {"reason": "bored"}}, "resigned, timeout, left, stopped", None),
        ({**LEVIATHAN, "ended": {"reason": "left", "winner": 1}}, "another result", None),
    ],
)
def test_a_bad_record_is_named_and_the_next_is_read(gameroom, record, reason, move):
    run = gameroom("replay", [record, UNDERCUT], "--json")
    refusal, result = run.answers
    assert reason in refusal.pop("error")
    assert (run.status, refusal, result) == (1, {"move": move}, UNDERCUT_RESULT)


def test_a_person_is_told_the_line_and_the_move(gameroom):
    run = gameroom("replay", [UNDERCUT, {**UNDERCUT, "goal": 5}])
    assert run.err.endswith("records.json, line 2, move 2: The game is already over.\n")
    assert run.out.splitlines() == [
        "Flaunt1 to 40. Each pair is seat 0, seat 1.",
        "round  picks  points      total",
        "    1  3, 4   7, 0        7, 0        seat 0 undercuts",
        "    2  3, 2   0, 8        7, 8        seat 1 undercuts",
        "Total: seat 0 has 7, seat 1 has 8. The game is not over.",
    ]


def test_the_points_that_a_person_reads_add_up_to_the_score(gameroom):
    games = [record for record in LEVIATHAN_GAMES if "scores" in record["expect"]]
    for record, text in zip(games, gameroom("replay", games).out.split("\n\n")):
        gains = re.findall(r"\+(\d+) to seat (\d)", text)
        totals = [sum(int(points) for points, to in gains if to == seat) for seat in "01"]
        assert totals == record["expect"]["scores"]
        assert len(re.findall(r"seat \d (?:leads|answers)", text)) == len(record["moves"])


def test_the_examples_in_the_manual(gameroom):
    manual = (CHECKOUT / "docs" / "records.md").read_text(encoding="utf-8")
    record, shown = re.search(r"(?s)echo '(.*?)' \| gameroom replay -\n(.*?)```", manual).groups()
    assert gameroom("replay", record).out == shown
    deal = re.search(r"(?s)```json\n(.*?)```", manual)[1]
    assert gameroom("replay", deal, "--json").answers[0]["hits"] == [1]
