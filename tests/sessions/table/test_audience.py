"""A game from the query alone, a channel that can still talk, and a newcomer's first words."""

import re

import pytest

from tests.stage.play import begin, error, only, play_round, to

TOTAL = re.compile(r"Total: \w+\(-?\d+\), \w+\(-?\d+\)\.")


def play_leviathan(*players, since=0):
    """Each reads only their query, and plays the first character of the hand that it shows."""
    answered = dict.fromkeys(players, since)
    for _ in range(60):
        for player in players:
            lines, answered[player] = player.query[answered[player] :], len(player.query)
            text = " ".join(line for line in lines if not line.startswith("Tip"))
            if "The game is over" in text and all("is over" in p.query[-1] for p in players):
                return
            if re.search("Your (lead|answer)", text):
                player.whisper(re.search(r"Your hand:.*?([AEPRS]\d+[XY])", text)[1])
    pytest.fail(f"The game did not end: {[player.query[-2:] for player in players]}")


def tips(player):
    return [line for line in player.query if "Tip: " in line]


@pytest.mark.parametrize("commentary", ["full", "brief"])
def test_undercut_from_the_query_alone(stage, alice, bob, commentary):
    stage.set("plugins.Undercut.commentary", commentary)
    begin(alice, bob, "21")
    play_round(alice, bob)
    stage.wait(151)
    play_round(alice, bob)
    play_round(alice, bob)
    for player in (alice, bob):
        told = " ".join(player.query)
        assert TOTAL.findall(told) == [f"Total: alice({n}), bob(0)." for n in (7, 14, 21)]
        assert told.count("30 seconds left") == 1
        assert "alice wins" in player.query[-1]


@pytest.mark.parametrize("commentary", ["full", "brief"])
def test_leviathan_from_the_query_alone(stage, net, alice, bob, commentary):
    stage.set("plugins.Leviathan.commentary", commentary)
    begin(alice, bob, game="lv")
    play_leviathan(alice, bob)
    channel = to("#games", net.everything)
    for player in (alice, bob):
        assert not any("Error" in line for line in player.query)
        assert set(TOTAL.findall(" ".join(channel))) <= set(TOTAL.findall(" ".join(player.query)))
        assert channel[-1] in player.query[-1]
    # The challenge, the first line and the last.
    assert (len(channel) == 3) is (commentary == "brief")


def test_leviathan_against_the_computer_from_the_query_alone(alice):
    alice.say(".lvstart cpu easy")
    play_leviathan(alice)
    assert TOTAL.search(alice.query[-1])


def test_a_copy_yields_to_the_channel_and_is_dropped_once_its_player_has_moved(net, alice, bob):
    begin(alice, bob)
    start = len(net.everything)
    with net.held():
        play_round(alice, bob)
        assert net.take_line().to == "#games"
        alice.whisper("3")
    assert [line.to for line in net.everything[start:]] == ["#games", "bob"]


def test_a_result_that_the_channel_never_gets_is_not_dropped_from_the_query(stage, net, alice, bob):
    stage.set("plugins.Undercut.commentary", "brief")
    begin(alice, bob)
    with net.held():
        play_round(alice, bob)
        play_round(alice, bob)
    assert "Total: alice(14)" in alice.query[-1]
    assert "Total: alice(14)" in bob.query[-1]


def test_each_part_of_a_line_names_its_table_when_there_are_several(net, alice, bob, carol):
    dave = net.user("dave")
    begin(alice, bob)
    assert only(play_round(alice, bob)).startswith("alice: 3")
    begin(carol, dave)
    with net.held():
        play_round(alice, bob)
        play_round(carol, dave)
    assert [part[:9] for part in net.said[-1].split(" | ")] == ["[1] alice", "[2] carol"]
    assert begin(alice, bob, game="lv")[0].startswith("[lv 1] ")
    assert only(play_round(carol, dave)).startswith("[uc 2] ")


@pytest.mark.parametrize("words", ["1", "bob", "BOB"])
def test_a_spectator_sees_the_public_position(alice, bob, carol, words):
    begin(alice, bob)
    play_round(alice, bob)
    alice.whisper("5")
    for ask in (carol.whisper, lambda text: carol.say(f".{text}")):
        line = only(ask(f"ucstatus {words}"))
        assert line.endswith("Total: alice(7), bob(0). Waiting for bob.")
    begin(alice, bob, game="lv")
    line = only(carol.say(f".lvstatus {words}"))
    assert "In hand: " in line
    assert not re.search(r"[AEPRS]\d+[XY]", line)


def test_somebody_outside_the_channel_sees_no_table(net, alice, bob):
    begin(alice, bob)
    assert "no table" in error(net.user("eve", channel=None).whisper("ucstatus bob"))


def test_tips_come_in_a_persons_first_two_games_only(alice):
    counts = []
    for _ in range(3):
        before, start = len(tips(alice)), len(alice.query)
        alice.say(".lvstart cpu easy")
        play_leviathan(alice, since=start)
        counts.append(len(tips(alice)) - before)
    assert [count > 0 for count in counts] == [True, True, False]


@pytest.mark.parametrize(("backlog", "count"), [(1, 1), (10, 0)])
def test_a_tip_is_dropped_under_backlog(stage, net, alice, backlog, count):
    with net.held():
        alice.say(".lvstart cpu easy")
        stage.wait(backlog)
    assert "Your hand:" in " ".join(alice.query)
    assert len(tips(alice)) == count


@pytest.mark.parametrize("text", ["bot: 3", "Bot, 3", "@bot 3", "play 3"])
def test_a_private_move_may_address_the_bot(alice, bob, text):
    begin(alice, bob)
    bob.whisper("4")
    assert "Total: alice(7)" in only(alice.whisper(text))


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_hint_needs_no_prefix_in_private(alice, game):
    alice.say(f".{game}start cpu easy")
    assert only(alice.whisper("hint")).startswith("Hint: ")


@pytest.mark.parametrize(("name", "prefix"), [("undercut", "uc"), ("leviathan", "lv")])
def test_a_games_name_says_what_it_is_and_how_to_start(alice, name, prefix):
    line = only(alice.say(f".{name}"))
    assert line.startswith(f"{name.title()} is ")
    assert f".{prefix}start cpu" in line
    assert only(alice.say(f".{prefix}help")) == line
    assert f" {prefix}start cpu" in only(alice.whisper(name))
    assert "Error" not in only(alice.say(f".help {name}"))


def test_the_hand_and_the_question_come_after_a_tip_on_a_line_of_their_own(alice):
    alice.say(".lvstart cpu easy")
    assert "Tip: " in alice.query[-2] and "Your hand:" not in alice.query[-2]
    assert "Your hand:" in alice.query[-1] and "Tip: " not in alice.query[-1]


def test_a_slow_game_is_named_once_in_its_first_line(services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    assert only(ann.query).startswith("Undercut to 40 (slow: 3 days a move): ann against ben.")
