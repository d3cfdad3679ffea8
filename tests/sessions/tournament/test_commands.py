import pytest

from gameroom.text import unformatted
from tests.stage.network import BOT_PREFIX
from tests.stage.play import begin, error, only, play_round

from .evening import START


def test_three_people_play_a_tournament(night):
    night.begin("ann bob cyd")
    assert "ann opens a tournament of Undercut to 1" in night.channel
    assert "3 games to go. You are playing bob. Still to meet: cyd." in night.status("ann")
    assert "one of these are free: ann, bob." in night.status("cyd")
    night.play_out()
    assert night.net.said[-1].count("ann") == 1, "only the winner is alerted"
    assert "ann wins the tournament" in night.net.said[-1]
    assert night.channel.endswith("Standings: ann(4), bob(2), cyd(0).")
    assert "Ratings: " in night.channel
    assert "rematch" not in night.channel
    assert "1 tournament won." in only(night["bob"].say(".ucstats ann"))
    assert "tournament" not in only(night["bob"].say(".ucstats"))
    assert "opens one. The last one ended: ann(4), bob(2), cyd(0)." in night.status("ann")


def test_the_query_alone_tells_a_player_what_goes_on(night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    assert unformatted(night["bob"].query[-1]) == (
        "You are number 3 of 3 in the tournament, with 0 points."
        " You play cyd next, as soon as you are both free."
    )
    assert "uctournament shows what comes next" in error(night["bob"].whisper("3"))
    night.play_out()
    assert "ann wins the tournament! You are number 2 of 3" in night["bob"].query[-1]


def test_a_games_end_reaches_a_busy_query_before_the_next_game(stage, net, night):
    night.begin("ann bob", "1 5 minutes")
    with net.held():
        play_round(night["ann"], night["bob"], (5, 1))
        assert "The game is over" in net.take_line()
        stage.wait(START)
    ended, begun = night["bob"].query[-2:]
    assert "The game is over" in ended
    assert "You are playing ann" in begun


def test_the_irc_lines_link_to_the_page(night):
    night.room.plugin.page_url = lambda path: f"https://example.org/{path}"
    night.begin("ann bob")
    night.play_out()
    assert night.channel.count("https://example.org/tournaments/1") == 2


def test_each_game_has_its_own(stage, night):
    night.open("ann bob")
    assert "already" in error(night["bob"].say(".uctournament open"))
    night["bob"].say(".lvtournament open 10 minutes")
    night["ann"].say(".lvtournament join")
    night["bob"].say(".lvtournament begin")
    stage.wait(START)
    assert any("Your hand:" in line for line in night["ann"].query)
    assert night.games == []


@pytest.mark.parametrize(
    ("words", "title", "minutes"),
    [
        ("30 minutes", "Undercut to 40", 30),
        ("flaunt2 100 for 1 hour", "Flaunt2 to 100", 60),
        ("45min to 20", "Undercut to 20", 45),
        ("20", "Undercut to 20", None),
    ],
)
def test_the_words_of_open(night, words, title, minutes):
    night.open("ann", words)
    assert title in night.channel
    assert night.tournament.minutes == minutes


def test_bad_input_says_what_would_work(night):
    ann, bob = night["ann"], night["bob"]
    for words, advice in {
        "open 0 minutes": "from 1 to 300 minutes",
        "open 5.5 hours": "from 1 to 300 minutes",
        "open 5 minutes flaunt1 6 minutes": "one length",
        "open cpu": "Leave out the opponent",
        "open bob": "Leave out the opponent",
        "open bo3": "Leave out the opponent",
        "open slow": "Leave out the opponent",
        "open banana": '"banana"',
        "dance": "open, join, begin, leave, finish or stop",
        "join": ".uctournament open opens one",
        "finish now": "Only open takes more words",
        "#other": "Ask in that channel",
    }.items():
        assert advice in error(ann.say(f".uctournament {words}"))
    assert "Name the channel" in error(ann.whisper("uctournament"))
    night.open("ann")
    assert "two players" in error(ann.say(".uctournament begin"))
    assert ".uctournament stop calls it off" in error(ann.say(".uctournament finish"))
    assert "already" in only(ann.say(".uctournament join"))
    assert "not in the tournament" in error(bob.say(".uctournament leave"))
    assert "Players: ann." in unformatted(only(ann.whisper("uctournament")))


def test_it_opens_only_where_games_are_allowed(stage, night):
    stage.set("plugins.Undercut.allow_game", False)
    assert "is off" in error(night["ann"].say(".uctournament open"))


def test_its_opener_or_an_op_begins_and_stops_it(net, night):
    night.open("ann bob cyd")
    for verb in ("begin", "finish", "stop"):
        assert "for ann, who opened" in error(night["bob"].say(f".uctournament {verb}"))
    night["ann"].say(".uctournament leave")
    night["ann"].say(".uctournament begin")
    assert night.games == [["bob", "cyd"]]
    net.mode("+o bob")
    night["bob"].say(".uctournament stop")
    assert (night.games, night.tournament) == ([], None)


def test_stopping_it_gets_nobody_a_win_or_out_of_a_game(night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night["owner"].say(".uctournament stop")
    assert "no winner. Standings: ann(2), " in night.channel
    night.play("cyd", "ann")
    assert "cyd wins!" in night.channel
    assert "tournament" not in only(night["ann"].say(".ucstats"))


def test_one_that_is_never_begun_lapses_though_the_bot_restarts(stage, night):
    night.open("ann bob")
    stage.wait(1000)
    night.crash()
    stage.wait(780)
    assert night.tournament
    stage.wait(40)
    assert "was not begun within 30 minutes" in night.channel
    assert not night.room.alarms._set


def test_with_minutes_they_play_until_time_is_up(stage, night):
    night.begin("ann bob", "1 3 minutes")
    for _ in range(2):
        stage.wait(70)
        night.play("ann", "bob")
    assert "Tournament standings: ann(4), bob(0). 1 minute to go." in night.channel
    stage.wait(30)
    assert "time is up" in error(night["cyd"].say(".uctournament join"))
    night.play("bob", "ann")
    assert night.channel.endswith("ann wins the tournament! Standings: ann(4), bob(2).")


def test_no_game_is_announced_after_the_last_ones(stage, night):
    night.begin("ann bob cyd dee", "1 1 minute")
    stage.wait(47)
    play_round(night["ann"], night["bob"], (5, 1))
    stage.wait(2 * START)
    _, after = night.channel.split("The games under way are its last.")
    assert (night.games, "ann" in after) == ([["cyd", "dee"]], False)
    night.play("cyd", "dee")
    assert "Standings: ann(2), cyd(2), bob(0), dee(0)." in night.channel


@pytest.mark.parametrize("words", ["1", "1 30 minutes"])
def test_finish_starts_no_more_games_and_names_a_winner(night, words):
    night.begin("ann bob cyd", words)
    night["owner"].say(".uctournament finish")
    assert "owner finishes the tournament." in night.channel
    assert "last games" in error(night["owner"].say(".uctournament finish"))
    night.crash()
    night.play("bob", "ann")
    assert (night.games, night.tournament) == ([], None)
    assert "bob wins the tournament!" in night.channel


def test_finish_between_two_games_ends_it_at_once(night):
    night.begin("ann bob cyd")
    play_round(night["ann"], night["bob"], (5, 1))
    night["owner"].say(".uctournament finish")
    assert (night.games, night.tournament) == ([], None)
    assert "ann wins the tournament!" in night.channel
    assert "under way" not in night.channel


@pytest.mark.parametrize("start", [".ucstart cpu", ".ucstart"])
def test_whoever_holds_the_tournament_up_is_told_how_to_stop_doing_so(stage, night, start):
    night["bob"].say(start)
    night.begin("ann bob")
    assert "at another table. ucleave leaves that table" in night["bob"].query[-1]
    assert "at another table" in night.status("bob")
    assert "at another table" not in night.status("ann") + "".join(night["ann"].query)
    night["bob"].whisper("ucleave")
    stage.wait(START)
    assert night.games == [["ann", "bob"]]


def test_with_a_length_nobody_waits_for_a_busy_player(stage, night):
    night["cyd"].say(".ucstart cpu")
    night.begin("ann bob cyd", "1 30 minutes")
    for _ in range(3):
        night.play("ann", "bob")
    assert "ann(6)" in night.status("ann")


def test_a_pair_waits_a_moment_for_fresher_opponents(stage, night):
    night.begin("ann bob cyd dee", "1 30 minutes")
    play_round(night["ann"], night["bob"], (5, 1))
    stage.wait(4)
    play_round(night["cyd"], night["dee"], (5, 1))
    assert night.games == [["ann", "cyd"], ["bob", "dee"]]
    stage.wait(START)
    night.play("ann", "cyd")
    assert night.games == [["ann", "cyd"], ["bob", "dee"]]


def test_its_tables_are_beyond_the_limit_and_brief(stage, night):
    stage.set("plugins.Undercut.max_tables", 1)
    night.begin("ann bob cyd dee", "40")
    assert len(night.games) == 2
    assert "opens table" in only(night["eve"].say(".ucstart"))
    assert [line.to for line in play_round(night["ann"], night["bob"])] == ["ann", "bob"]


def test_somebody_in_another_game_is_paired_when_it_is_over(stage, night):
    begin(night["bob"], night["eve"], "1")
    night.begin("ann bob")
    assert "You play bob next" in night.status("ann")
    night.play("bob", "eve")
    assert night.games == [["ann", "bob"]]


def test_a_late_pick_does_not_land_in_the_next_game(stage, net, night):
    night.begin("ann bob", "1 5 minutes")
    with net.held():
        play_round(night["ann"], night["bob"], (5, 1))
        stage.wait(2 * START)
        night["ann"].whisper("2")
    error(night["ann"].whisper("2"))
    stage.wait(START)
    (table,) = (table for table in stage.tables() if table.is_live)
    assert len(table.awaited) == 2


def test_thirty_two_long_nicks_fit(stage, net, night):
    nicks = [f"{'n' * 28}{number:02}" for number in range(32)]
    night.begin(" ".join(nicks))
    assert "takes 32 players" in error(night["late"].say(".uctournament join"))
    assert len(night.games) == 16
    night.play(*night.games[0])
    for said in (night.status(nicks[0]), " ".join(night["owner"].say(".uctournament stop"))):
        assert all(f"{nick}(" in unformatted(said) for nick in nicks)
    assert max(len(f":{BOT_PREFIX} {msg}".encode()) for msg in net.sent) <= 512


def test_subscribers_are_called_when_one_opens(night):
    night["bob"].say(".ucnotify on")
    night.open("ann")
    assert "bob: A tournament is open: .uctournament join" in night.channel
