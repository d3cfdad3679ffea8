"""Nobody loses a game through the network's doing, or gets out of one by it."""

from functools import partial

import pytest
from supybot import conf, ircdb

from tests.stage.network import BOT_PREFIX
from tests.stage.play import begin, only, play_round, to


def leading(alice, bob):
    """Undercut with alice ahead, and only her pick missing."""
    begin(alice, bob)
    play_round(alice, bob)
    bob.whisper("4")


def ending(net):
    return next(line for line in net.everything if "The game is over" in line)


@pytest.mark.parametrize("flooder", ["alice", "neighbour"])
def test_moves_get_through_the_flood_guards_ignore(stage, net, alice, bob, flooder):
    leading(alice, bob)
    stage.set("abuse.flood.command", True)
    flooder = alice if flooder == "alice" else net.user("dave", "dave@alice.example")
    for _ in range(14):
        flooder.say(".lvrules")
    assert ircdb.checkIgnored(f"alice!{alice.mask}")
    assert alice.say(".ucrules") == []
    assert "Total: alice(14)" in only(alice.whisper("3"))
    bob.whisper("4")
    stage.wait(181)
    assert "bob wins" in ending(net)


@pytest.mark.parametrize("expiry", ["", "3000"])
def test_an_ignore_that_a_person_set_wins_nobody_a_game(stage, net, alice, bob, owner, expiry):
    stage.load("Admin")
    leading(alice, bob)
    owner.whisper(f"admin ignore add *!*@alice.example {expiry}")
    assert alice.whisper("3") == []
    stage.wait(181)
    assert "taking moves from alice" in ending(net)
    assert "no result" in ending(net)


def test_reconnecting_from_an_ignored_host_escapes_no_loss(stage):
    net = stage.network("services", accounts=True)
    ircdb.ignores.add("*!*@spam.example")
    ann, ben = net.user("ann", account="ann"), net.user("ben")
    leading(ann, ben)
    ann.quit()
    net.user("ann", "ann@spam.example", account="ann")
    stage.wait(181)
    assert "ben wins" in ending(net)


def test_disabling_the_move_command_forfeits_nobody(stage, net, alice, bob, owner):
    leading(alice, bob)
    stage.set("capabilities", [*conf.supybot.capabilities(), "-ucplay"])
    stage.wait(181)
    assert "taking moves from alice" in ending(net)
    assert "no result" in ending(net)


def test_parting_and_rejoining_every_second_gains_little(stage, net, alice, bob):
    leading(alice, bob)
    with net.held():
        for _ in range(200):
            alice.part()
            alice.join()
            stage.wait(1)
    stage.wait(5)
    assert "bob wins" in ending(net)


@pytest.mark.parametrize("mute", ["+m", "404", "lobotomy", "disable"])
def test_a_game_in_a_silenced_channel_is_finished_in_private(stage, net, alice, bob, owner, mute):
    stage.load("Channel")
    begin(alice, bob, "14")
    if mute == "+m":
        net.mode("+m")
    elif mute == "404":
        net.refused["#games"] = "404"
    else:
        owner.whisper(
            "channel disable #games Undercut" if mute == "disable" else "lobotomy add #games"
        )
    start = len(net.everything)
    play_round(alice, bob)
    stage.wait(160)
    play_round(alice, bob)
    for player in (alice, bob):
        told = " ".join(player.query)
        assert told.count("I cannot speak in #games") == 1
        assert told.count("(undercut!)") == 2
        assert "30 seconds left" in told
        assert "alice wins" in player.query[-1]
    if mute != "404":
        assert "Error: " in only(alice.whisper("ucrematch"))
        assert to("#games", net.everything[start:]) == []


@pytest.mark.parametrize("numeric", ["439", "707"])
def test_a_dropped_hand_is_explained_once_and_sent_again(stage, net, alice, bob, numeric):
    net.refused.update(alice=numeric, bob=numeric)
    said = begin(alice, bob, game="lv") + stage.wait(400)
    assert " ".join(to("#games", said)).count("/msg bot lvhand") == 2
    net.refused.clear()
    stage.wait(20)
    assert all(" ".join(player.query).count("Your hand:") == 1 for player in (alice, bob))
    assert stage.wait(125) == []


def test_a_table_whose_hands_never_arrive_is_closed(stage, net, alice, bob):
    net.refused.update(alice="707", bob="707")
    begin(alice, bob, game="lv")
    assert "no result" in to("#games", stage.wait(1230))[-1]


