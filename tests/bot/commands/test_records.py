import pytest

from tests.stage.play import begin, error, only, play_round


def alice_beats(alice, bob):
    begin(alice, bob, "5")
    return only(play_round(alice, bob))


def test_stats_top_and_replay_after_a_game(alice, bob, carol):
    alice_beats(alice, bob)
    assert "rating 1662" in only(carol.say(".ucstats ALICE"))
    assert "0 won, 1 lost" in only(carol.say(".ucstats bob alice"))
    assert only(carol.say(".uctop")).startswith("1. a\u200blice 1662?*")
    assert "rating 1662" in only(carol.say(".ucstats a\u200blice"))
    heading, rounds = carol.say(".ucreplay")
    assert "alice(7), bob(0). Won by alice." in heading
    assert rounds.endswith("3!-4")
    assert "game's number" in error(carol.say(".ucreplay last"))
    assert "Nobody has a rating" in only(carol.say(".lvtop"))


def test_a_rating_belongs_to_the_account_or_the_bot_user_under_any_nick(stage):
    net = stage.network("services", accounts=True)
    alice, owner = net.user("alice", account="Alice"), net.user("owner")
    alice_beats(alice, owner)
    assert only(owner.say(".ucstats")).startswith("owner: rating 1338")
    alice.rename("away")
    assert only(alice.say(".ucstats")).startswith("alice: rating 1662")
    impostor = net.user("alice", "thief@thief.example")
    assert "Nothing is stored" in error(impostor.say(".ucforget"))


def test_a_new_nick_dodges_no_loss(alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    bob.rename("nobody")
    bob.say(".ucleave")
    bob.rename("bob")
    assert "1 lost" in only(bob.say(".ucstats"))


def test_forgetting_leaves_no_name_and_the_opponents_record_whole(stage, net, alice, owner):
    secretive = net.user("zanzibar")
    alice_beats(alice, secretive)
    assert "Only the bot's owner" in error(alice.say(".ucforget zanzibar"))
    assert "forgotten" in only(secretive.say(".ucforget"))
    assert "1 won" in only(alice.say(".ucstats"))
    assert "a forgotten player(0)" in alice.say(".ucreplay")[0]
    files = list((stage.data / "gameroom").iterdir())
    assert not [path for path in files if b"zanzibar" in path.read_bytes()]
    assert "forgotten" in only(owner.say(".ucforget alice"))


@pytest.mark.sockets
def test_the_last_line_links_to_the_page_where_there_is_one(stage, alice, bob):
    stage.set("servers.http.port", 0)
    stage.set("plugins.Undercut.web_url", "https://bot.example/")
    assert "https" not in alice_beats(alice, bob)
    stage.set("plugins.Undercut.web", True)
    assert alice_beats(alice, bob).endswith(" https://bot.example/undercut/games/2")


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_secret_channels_games_are_shown_only_there(net, alice, bob, carol, when):
    if when == "before":
        net.mode("+s")
    begin(alice, bob, "5")
    if when == "during":
        net.mode("+p")
        net.mode("-p")
    play_round(alice, bob)
    if when == "after":
        net.mode("+s")
    assert "no such game" in error(carol.whisper("ucreplay 1"))
    assert carol.say(".ucreplay 1")[0].startswith("Game 1")


@pytest.mark.parametrize(
    ("accounts", "is_rated"),
    [((None, None), False), (("alice", None), False), (("alice", "bob"), True)],
)
def test_one_user_and_host_on_both_sides_is_unrated_without_two_accounts(stage, accounts, is_rated):
    net = stage.network("services", accounts=True)
    alice, bob = (net.user(n, "one@one.example", a) for n, a in zip(("alice", "bob"), accounts))
    assert ("It is unrated" in begin(alice, bob, "5")[0]) != is_rated
    assert ("Ratings" in only(play_round(alice, bob))) == is_rated


def test_a_game_that_was_asked_to_be_unrated_moves_nothing(stage, alice, bob):
    assert "(unrated)" in begin(alice, bob, "5 unrated")[0]
    stage.reload("Undercut")
    assert "Ratings" not in only(play_round(alice, bob))
    assert "no rated game" in only(alice.say(".ucstats"))
    assert "(unrated)" in only(alice.say(".ucrematch"))


@pytest.mark.parametrize("give_up", [lambda user: user.say(".lvleave"), lambda user: user.quit()])
def test_giving_up_a_hand_that_one_has_seen_is_a_loss(stage, alice, bob, give_up):
    begin(alice, bob, game="lv")
    give_up(alice)
    stage.wait(121)
    assert "1 won, 0 lost" in only(bob.say(".lvstats"))


def test_an_op_of_the_games_channel_voids_it(net, alice, bob, carol):
    alice_beats(alice, bob)
    assert "game's number" in error(carol.say(".ucvoid"))
    net.bot_joins("#other")
    carol.join("#other")
    net.mode("+o carol", "#other")
    assert "no such game for you to void" in error(carol.say(".ucvoid 1", "#other"))
    net.mode("+o carol")
    assert "Game 1 is void" in only(carol.say(".ucvoid 1"))
    assert "1662" not in only(alice.say(".ucstats"))
    assert "void" in alice.say(".ucreplay 1")[0]


def test_the_owner_joins_two_records(net, alice, bob, owner):
    alice_beats(alice, bob)
    alice_beats(net.user("alice2"), bob)
    assert "Only the bot's owner" in error(alice.say(".ucmerge alice2 alice"))
    assert "as in .ucmerge" in error(owner.say(".ucmerge alice"))
    assert "2 won, 0 lost" in only(owner.say(".ucmerge alice2 alice"))


def test_top_by_channel_and_month_gives_no_secret_channel_away(net, alice, bob):
    net.mode("+s")
    alice_beats(alice, bob)
    outsider = net.user("outsider", channel=None)
    for words in ("#games", "#games month"):
        assert "lice" in only(alice.whisper(f"uctop {words}"))
        unknown = only(outsider.whisper(f"uctop {words.replace('games', 'none')}"))
        assert only(outsider.whisper(f"uctop {words}")) == unknown.replace("#none", "#games")
    assert "1-0-0" in only(alice.say(".uctop month"))
    assert "as in .uctop month" in error(alice.say(".uctop year"))


def test_lists_in_a_channel_highlight_nobody(alice, bob, carol):
    alice_beats(alice, bob)
    begin(alice, bob)
    for command in (".uctop", ".ucstatus"):
        line = only(carol.say(command))
        assert "alice" not in line
        assert "alice" in line.replace("\u200b", "")


def test_forgetting_names_the_game_and_the_other_command(alice, bob):
    alice_beats(alice, bob)
    line = only(alice.say(".ucforget"))
    assert "in Undercut" in line
    assert ".lvforget" in line
