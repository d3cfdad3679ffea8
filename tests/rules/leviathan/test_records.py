import json
from pathlib import Path

import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.errors import BadRecord

from .scripts import random_game

CASES = Path(__file__).parents[2] / "cases" / "leviathan-games.jsonl"
RECORDS = [json.loads(line) for line in CASES.read_text().splitlines()]
GAME = RECORDS[0]


def report(record):
    try:
        match = lv.from_record(record)
    except BadRecord as error:
        return {"error_at": error.move}
    return {
        "scores": list(match.scores),
        "over": match.outcome is not None,
        "winner": match.outcome and match.outcome.winner,
        "hits": list(match.hits),
    }


@pytest.mark.parametrize("line", range(len(RECORDS)))
def test_every_case_agrees_with_the_separate_referee(line):
    record = RECORDS[line]
    assert report(record) == (record.get("expect") or {"error_at": record["error_at"]})


def test_letter_case_does_not_matter():
    swapped = json.loads(json.dumps(GAME).swapcase().replace("TRUE", "true"))
    assert report(swapped) == GAME["expect"]


def test_options_left_out_have_their_defaults():
    uneven = next(record for record in RECORDS if record["deal"] == "uneven")
    record = {"deal": "uneven", "mode": "knockout", "hands": uneven["hands"]}
    assert lv.from_record(record).settings == lv.Settings.for_variant("uneven-knockout")


@pytest.mark.parametrize(
    ("change", "move", "says"),
    [
        ({"deal": "odd"}, None, "even, uneven"),
        ({"mode": "continued"}, None, "needs the deal"),
        ({"zero_limit": -1}, None, "whole number"),
        ({"hands": [["R6Y"], ["P8Y"]]}, None, "10 and 10"),
        ({"hands": [["R6Y"] * 10] * 2}, None, "4 of each kind"),
        ({"hands": [[6] * 10] * 2}, None, "such as"),
        ({"moves": [["R3Y"]]}, 0, "is text"),
        ({"moves": ["R3"]}, 0, "whole character"),
        ({"moves": [*GAME["moves"], "R3Y"]}, 20, "already over"),
        ({"rolls": []}, 15, "no roll"),
        ({"rolls": ["7+1+1"]}, 15, "from 1 to 6"),
    ],
)
def test_a_bad_record_names_its_fault(change, move, says):
    with pytest.raises(BadRecord, match=says) as refusal:
        next(lv.replay({**GAME, **change}))
    assert refusal.value.move == move


@pytest.mark.parametrize("variant", lv.VARIANTS)
@pytest.mark.parametrize("goal", [0, 40])
def test_a_record_restores_every_moment_and_replays_every_event(variant, goal):
    happened = []
    for _, _, match, events in random_game(variant, 1, goal):
        record = json.loads(json.dumps(lv.to_record(match)))
        restored = lv.from_record(record)
        assert restored == match
        assert [restored.view(seat) for seat in (0, 1)] == [match.view(seat) for seat in (0, 1)]
        happened += events
    first, *steps = lv.replay(record)
    assert first.events == (lv.DealStarted(1, 0, first.match.view().hand_sizes),)
    assert [event for step in steps for event in step.events] == happened
    assert steps[-1].match == match


def test_a_match_is_reported_by_the_seats_of_its_first_deal():
    hits = GAME["expect"]["hits"]
    assert report({"goal": 19, "deals": [GAME, GAME]}) == {
        "scores": [19, 19],
        "over": True,
        "winner": None,
        "hits": hits + [1 - seat for seat in hits],
    }


def test_changing_a_record_changes_no_later_one():
    match = lv.from_record({"goal": 50, "deals": [GAME, GAME]})
    for deal in lv.to_record(match)["deals"]:
        for items in (*deal["hands"], deal["moves"], deal["rolls"], deal):
            items.clear()
    assert lv.from_record(lv.to_record(match)) == match


def test_a_record_may_stop_between_two_deals():
    match = lv.from_record({"goal": 50, "deals": [GAME]})
    assert (match.outcome, match.awaited) == (None, ())


@pytest.mark.parametrize(
    ("goal", "deals", "move", "says"),
    [
        (50, [], None, "at least one"),
        (12, [GAME, GAME], None, "Deal 2: .*already over"),
        (50, [{**GAME, "moves": []}, GAME], None, "not finished"),
        (50, [GAME, {**GAME, "extra_limit": 4}], None, "options of the first"),
        (50, [GAME, {**GAME, "rolls": []}], 15, "Deal 2: .*no roll"),
    ],
)
def test_a_bad_match_names_the_deal(goal, deals, move, says):
    with pytest.raises(BadRecord, match=says) as refusal:
        lv.from_record({"goal": goal, "deals": deals})
    assert refusal.value.move == move
