import re
import time

import pytest

from gameroom.text import unformatted
from tests.stage.play import error, only, to

DAY = 86400


@pytest.fixture(autouse=True)
def morning(stage):
    stage.jump(DAY - time.time() % DAY + 3600)


@pytest.fixture
def history(stage):
    return lambda: stage.room("Leviathan").storage.history


def table_of(stage, user):
    live = (table for table in stage.tables("Leviathan") if table.is_live)
    return next((table for table in live if user.nick in table.names), None)


def move(stage, user, which=0):
    table = table_of(stage, user)
    user.whisper(str(table.position.view(table.index(table.people[0])).hand[which]))


def play_out(stage, user, which=0):
    """Returns the channel's line."""
    while table_of(stage, user):
        move(stage, user, which)
    return to("#games", user.network.said)[-1]


def play(stage, user, which=0):
    user.say(".lvdaily")
    return play_out(stage, user, which)


def test_the_same_moves_give_the_same_game_also_across_a_restart(stage, net, alice, bob, history):
    first = play(stage, alice)
    assert to("#games", net.said) == [first]
    assert re.fullmatch(r"alice: .* ([-+]\d+) .* number 1 of 1 so far\. Streak: 1 day\.", first)
    stage.set("plugins.Leviathan.variant", "uneven")
    bob.whisper("lvdaily")
    for _ in range(3):
        move(stage, bob)
    stage.reload("Leviathan")
    assert "number 1 of 2" in play_out(stage, bob)
    one, other = history().game(1), history().game(2)
    assert (one.record, one.seats[0].level) == (other.record, other.seats[0].level)


def test_each_day_and_each_network_has_its_own_deal(stage, alice, history):
    play(stage, alice)
    play(stage, stage.network("other").user("alice"))
    stage.wait(DAY)
    assert "Streak: 2 days." in play(stage, alice)
    stage.wait(2 * DAY)
    assert "Streak: 1 day." in play(stage, alice)
    assert len({str(history().game(number).record) for number in (1, 2, 3, 4)}) == 4


@pytest.mark.parametrize("how", ["resign", "timeout", "forget", "nick", "log in"])
def test_nothing_gives_a_second_try(stage, how):
    net = stage.network("services", accounts=True)
    ann = net.user("ann")
    ann.say(".lvdaily")
    assert "under way" in error(ann.say(".lvdaily"))
    assert "no hints" in error(ann.whisper("lvhint"))
    stage.wait(200) if how == "timeout" else ann.whisper("lvleave")
    assert "not played out" in to("#games", net.said)[-1]
    if how == "forget":
        assert "forgotten" in only(ann.say(".lvforget"))
    elif how == "nick":
        ann.rename("other")
    elif how == "log in":
        ann.log_in("somebody")
    assert "next try comes" in only(ann.say(".lvdaily"))
    assert "no recent game" in error(ann.say(".lvrematch"))


def test_the_board_has_todays_places_and_yesterdays_best(stage, alice, bob, carol):
    lines = [play(stage, alice), play(stage, bob, -1)]
    margins = {line.partition(":")[0]: int(re.search(r"[-+]\d+", line)[0]) for line in lines}
    best = max(margins, key=margins.get)
    assert f"Today's deal: 1. {best} {margins[best]:+}, " in unformatted(only(bob.say(".lvdaily")))
    stage.wait(DAY)
    board = unformatted(only(carol.say(".lvdaily board")))
    assert f"out yet. Best yesterday: {best} {margins[best]:+}" in board


def test_it_is_hidden_until_the_day_and_its_last_try_are_over(stage, alice, bob, history):
    stage.set("plugins.Leviathan.move_timeout", 7200)
    play(stage, alice)
    for asked in (alice.say, alice.whisper, bob.say):
        assert "no such game" in error(asked(".lvreplay 1"))
    assert "no game to show" in error(alice.whisper("lvreplay"))
    assert {line.to for line in alice.say(".lvreview")} == {"alice"}
    stage.wait(DAY - 3660)
    bob.say(".lvdaily")
    assert "bob" not in only(alice.say(".lvstatus"))
    stage.wait(120)
    stage.reload("Leviathan")
    assert history().public.game(1) is None
    play_out(stage, bob)
    assert [game.id for game in history().public.latest_games(5)] == [2, 1]
    assert bob.say(".lvreplay 1")[0].startswith("Game 1,")


def test_a_try_from_a_secret_channel_stays_hidden(stage, net, alice, history):
    net.mode("+s")
    play(stage, alice)
    net.mode("-s")
    stage.wait(DAY)
    assert history().public.game(1) is None
    assert alice.whisper("lvreplay")[0].startswith("Game 1,")


def test_it_moves_no_ladder_and_forgetting_and_merging_cover_it(stage, net, alice, bob, owner):
    for user in (alice, bob, net.user("cy")):
        play(stage, user)
    assert only(alice.say(".lvstats")) == "alice (unverified) has played no rated game yet."
    owner.say(".lvmerge bob alice")
    owner.say(".lvforget cy")
    board = unformatted(only(owner.say(".lvdaily board")))
    assert re.fullmatch(r"Today's deal: 1\. alice [-+]\d+\.", board)
