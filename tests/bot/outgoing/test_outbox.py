import re

from supybot import callbacks

from gameroom.bot.runtime.connection import CONNECTIONS
from gameroom.text import size, split
from tests.stage.play import begin, only, play_round, to


def seat_pairs(net, count, channel="#games"):
    pairs = [
        tuple(net.user(f"{channel[1:]}{side}{number}", channel=channel) for side in "ab")
        for number in range(count)
    ]
    for pair in pairs:
        begin(*pair, "1000", channel=channel)
    return pairs


def test_one_line_at_a_time_waits_in_limnorias_queue(net, alice, bob, carol):
    pairs = seat_pairs(net, 4)
    begin(alice, bob, game="lv")
    with net.held():
        for pair in pairs * 3:
            play_round(*pair)
        alice.whisper("lvhand")
        assert len(net.irc.queue) == 1
        carol.say(".ping")
        net.take_line()
        assert net.take_line() == "pong"


def test_a_backlog_is_packed_in_order_and_within_the_limit(net):
    pairs = seat_pairs(net, 5)
    start = len(net.said)
    with net.held():
        for pair in pairs * 4:
            play_round(*pair)
    lines = net.said[start:]
    assert len(lines) <= 7
    assert all(size(f":{net.irc.prefix} PRIVMSG #games :{line}\r\n") <= 512 for line in lines)
    totals = re.findall(r"Total: gamesa(\d)\((\d+)\)", " ".join(lines))
    by_table = sorted(totals, key=lambda total: total[0])
    assert by_table == [(str(table), str(7 * turn)) for table in range(5) for turn in range(1, 5)]


def test_lines_leave_room_for_any_host_once_the_bots_own_has_changed(net):
    pairs = seat_pairs(net, 5)
    net.feed(f":server 396 bot {'h' * 63} :is now your displayed host")
    start = len(net.said)
    with net.held():
        for pair in pairs * 4:
            play_round(*pair)
    prefix = f":bot!{'u' * 10}@{'h' * 63} PRIVMSG #games :"
    assert 450 < max(size(f"{prefix}{line}\r\n") for line in net.said[start:]) <= 512


def test_channels_take_turns(net):
    net.bot_joins("#quiet")
    (busy,), (quiet,) = seat_pairs(net, 1), seat_pairs(net, 1, "#quiet")
    with net.held():
        for _ in range(20):
            play_round(*busy)
        play_round(*quiet)
        assert [net.take_line().to for _ in range(3)] == ["#games", "#quiet", "#games"]


def test_a_prompt_waits_for_the_line_that_explains_it(net, alice, bob):
    (pair,) = seat_pairs(net, 1)
    alice.say(".lvstart")
    start = len(net.said)
    with net.held():
        for _ in range(12):
            play_round(*pair)
        bob.say(".lvjoin")
    *results, opening, first, second = net.said[start:]
    assert len(results) > 1
    assert "Leviathan" in opening
    assert {first.to, second.to} == {"alice", "bob"}


def test_stale_prompts_and_nudges_are_dropped(stage, net, alice, bob):
    alice.say(".ucstart")
    start = len(net.said)
    with net.held():
        bob.say(".ucjoin")
        alice.whisper("3")
        stage.wait(5)
        bob.whisper("4")
    assert " | alice: 3 (undercut!)" in only(net.said[start:])


def test_a_person_has_at_most_one_refusal_waiting(net, alice, bob):
    begin(alice, bob)
    begin(alice, bob, game="lv")
    start = len(net.said)
    with net.held():
        for text in ("9", "junk", "8") * 10:
            alice.whisper(text)
        bob.whisper("9")
    assert sorted(line.to for line in net.said[start:]) == ["alice", "bob"]


def test_results_outlive_the_unloading_of_one_plugin_and_of_both(stage, net, alice, bob):
    begin(alice, bob, "14")
    with net.held():
        play_round(alice, bob)
        stage.unload("Undercut")
    assert "Total: alice(7)" in net.said[-1]
    stage.load("Undercut")
    stage.unload("Leviathan")
    start = len(net.said)
    with net.held():
        play_round(alice, bob)
        stage.unload("Undercut")
        assert not CONNECTIONS
        stage.load("Undercut")
    assert "alice wins" in only(to("#games", net.said[start:]))
    assert "alice wins" in bob.query[-1]


def test_results_outlive_a_reconnect(net, alice, bob):
    begin(alice, bob)
    with net.held():
        play_round(alice, bob)
        net.disconnect()
    said = " | ".join(to("#games", net.connect()))
    assert said.index("alice: 3 (undercut!)") < said.index("I am back")


def test_equal_lines_survive_limnorias_duplicate_filter(stage, net, alice, bob):
    stage.set("protocols.irc.queuing.duplicates", True)
    begin(alice, bob)
    assert all("Total" in only(play_round(alice, bob)) for _ in range(3))


def test_other_plugins_filter_the_real_line(net, alice, bob):
    class Shout(callbacks.Plugin):
        def outFilter(self, irc, msg):
            seen.append(msg.args[-1])
            return msg

    seen = []
    net.irc.addCallback(Shout(net.irc))
    begin(alice, bob)
    assert only(play_round(alice, bob)) == seen[-1]


def test_a_long_text_is_split_and_nothing_is_lost():
    text = "Ein Satz für alle. " * 30 + "é" * 300
    parts, rest = [], text
    while rest:
        part, rest = split(rest, 101)
        parts.append(part)
    assert max(map(size, parts)) <= 101
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")
    assert parts[0].endswith("alle.")
