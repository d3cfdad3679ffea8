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
    assert len(alice.say(".ucreview")) == 2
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