def test_blocking_the_bot_gains_no_time(stage, net, alice, bob):
    leading(alice, bob)
    net.refused["alice"] = "716"
    stage.wait(181)
    assert "bob wins" in ending(net)


def test_a_move_that_waits_unread_across_a_deadline_is_played(stage, net, alice, bob):
    leading(alice, bob)
    stage.wait(175)
    net.is_silent = True
    stage.jump(8)
    for _ in range(15):
        assert bob.say("talk") == []
    assert "Total: alice(14)" in only(alice.whisper("3"))
    net.is_silent = False
    ping = [msg for msg in net.sent if msg.command == "PING"][-1]
    assert net.feed(f":server PONG server :{ping.args[0]}") == []


def test_nobody_forfeits_while_only_a_bouncer_answers(stage, net, alice, bob):
    leading(alice, bob)
    net.is_cut_off = True
    assert not any("wins" in line for line in stage.wait(900))
    net.is_cut_off = False
    assert "Total: alice(14)" in only(alice.whisper("3"))
    bob.whisper("4")
    assert any("alice ran out of time" in line for line in stage.wait(185))


@pytest.mark.parametrize("mode", ["+D", "+u"])
@pytest.mark.parametrize("moves", [True, False])
def test_a_player_whom_the_channel_hides_is_there(stage, net, alice, bob, mode, moves):
    leading(alice, bob)
    net.mode(mode)
    # The server shows the leaving, and not the return.
    alice.part()
    if mode == "+u":
        stage.reload("Undercut")
    if moves:
        assert "Total: alice(14)" in to("#games", alice.whisper("3"))[-1]
    stage.wait(125)
    assert stage.tables()[0].is_playing


def test_a_channels_history_runs_no_command(net, alice, bob):
    leading(alice, bob)
    said = net.feed(
        ":server BATCH +old chathistory #games",
        f"@batch=old :alice!{alice.mask} PRIVMSG #games :.ucleave",
        f"@batch=old :alice!{alice.mask} PRIVMSG #games :.undercut",
        f"@batch=old :alice!{alice.mask} PART #games",
        ":server BATCH -old",
    )
    assert said == []
    assert "Total: alice(14)" in only(alice.whisper("3"))


def stamp(second):
    return "" if second is None else f"@time=2026-01-01T00:00:0{second}.000Z "


@pytest.mark.parametrize(
    ("modes", "joined_at", "said_at", "is_run"),
    [
        ("beI,k,l,imnst", None, None, True),
        ("beI,k,l,Himnst", None, None, True),
        ("beI,k,Hl,imnst", None, None, False),
        ("beI,k,Hl,imnst", 5, 4, False),
        ("beI,k,Hl,imnst", 5, 5, True),
        ("beI,k,Hl,imnst", 5, 6, True),
        ("beI,k,l,imnst", 5, 4, False),
    ],
)
def test_a_command_that_greets_the_bot_runs_unless_it_may_be_history(
    stage, net, alice, modes, joined_at, said_at, is_run
):
    net.feed(f":server 005 bot CHANMODES={modes} :are supported")
    net.kick("bot")
    net.channels.add("#games")
    with net.held():
        net.feed(
            f"{stamp(joined_at)}:{BOT_PREFIX} JOIN #games",
            f"{stamp(said_at)}:alice!{alice.mask} PRIVMSG #games :.ucstart",
        )
    assert bool(stage.tables()) == is_run
    assert "opens table" in alice.say(".lvstart")[0]


@pytest.mark.parametrize("move", ["3", "ucplay 3", "play 3", "bot: 3"])
def test_a_bouncers_playback_runs_nothing_and_quotes_no_move(stage, net, alice, bob, move):
    leading(alice, bob)
    net.disconnect()
    start, logged = len(net.everything), len(stage.log)
    with net.held():
        net.connect()
        alice.say(".ucleave")
        alice.whisper("ucleave")
        alice.whisper(move)
    said = net.everything[start:]
    assert "send it again" in " ".join(to("alice", said))
    assert not any("Error" in line or "resigns" in line for line in said)
    assert not any(move in line for line in stage.log[logged:] if "alice" in line)
    assert move not in [msg.args[-1] for msg in net.irc.state.history if msg.nick == "alice"]
    assert "Total: alice(14)" in only(alice.whisper("3"))


@pytest.mark.parametrize("is_connected", [True, False])
def test_a_step_of_the_system_clock_ends_no_game(stage, net, alice, bob, is_connected):
    leading(alice, bob)
    if not is_connected:
        net.disconnect()
    stage.step_system_clock(30 * 86400)
    stage.wait(10)
    if not is_connected:
        net.connect()
    assert stage.wait(130) == []
    assert "Total: alice(14)" in only(alice.whisper("3"))


