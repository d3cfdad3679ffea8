import time

import pytest

from gameroom.text import plain
from tests.stage.play import (
    begin,
    closed_channel,
    error,
    files_hold,
    only,
    play_round,
    win,
)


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


def test_a_secret_channels_game_that_never_began_stays_off_the_web(net, night, alice, bob):
    net.mode("+s")
    begin(alice, bob, "5 bo3")
    play_round(alice, bob)
    assert "resigns" in bob.say(".ucleave")[0]
    net.mode("-s")
    assert night.history.game(2)
    assert night.history.public.latest_games(10) == []


def test_an_op_finds_and_voids_a_run_of_games(op, alice, bob):
    for _ in range(12):
        win(alice, bob)
    listing = plain(only(op.say(".ucreplay alice")))
    assert listing.count("beat bob") == 12 and listing.endswith("1 beat bob (+162).")
    assert "void: 13. Nothing has changed" in error(op.say(".ucvoid 1 13"))
    assert "up to 20" in error(op.say(".ucvoid 1 x"))
    assert "12 won" in only(alice.say(".ucstats"))
    rating = int(only(alice.say(".ucstats")).split()[3])
    said = only(op.say(".ucvoid #1, 1 " + " ".join(map(str, range(2, 13)))))
    assert f"alice gives back {rating - 1500} points." in said
    assert "no rated game" in only(alice.say(".ucstats"))
    assert "Games 1 and 2 are already void" in error(op.say(".ucvoid 1 2"))


def test_top_takes_a_month(stage, alice, bob):
    win(alice, bob)
    month = time.strftime("%Y-%m", time.gmtime(time.time()))
    stage.jump(40 * 86400)
    assert plain(only(bob.say(f".uctop {month} #games"))).startswith(f"{month} in #games (won")
    assert "No rated game" in only(bob.say(".uctop month"))
    for bad in ("2026-13", "0000-01", "2026-11-01"):
        assert "2026-11" in error(bob.say(f".uctop {bad}"))


def test_replay_takes_a_nick_with_brackets(net, alice):
    win(net.user("pest[1]"), alice)
    assert "Latest games of pest[1]" in plain(only(alice.say(".ucreplay pest[1]")))


@pytest.mark.parametrize("disguise", ["none", "nick", "log out", "forget"])
def test_only_the_owner_voids_a_game_that_they_played_in(people, disguise):
    op, alice, owner = people("op"), people("alice"), people("owner")
    op.network.mode("+o op")
    win(alice, op)
    win(alice, owner)
    if disguise == "forget":
        op.whisper("ucforget")
    if disguise != "none":
        op.log_in(None)
    if disguise == "nick":
        op.rename("other")
    assert "only the bot's owner" in error(op.whisper("ucvoid 2 1"))
    assert "Games 1 and 2 are void" in only(owner.whisper("ucvoid 1 2"))
    assert "It was voided by owner." in alice.say(".ucreplay 1")[0]


def test_an_op_voids_no_game_of_a_tournament_that_they_are_in(net, night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    net.mode("+o cyd")
    assert "only the bot's owner" in error(night["cyd"].say(".ucvoid 1"))


@pytest.mark.parametrize("mode", ["+s", "+p", "+i", "+k key"])
def test_a_closed_channels_games_are_hidden(stage, people, mode):
    alice, bob, outsider = people("alice"), people("bob"), people("out")
    net = alice.network
    closed_channel(net, alice, bob, mode="+t")
    win(alice, bob, "#secret")
    net.mode(mode, "#secret")
    win(alice, bob, "#secret")
    assert stage.room().storage.history.public.latest_games(5) == []
    assert "no rated game" in only(outsider.whisper("uctop #secret"))
    for number in (1, 2):
        assert "no such game" in error(outsider.whisper(f"ucreplay {number}"))
        assert alice.whisper(f"ucreplay {number}")[0].startswith(f"Game {number},")


def test_a_nick_alone_replays_no_hidden_game(net, alice, bob):
    net.mode("+s")
    win(alice, bob)
    alice.quit()
    stranger = net.user("alice", "other@elsewhere")
    for words in ("1", "", "alice"):
        error(stranger.whisper(f"ucreplay {words}"))
    assert "ask the bot's owner" in error(stranger.whisper("ucreplay 1"))
    win(stranger, bob)
    assert stranger.whisper("ucreplay")[0].startswith("Game 2,")
    stranger.quit()
    alice = net.user("alice")
    assert alice.whisper("ucreplay")[0].startswith("Game 1,")
    assert "no such game" in error(alice.whisper("ucreplay 2"))


def test_a_merge_leaves_one_name_everywhere(stage, services):
    phone, ann, bob = (
        services.user("ann_phone"),
        *(services.user(n, account=n) for n in ("ann", "bob")),
    )
    win(ann, bob)
    win(phone, bob)
    services.user("owner").say(".ucmerge ann_phone ann")
    leaders = stage.room().storage.history.public.leaders("services", 5)
    assert [each.name for each in leaders] == ["ann", "bob"]
    stage.wait(601)
    assert not files_hold(stage, "ann_phone")


def test_a_login_with_somebody_elses_nick_is_sent_to_the_owner_too(services):
    ann = services.user("ann")
    services.mode("+s")
    win(ann, services.user("ben"))
    ann.quit()
    other = services.user("ann", "other@elsewhere", "other")
    assert "ask the bot's owner" in error(other.whisper("ucreplay 1"))
