from random import Random

import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.errors import BadRecord

from .scripts import Scripted
from .test_records import GAME


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_the_first_leader_begins_with_it_in_every_view(variant):
    settings = lv.Settings.for_variant(variant, head_start=10)
    match = lv.new_match(settings, lv.RandomChance(Random(1)))
    assert match.awaited == (0,)
    assert [match.view(seat).scores for seat in (0, 1, None)] == [(10, 0)] * 3


def test_it_can_decide_a_deal_and_changes_no_hit():
    plain, ahead = lv.from_record(GAME), lv.from_record({**GAME, "head_start": 50})
    assert ahead.scores == (plain.scores[0] + 50, plain.scores[1])
    assert ahead.hits == plain.hits
    assert ahead.outcome.winner == 0


def test_each_deal_gives_it_to_its_own_leader_and_is_played_out():
    chance = Scripted(*[("R6Y", "R3X")] * 3)
    match = lv.new_match(lv.Settings(goal=8, head_start=4), chance)
    ends = []
    while match.awaited:
        for text in ("R6Y", "R3X"):
            match, events = match.play(lv.parse_move(text), chance)
        ends += [event for event in events if isinstance(event, (lv.DealEnded, lv.DealStarted))]
    assert ends == [
        lv.DealEnded(1, (4, 0), (1, 0), None),
        lv.DealStarted(2, 1, (1, 1), head_start=4),
        lv.DealEnded(2, (4, 4), (1, 1), None),
        lv.DealStarted(3, 0, (1, 1), head_start=4),
        lv.DealEnded(3, (8, 4), (2, 1), match.outcome),
    ]
    assert match.outcome.winner == 0


def test_a_record_has_the_key_only_when_there_is_one():
    assert "head_start" not in lv.to_record(lv.from_record(GAME))
    match = lv.from_record({"goal": 90, "deals": [{**GAME, "head_start": 3}] * 2})
    assert match.scores == (22, 22)
    assert lv.from_record(lv.to_record(match)) == match
    assert list(lv.replay(lv.to_record(match)))[-1].match.scores == (22, 22)


@pytest.mark.parametrize("points", [-1, lv.MAX_HEAD_START + 1])
def test_it_has_limits(points):
    with pytest.raises(ValueError, match="head_start must be from 0 to 100"):
        lv.Settings(head_start=points)
    with pytest.raises(BadRecord, match="from 0 to 100"):
        lv.from_record({**GAME, "head_start": points})
