from gameroom.sessions.tournament.draw import Draw
from tests.sessions.tournament.evening import START
from tests.stage.play import begin, error, locked_database, play_round


def test_a_banned_opener_cannot_stop_the_tournament(night, owner):
    night.begin("pest ann ben cy")
    owner.say(".ucban pest")
    said = night["pest"].say(".uctournament stop")
    assert night.tournament, said


def test_a_leaver_gets_no_fresh_entry_from_another_address(stage, night):
    night.begin("ann ben cy", "1")
    night.play(*night.games[0])
    night["ben"].say(".uctournament leave")
    night["ben"].quit()
    night.net.user("ben", "ben@phone.example").say(".uctournament join")
    assert [s.nick for s in night.tournament.seats].count("ben") == 1, night.status("ann")


def test_entrants_are_followed_while_nothing_can_be_stored(stage, net):
    ann, ben, cy = (net.user(nick) for nick in ("ann", "ben", "cy"))
    ann.say(".lvtournament open")
    for user in (ben, cy):
        user.say(".lvtournament join")
    cy.part()
    ben.say(".lvstart")
    ann.say(".lvtournament begin")
    with locked_database(stage):
        cy.join()
        ann.rename("anna")
        thief = net.user("ann", "thief@thief.example")
        heard = len(thief.query)
    stage.wait(130)
    assert thief.query[heard:] == []
    assert all("Your hand:" in " ".join(user.query) for user in (ann, cy))
    assert "ithdrawn" not in " ".join(net.said)


def test_a_tournament_waits_out_a_netsplit(stage, net, night):
    night.begin("ann bob cyd")
    for nick in ("ann", "bob", "cyd"):
        night.users.pop(nick).quit("a.example b.example")
    stage.wait(130)
    for nick in ("ann", "bob", "cyd"):
        assert night[nick]
        stage.wait(1)
    stage.wait(START)
    night.play_out()
    assert "ithdrawn" not in night.channel
    assert night.channel.endswith("Standings: ann(4), bob(2), cyd(0).")


def test_a_slow_games_unsent_end_keeps_no_entrant_from_playing(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    services.bot_joins("#slow")
    for user in (ann, ben):
        user.join("#slow")
    begin(ann, ben, "slow 5", channel="#slow")
    services.kick("bot", "#slow")
    play_round(ann, ben)
    ann.say(".uctournament open")
    ben.say(".uctournament join")
    ann.say(".uctournament begin")
    stage.wait(START)
    assert [table.tournament for table in stage.tables() if table.is_playing] == ["tournament 1"]


def test_the_channel_and_the_page_name_a_winner_alike(night):
    night.begin("ann bob")
    night["ann"].rename("zoe")
    play_round(night["ann"], night["bob"], (5, 1))
    assert "ann wins the tournament" in night.channel
    assert b"zoe" not in night.page().body


def test_whoever_has_asked_for_a_seat_is_not_paired_meanwhile(stage, net, alice, bob, carol):
    begin(alice, bob)
    again = net.user("alice_", alice.mask)
    carol.say(".uctournament open")
    again.say(".uctournament join")
    again.whisper("3")
    carol.say(".uctournament begin")
    stage.wait(30)
    assert [table.names for table in stage.tables()] == [("alice_", "bob")]


def test_of_those_who_have_met_as_often_the_longest_waiting_play_first(night):
    night.open("ann bob cyd", "1 30 minutes")
    games = Draw(night.tournament).games_for({0: 9.0, 1: 2.0, 2: 1.0}, (), now=10.0)
    assert [set(pair) for pair in games] == [{1, 2}]


def test_a_tournament_is_stopped_after_a_week_without_the_network(stage, net, night):
    night.begin("ann bob cyd")
    net.disconnect()
    stage.wait(8 * 86400)
    assert not night.room.lobby
    assert night.history.tournaments.read(1).heading.ending == "stopped"


def test_a_tournament_begins_only_once(night):
    night.begin("ann bob cyd")
    assert "begun already" in error(night["ann"].say(".uctournament begin"))
