"""Challenges that are declined, or that wait for days."""

import pytest

from tests.stage.play import (
    begin,
    closed_channel,
    error,
    only,
    play_round,
    text,
    to,
)

DAY = 86400


@pytest.fixture
def net(stage):
    return stage.network("services", accounts=True)


@pytest.fixture
def alice(net):
    return net.user("alice", account="alice")


@pytest.fixture
def bob(net):
    return net.user("bob", account="bob")


def test_a_declined_challenge_cannot_be_repeated_for_ten_minutes(stage, alice, bob, carol):
    alice.say(".ucstart bob")
    bob.say(".ucleave")
    alice.rename("alicia")
    stage.wait(130)
    assert "again in 8 minutes" in error(alice.say(".ucstart slow bob"))
    assert "challenges" in only(carol.say(".ucstart bob"))
    stage.wait(471)
    assert "challenges" in only(alice.say(".ucstart bob"))


def test_one_leave_declines_the_live_challenge_and_not_the_slow_one(alice, bob):
    alice.say(".ucstart slow bob")
    alice.say(".ucstart bob")
    assert "declines" in only(bob.say(".ucleave"))
    assert " against " in bob.say(".ucjoin")[0]


def test_several_slow_challenges_are_declined_by_name(net, alice, bob):
    for host in (alice, net.user("cy", account="cy")):
        host.say(".ucstart slow bob")
    assert ".ucleave alice, .ucleave cy" in error(bob.say(".ucleave"))
    assert "declines to play cy" in only(bob.say(".ucleave slow cy"))


def test_a_guest_who_was_offline_is_told_once(stage, net, alice, bob):
    begin(alice, bob, "slow 5")
    play_round(alice, bob)
    bob.quit()
    alice.say(".ucrematch")
    stage.reload("Undercut")
    phone = net.user("phone", account="bob")
    assert "alice wants a rematch" in only(phone.query)
    stage.reload("Undercut")
    assert len(phone.query) == 1
    assert " against " in phone.whisper("ucrematch")[0]


@pytest.mark.parametrize("end", ["declines", "Nobody has joined"])
def test_a_host_who_was_offline_hears_what_became_of_the_challenge(stage, net, alice, bob, end):
    alice.say(".ucstart slow bob")
    alice.quit()
    bob.say(".ucleave") if end == "declines" else stage.wait(3 * DAY + 1)
    stage.reload("Undercut")
    phone = net.user("phone", account="alice")
    assert end in only(phone.query)
    assert "no recent game" in error(phone.whisper("ucrematch"))
    stage.wait(601)
    assert stage.tables() == []


def test_the_computer_can_be_challenged_in_the_query(net, alice):
    alice.whisper("lvstart cpu")
    assert "cpu (easy)" in alice.query[0]
    assert sum("Your hand:" in line for line in alice.query) == 1
    assert to("#games", net.everything) == []


def test_the_rules_are_told_once_in_a_series(stage, net, alice, bob):
    begin(alice, bob, "5 bo3")
    play_round(alice, bob)
    stage.wait(6)
    assert "Game 2." in alice.query[-1]
    assert " ".join(alice.query).count("undercuts, and scores both") == 1
    assert " ".join(to("#games", net.said)).count("Send me your picks") == 1


def test_only_a_losers_first_games_mention_the_review(alice, bob):
    for _ in range(3):
        begin(alice, bob, "5")
        play_round(alice, bob)
    assert [sum("ucreview" in line for line in each.query) for each in (alice, bob)] == [0, 2]


def test_a_games_beginning_and_end_are_logged_without_a_move(stage, alice, bob):
    begin(alice, bob, game="lv")
    alice.say(".lvleave")
    begun, ended = (line for line in stage.log if line.startswith("leviathan table 1 in #games"))
    assert "has begun" in begun
    assert ended.endswith("has ended as game 1: resigned, with a result.")


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_a_no_show_in_a_tournament_is_unrated(stage, net, alice, bob, game):
    alice.say(f".{game}tournament open")
    bob.say(f".{game}tournament join")
    alice.say(f".{game}tournament begin")
    assert "nothing to resign" in error(bob.say(f".{game}leave"))
    stage.wait(6)
    bob.quit()
    stage.wait(125)
    line = only([line for line in to("#games", net.said) if "alice wins!" in line])
    assert "Ratings" not in line


def test_a_registered_person_who_is_offline_can_be_challenged(stage, net, alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    bob.quit()
    assert "do not know" in error(alice.say(".ucstart bob"))
    assert "account:<name>" in error(alice.say(".ucstart slow cy"))
    for name in ("bob", "account:cy", "owner"):
        assert "alice challenges you" in only(alice.say(f".ucstart slow {name}"))
    assert "yourself" in error(alice.say(".ucstart slow account:alice"))
    thief = net.user("bob", "thief@thief.example", "thief")
    assert "kept for bob" in error(thief.say(".ucjoin 101"))
    for guest in (
        net.user("phone", account="bob"),
        net.user("cy", account="cy"),
        net.user("owner"),
    ):
        assert "alice challenges you" in only(guest.query)
        assert "alice challenges you" in only(guest.whisper("ucstatus"))
        assert " against " in guest.whisper("ucjoin")[0]


def test_status_does_not_tell_of_a_secret_channels_challenge(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    closed_channel(services, ann, ben)
    ann.say(".ucstart slow ben", "#secret")
    assert "ann" not in text(to("#games", ben.say(".ucstatus")))


def test_a_guest_who_is_online_elsewhere_is_told(stage, services):
    ann = services.user("ann", account="ann")
    services.bot_joins("#other")
    ben = services.user("ben", account="ben", channel="#other")
    ann.say(".ucstart slow account:ben")
    ben.say("hello", "#other")
    stage.wait(3600)
    assert ben.query


@pytest.mark.parametrize("mode", ["-s", "+s"])
def test_a_guest_can_accept_from_outside_and_never_hears_the_channels_name(stage, services, mode):
    ann = services.user("ann", account="ann")
    closed_channel(services, ann, mode=mode)
    ann.say(".ucstart slow 5 account:ben", "#secret")
    ben = services.user("ben", account="ben")
    stage.wait(20)
    stage.set("plugins.Undercut.allow_game", False)
    assert "off in that game's channel" in error(ben.whisper("ucjoin"))
    stage.set("plugins.Undercut.allow_game", True)
    assert " against " in only(to("#secret", ben.whisper("ucjoin")))
    play_round(ann, ben)
    assert "Join that game's channel" in error(ben.whisper("ucrematch"))
    assert "secret" not in text(ben.query).replace("in secret", "")


def test_a_declined_challenge_is_not_repeated_in_capitals(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    ann.say(".ucstart slow ben")
    ben.say(".ucleave")
    assert "has declined" in text(ann.say(".ucstart slow account:BEN"))


@pytest.mark.parametrize("name", ["x" * 33, "a*b", "#chan", "a@b"])
def test_what_cannot_be_an_account_is_refused(services, name):
    ann = services.user("ann", account="ann")
    assert "cannot be an account's name" in error(ann.say(f".ucstart slow account:{name}"))
    assert "challenges you" in only(ann.say(".ucstart slow account:" + "x-[y]" * 6))


def test_a_guest_who_is_in_the_channel_gets_no_private_copy(services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    assert only(ann.say(".ucstart slow ben")).to == "#games"
    assert ben.query == []
