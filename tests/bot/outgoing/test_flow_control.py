from gameroom.text import size
from tests.stage.play import begin, play_round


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
