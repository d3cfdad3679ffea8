import re
import time

import pytest

from gameroom.text import unformatted
from tests.stage.play import (
    begin,
    error,
    only,
    text,
    to,
)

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
    assert to("#games", net.said) == ["Your try at today's deal begins, in private.", first]
    assert re.fullmatch(r"alice: .* ([-+]\d+) .* number 1 of 1 so far\. Streak: 1 day\.", first)
    stage.set("plugins.Leviathan.variant", "uneven")
    bob.whisper("lvdaily")
    for _ in range(3):
        move(stage, bob)
    stage.reload("Leviathan")
    assert play_out(stage, bob) == first
    assert "number 1 of 2" in bob.query[-1]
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


@pytest.mark.parametrize("how", ["resign", "forget", "nick", "log in"])
def test_nothing_gives_a_second_try(stage, how):
    net = stage.network("services", accounts=True)
    ann = net.user("ann")
    ann.say(".lvdaily")
    assert "under way" in error(ann.say(".lvdaily"))
    assert "no hints" in error(ann.whisper("lvhint"))
    move(stage, ann)
    ann.whisper("lvleave")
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
    play(stage, alice)
    for asked in (alice.say, alice.whisper, bob.say):
        assert "no such game" in error(asked(".lvreplay 1"))
    assert "comes after midnight" in error(alice.whisper("lvreplay"))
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


@pytest.mark.parametrize("how", ["pause", "restart", "quit"])
def test_a_try_waits_for_its_player(stage, net, alice, how):
    alice.say(".lvdaily")
    move(stage, alice)
    if how == "quit":
        alice.quit()
    if how == "restart":
        net.disconnect()
        stage.reload("Leviathan")
        net.connect()
    stage.wait(20 * 3600)
    assert "number 1 of 1" in play_out(stage, net.user("alice") if how == "quit" else alice)


@pytest.mark.parametrize(("begins", "waits"), [(0, 23 * 3600), (22.5 * 3600, 3600)])
def test_a_try_closes_with_its_day_or_after_an_hour(stage, net, alice, begins, waits):
    stage.wait(begins)
    alice.say(".lvdaily")
    move(stage, alice)
    assert stage.wait(waits - 5) == []
    assert "not played out" in only(to("#games", stage.wait(10)))


def test_a_try_counts_from_its_first_move(stage, net, alice, history):
    alice.say(".lvdaily")
    assert "only one" in error(net.user("twin", alice.mask).say(".lvdaily"))
    assert "not used up" in only(alice.whisper("resign"))
    assert history().game(1) is None
    assert "number 1 of 1" in play(stage, alice)


def test_somebody_who_takes_no_private_messages_is_told_in_the_channel(stage, net, alice):
    net.refused["alice"] = "716"
    advice, answer = to("#games", alice.say(".lvdaily"))
    assert "/accept bot" in advice
    assert answer == "Your try at today's deal begins, in private."
    stage.wait(3600)
    net.refused.clear()
    alice.say("done")
    assert "Your hand:" in text(alice.query)
    assert "number 1 of 1" in play_out(stage, alice)


def test_an_idle_try_gives_way_to_a_table_and_is_taken_up_again(stage, alice, bob):
    alice.say(".lvdaily")
    move(stage, alice)
    assert "is waiting" in error(alice.say(".lvstart"))
    stage.wait(180)
    bob.say(".lvstart")
    alice.say(".lvjoin")
    assert "lvdaily takes it up again" in text(alice.query)
    assert "at a table" in error(alice.say(".lvdaily"))
    stage.reload("Leviathan")
    alice.say(".lvleave")
    for word in ("lvstatus", "status", "lvhand", "A5Y", "lvleave"):
        assert "lvdaily takes it up again" in text(alice.whisper(word))
    assert "Your hand:" in only(alice.whisper("lvdaily"))
    assert "number 1 of 1" in play_out(stage, alice)


