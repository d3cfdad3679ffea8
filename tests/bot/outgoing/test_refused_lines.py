"""Play goes on when the server refuses the bot's lines."""

import pytest

from tests.stage.play import begin, only, play_round, text, to

CARRIED = "so watch this channel"


@pytest.fixture(params=[False, True], ids=["nicks", "accounts"])
def network(request, stage):
    stage.set("plugins.Undercut.commentary", "brief")
    return lambda like=None: stage.network("other", accounts=request.param, like=like)


def pair(net, number=""):
    return [net.user(nick, account=nick) for nick in (f"ann{number}", f"ben{number}")]


def channel(net, since=0):
    return [line for line in to("#games", net.everything[since:]) if not line.is_refused]


@pytest.mark.parametrize("numeric", ["439", "494", "599", "707", "716", "936"])
def test_after_any_error_that_names_a_player_the_channel_carries_the_rounds(network, numeric):
    ann, ben = pair(net := network())
    net.refused["ann"] = numeric
    assert "ann: Round 1. Total: ann(0), ben(0). Send me your picks" in text(begin(ann, ben))
    assert "Total: ann(7), ben(0)" in only(to("#games", play_round(ann, ben)))
    assert "Total: ann(7), ben(0)" in ben.query[-1]


def test_the_channels_line_counts_as_telling_a_player(stage, network):
    ann, ben = pair(net := network())
    net.refused["ann"] = "707"
    begin(ann, ben)
    play_round(ann, ben)
    ben.whisper("4")
    stage.wait(151)
    assert channel(net)[-1] == "ann: 30 seconds left to move."
    stage.wait(30)
    assert "ben wins" in channel(net)[-1]
    assert text(channel(net)).count(CARRIED) == 1
    # The first prompt, and the result.
    assert len(to("ann", net.everything)) == 2


def test_a_player_whom_neither_way_reaches_is_not_forfeited(stage, network):
    ann, ben = pair(net := network())
    net.refused["ann"] = "707"
    begin(ann, ben)
    net.refused["#games"] = "404"
    play_round(ann, ben)
    ben.whisper("4")
    stage.wait(1300)
    assert "no result" in ben.query[-1]


def test_an_error_about_somebody_who_was_not_just_written_to_changes_nothing(stage, network):
    ann, ben = pair(net := network())
    begin(ann, ben)
    stage.wait(70)
    assert net.feed(":server 441 bot ann #other :They aren't on that channel") == []
    assert to("#games", play_round(ann, ben)) == []


def test_an_error_about_the_channels_modes_is_no_mute(network):
    ann, ben = pair(net := network())
    begin(ann, ben)
    assert net.feed(":server 482 bot #games :You're not a channel operator") == []
    assert "opens table" in only(to("#games", net.user("cyd").say(".ucstart")))


def test_a_hand_is_never_carried_by_the_channel(stage, network):
    ann, ben = pair(net := network())
    net.refused.update(ann="599", ben="599")
    begin(ann, ben, game="lv")
    stage.wait(1230)
    assert "no result" in channel(net)[-1]
    assert "Your hand:" not in text(channel(net))


def test_on_oftc_the_twenty_first_person_gets_a_hand_by_notice(stage, network):
    stage.set("plugins.Leviathan.max_tables", 11)
    net = network("oftc")
    pairs = [pair(net, number) for number in range(11)]
    for players in pairs:
        begin(*players, game="lv")
        stage.wait(10)
    commands = [
        only([line for line in player.query if "Your hand:" in line]).command
        for players in pairs
        for player in players
    ]
    assert commands == ["PRIVMSG"] * 20 + ["NOTICE"] * 2
    assert "holding back" not in text(channel(net))


def test_on_unrealircd_one_refusal_moves_all_who_wait_to_the_channel(network):
    net = network("unreal")
    pairs = [pair(net, number) for number in range(5)]
    with net.held():
        for ann, ben in pairs:
            ann.say(f".ucstart {ben.nick}")
            ben.say(".ucjoin")
    start = len(net.everything)
    for ann, ben in pairs:
        play_round(ann, ben)
        assert f"Total: {ann.nick}(7)" in text(channel(net, start) + ann.query)
    assert sum(line.is_refused for line in net.everything) == 1


def test_a_throttled_channel_gets_the_dropped_line_before_later_ones(stage, network):
    ann, ben = pair(net := network("solanum"))
    begin(ann, ben, "5")
    ann.flood("#games")
    start = len(net.everything)
    play_round(ann, ben)
    assert channel(net, start) == []
    stage.wait(13)
    ben.say(".ucstart")
    stage.wait(3)
    result, invitation = text(channel(net, start)).split(" | ")
    assert "ann wins" in result
    assert "ben opens table" in invitation


def test_a_throttled_warning_does_not_count(stage, network):
    ann, ben = pair(net := network("solanum"))
    net.refused["ann"] = "707"
    begin(ann, ben)
    ben.whisper("4")
    stage.wait(149)
    ben.flood("#games")
    stage.wait(45)
    assert "ann: 30 seconds left" in text(channel(net))
    assert stage.tables()[0].is_playing


def test_a_user_cannot_pose_as_the_servers_throttle(stage, network):
    ann, ben = pair(net := network("solanum"))
    begin(ann, ben)
    start = len(net.everything)
    net.feed(f":ann!{ann.mask} NOTICE bot :*** Message to #games throttled due to flooding")
    stage.wait(20)
    assert net.everything[start:] == []
