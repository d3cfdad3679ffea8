"""The bot's manners: its share of the server, each person's share of it, and Limnoria's options."""

import pytest

from gameroom.text import size
from tests.stage.play import begin, error, only, play_round, to


def pong(net):
    ping = [msg for msg in net.sent if msg.command == "PING"][-1]
    net.feed(f":server PONG server :{ping.args[0]}")


def test_little_is_sent_that_the_server_has_not_confirmed_and_nothing_is_lost(stage, net):
    askers = [net.user(f"asker{number}") for number in range(6)]
    answer = askers[0].say(".lvrules")
    start, net.is_silent = len(net.said), True
    sent = len(net.sent)
    for asker in askers:
        asker.say(".lvrules")
    for _ in range(len(answer) * len(askers)):
        # ircu disconnects at 1,024.
        assert sum(size(str(msg)) for msg in net.sent[sent:]) < 700
        # And it takes this long to read them.
        stage.jump(sum(2 + size(str(msg)) / 120 for msg in net.sent[sent:]))
        sent = len(net.sent)
        pong(net)
    assert sorted(net.said[start:]) == sorted(answer * len(askers))


def test_a_lost_pong_does_not_silence_the_bot(stage, net, alice, bob):
    begin(alice, bob, "1000")
    net.is_silent = True
    for _ in range(8):
        play_round(alice, bob)
    net.is_silent = False
    assert "Total: alice(56)" in " ".join(stage.wait(60))


def test_play_goes_before_help(net, alice, bob, carol):
    begin(alice, bob)
    with net.held():
        for _ in range(4):
            carol.say(".undercut")
        net.take_line()
        play_round(alice, bob)
        assert "Total: alice(7)" in net.take_line()


def test_help_gets_a_line_in_four_however_busy_the_tables_are(net, carol):
    with net.held():
        for number in range(4):
            ann, ben = net.user(f"ann{number}"), net.user(f"ben{number}")
            ann.say(f".ucstart {ben.nick}")
            ben.say(".ucjoin")
        carol.say(".undercut")
        assert any("duel" in net.take_line() for _ in range(4))


def test_one_persons_share_is_bounded_and_others_do_not_wait_for_it(net, alice, carol):
    start = len(net.said)
    with net.held():
        for _ in range(50):
            carol.say(".ucrules")
        alice.say(".undercut")
        assert any("duel" in net.take_line() for _ in range(2))
    said = net.said[start:]
    assert len(said) <= 11
    assert "still answering you" in said[-1]


def test_no_answer_is_cut_by_more(stage, alice):
    whole = alice.say(".lvrules")
    stage.set("reply.mores.length", 50)
    assert alice.say(".lvrules") == whole
    assert max(map(len, whole)) > 50


@pytest.mark.parametrize(
    ("option", "answer", "refusal"),
    [
        ("withNickPrefix", "PRIVMSG #games", "PRIVMSG #games"),
        ("withNotice", "NOTICE #games", "NOTICE #games"),
        ("inPrivate", "NOTICE alice", "NOTICE alice"),
        ("error.withNotice", "PRIVMSG #games", "NOTICE #games"),
        ("error.inPrivate", "PRIVMSG #games", "NOTICE alice"),
    ],
)
def test_reply_options_apply_to_answers_and_not_to_play(stage, alice, bob, option, answer, refusal):
    stage.set(f"reply.{option}", True)
    lines = only(alice.say(".undercut")), error(alice.say(".ucleave"))
    assert [f"{line.command} {line.to}" for line in lines] == [answer, refusal]
    said = begin(alice, bob) + play_round(alice, bob)
    assert {line.command for line in said} == {"PRIVMSG"}
    assert said[0].to == said[-1].to == "#games"


def test_the_nick_prefix_and_private_notices_can_be_turned_off(stage, alice):
    assert error(alice.say(".ucleave")).startswith("alice: Error: ")
    assert only(alice.whisper("undercut")).command == "NOTICE"
    stage.set("reply.withNickPrefix", False)
    stage.set("reply.withNoticeWhenPrivate", False)
    assert error(alice.say(".ucleave")).startswith("Error: ")
    assert only(alice.whisper("undercut")).command == "PRIVMSG"


@pytest.mark.parametrize(("rank", "is_op"), [("q", True), ("a", True), ("h", False), ("v", False)])
def test_ranks_above_op_count_as_ops(net, alice, bob, carol, rank, is_op):
    begin(alice, bob)
    net.mode(f"+{rank} carol")
    assert ("no result" in only(carol.say(".ucstop"))) is is_op


def test_a_command_for_the_ops_alone_starts_nothing(stage, net, alice):
    said = net.feed(f":alice!{alice.mask} PRIVMSG @#games :.ucstart")
    assert error(said).to == "@#games"
    assert stage.tables() == []


def test_a_hand_sent_to_an_away_player_is_not_in_the_history(net, alice, bob):
    net.feed(f":alice!{alice.mask} AWAY :lunch")
    begin(alice, bob, game="lv")
    alice.part()
    alice.whisper("lvhand")
    assert "Your hand:" in alice.query[-1]
    assert not any("Your hand:" in str(msg) for msg in net.irc.state.history)


def test_lookalikes_on_an_ascii_server_can_each_be_challenged(stage):
    net = stage.network("other", casemapping="ascii")
    square, curly = net.user("t[m]"), net.user("t{m}")
    assert only(net.user("ann").say(".ucstart t{m}")).startswith("t{m}: ann challenges")
    error(square.say(".ucjoin"))
    assert to("t{m}", curly.say(".ucjoin"))


def test_the_window_widens_only_for_a_server_that_reads_faster_than_ircu(stage, net):
    window = stage.room().outbox.flow

    def confirm_lines(seconds_for_each):
        for _ in range(100):
            window.count(119)
            window.catch_up(None, lambda: None)
            stage.jump(seconds_for_each)
            net.feed()

    # At its fastest ircu takes 2 seconds for such a line, and 2 for the PING.
    confirm_lines(4)
    assert not window.has_space(601)
    confirm_lines(1)
    assert window.has_space(1700)
    assert not window.has_space(1801)
    net.connect()
    assert not window.has_space(601)