def test_a_streak_counts_only_days_that_were_played_out(stage, alice):
    alice.say(".lvdaily")
    move(stage, alice)
    assert "Streak" not in text(alice.whisper("resign"))
    stage.wait(DAY)
    assert "Streak: 1 day." in play(stage, alice)


def test_a_streak_goes_on_under_a_fallback_nick_from_the_same_address(stage, net, alice):
    for days, nick in enumerate(["alice", "alice_", "alice"], 1):
        alice.rename(nick)
        assert f"Streak: {days} day" in play(stage, alice)
        stage.wait(DAY)
    assert "Streak: 1 day." in play(stage, net.user("alice__"))


def test_its_line_reaches_the_channel_after_a_kill(stage, net, alice):
    alice.say(".lvdaily")
    while table_of(stage, alice):
        net.kick("bot") if "#games" in net.channels else None
        move(stage, alice)
    net.disconnect()
    stage.reload("Leviathan")
    assert only(to("#games", net.connect())).startswith("alice: Daily deal:")


def test_it_neither_fills_nor_needs_a_private_place(stage, alice, bob, carol):
    stage.set("plugins.Leviathan.max_private_games", 1)
    for user, command in ((alice, "lvdaily"), (bob, "lvstart cpu"), (carol, "lvdaily")):
        user.whisper(command)
        assert table_of(stage, user).is_playing


@pytest.mark.parametrize("channel", ["#games", None])
def test_a_stranger_with_the_nick_gets_no_line_after_a_kill(stage, net, alice, channel):
    alice.say(".lvdaily")
    for _ in range(6):
        move(stage, alice)
    net.disconnect()
    stage.unload("Leviathan")
    alice.quit()
    stranger = net.user("alice", "other@elsewhere", channel=channel)
    heard = len(stranger.query)
    stage.load("Leviathan")
    net.connect()
    stage.wait(2 * DAY)
    assert stranger.query[heard:] == []


def test_status_in_the_channel_shows_nothing_of_the_daily_deal(stage, net, alice):
    alice.say(".lvdaily")
    while table_of(stage, alice):
        said = text(to("#games", alice.say(".lvstatus")))
        assert not re.search(r"\b[A-Z]\d+[XY]\b", said), said
        move(stage, alice)


def test_the_daily_deal_offers_no_hint(stage, alice):
    play(stage, alice)
    assert not [line for line in alice.query if "lvhint" in line]


def test_the_daily_deal_offers_no_rematch(stage, alice):
    play(stage, alice)
    assert "rematch" not in text(alice.whisper("A5Y"))


def test_an_inherited_record_gets_no_second_daily_try(stage, services):
    ann = services.user("ann")
    first = play(stage, ann)
    ann.log_in("ann")
    ann.change_host("ann@user/ann")
    ann.say(".lvdaily")
    assert not table_of(stage, ann), (first, play_out(stage, ann, -1), ann.query[-1])


@pytest.mark.parametrize(
    ("word", "at_party", "in_duel"),
    [
        ("resign", "leaves the party", "resigns"),
        ("status", "party", "Undercut"),
        ("quit", "ucleave", "ucleave"),
    ],
)
def test_an_idle_try_leaves_bare_words_to_what_is_on(stage, alice, bob, word, at_party, in_duel):
    alice.say(".lvdaily")
    move(stage, alice)
    stage.wait(180)
    bob.say(".ucparty")
    alice.whisper("3")
    assert at_party in text(alice.whisper(word))
    begin(alice, bob)
    assert in_duel in text(alice.whisper(word))
    assert table_of(stage, alice)


def test_a_bot_user_gets_one_try_from_two_addresses(net, register):
    register("ann", "*!ann@home.example").addHostmask("*!ann@phone.example")
    net.user("ann", "ann@home.example").say(".lvdaily")
    assert "only one" in error(net.user("annp", "ann@phone.example").say(".lvdaily"))