def test_taking_an_ignored_nick_escapes_no_loss(stage, alice, bob):
    ircdb.ignores.add("spammer!*@*")
    begin(alice, bob)
    alice.whisper("3")
    bob.rename("spammer")
    bob.whisper("4")
    assert "alice wins" in stage.wait(181)[-1]


@pytest.fixture(params=["capability", "defaultIgnore"])
def for_users_only(request, stage, net):
    """Returns how to close the bot to all but ann and ben, who have identified to it."""
    stage.load("User")
    for nick in ("ann", "ben"):
        user = ircdb.users.newUser()
        request.addfinalizer(partial(ircdb.users.delUser, user.id))
        user.name = nick
        user.addCapability("undercut")
        user.addAuth(f"{nick}!{nick}@{nick}.example")
        ircdb.users.setUser(user)
    if request.param == "defaultIgnore":
        return partial(stage.set, "defaultIgnore", True)
    return partial(stage.set, "capabilities", [*conf.supybot.capabilities(), "-undercut"])


@pytest.mark.parametrize("comes_back", [False, True])
def test_unidentifying_escapes_no_loss(stage, net, for_users_only, comes_back):
    for_users_only()
    ann, ben = net.user("ann"), net.user("ben", account="ben")
    leading(ann, ben)
    ann.whisper("3")
    stage.reload("Undercut")
    ann.whisper("3")
    ben.whisper("unidentify")
    assert "Identify to me again" in " ".join(ben.whisper("4"))
    if comes_back:
        user = ircdb.users.getUser("ben")
        user.addAuth(f"ben!{ben.mask}")
        ircdb.users.setUser(user)
        assert "Total: ann(21)" in only(ben.whisper("4"))
    else:
        said = stage.wait(181)
        assert "Identify to me again" in " ".join(to("ben", said))
        assert "ann wins" in said[-1]


def test_closing_the_bot_to_strangers_forfeits_none_of_them(stage, net, alice, bob, for_users_only):
    leading(alice, bob)
    for_users_only()
    stage.wait(1400)
    assert "with no result" in ending(net)


def test_the_query_gets_a_last_line_that_waited_through_a_reconnect(net, alice, bob):
    begin(alice, bob, "5")
    with net.held():
        play_round(alice, bob)
        net.disconnect()
    net.connect()
    assert "alice wins" in bob.query[-1]


def test_a_warning_that_the_channel_refuses_comes_once(stage, net, alice, bob):
    begin(alice, bob)
    net.refused["#games"] = 404
    stage.wait(155)
    assert len([line for line in bob.query if "30 seconds left" in line]) == 1


def test_a_prompt_that_crossed_a_change_of_nick_is_sent_again(stage, net, alice, bob):
    begin(alice, bob, game="lv")
    mover = {"alice": alice, "bob": bob}[stage.tables("Leviathan")[0].awaited[0].nick]
    old_nick = mover.nick
    mover.rename("elsewhere")
    again = only(net.feed(f":server 401 bot {old_nick} :No such nick"))
    assert (again.to, "Your lead" in again) == ("elsewhere", True)


def test_leaving_again_while_the_server_is_asked_gets_a_new_grace(stage, net, alice, bob):
    leading(alice, bob)
    alice.part()
    net.is_silent = True
    stage.wait(121)
    ping = [msg for msg in net.sent if msg.command == "PING"][-1]
    alice.join()
    alice.part()
    net.is_silent = False
    net.feed(f":server PONG server :{ping.args[0]}")
    assert stage.tables()[0].is_playing


def test_a_hand_that_waited_for_a_nick_which_was_given_up_unseen_is_not_sent(net, alice, bob):
    begin(alice, bob, game="lv")
    waiter = bob if net.stage.tables("Leviathan")[0].awaited[0].nick == "alice" else alice
    old_nick = waiter.nick
    waiter.part()
    waiter.whisper("lvstatus")
    net.feed(f":server 707 bot {old_nick} :RecipientLimit changing too fast")
    with net.held():
        waiter.whisper("lvstatus")
        waiter.rename(f"{old_nick}_")
        stranger = net.user(old_nick, "stranger@elsewhere.example", channel=None)
        heard = len(stranger.query)
        waiter.join()
    assert stranger.query[heard:]
    assert not any("Your hand:" in line for line in stranger.query[heard:])
