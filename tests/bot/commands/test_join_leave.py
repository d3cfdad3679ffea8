import pytest

from tests.stage.play import (
    begin,
    error,
    only,
    play_round,
    text,
    win,
)


def test_a_game_is_off_until_an_op_turns_it_on(stage, alice, owner):
    stage.set("plugins.Undercut.allow_game", False)
    assert error(alice.say(".ucstart")).endswith("with: .ucsetoption allow_game true")
    owner.say(".ucsetoption allow_game true")
    assert "opens table 1" in only(alice.say(".ucstart"))


def test_turning_the_game_off_lets_running_games_finish(net, alice, bob, carol, owner):
    begin(alice, bob, "5")
    carol.say(".ucstart")
    owner.say(".ucsetoption allow_game off")
    assert "is off" in error(owner.say(".ucjoin"))
    assert "closed" in only(carol.say(".ucleave"))
    assert "alice wins" in only(play_round(alice, bob))
    assert "is off" in error(alice.say(".ucrematch"))


def test_with_an_empty_prefix_commands_are_shown_with_the_bots_nick(stage, alice):
    stage.set("reply.whenAddressedBy.chars", "")
    stage.reload("Undercut")
    assert "Type bot: ucjoin to play" in only(alice.say("bot: ucstart"))


def test_join_needs_a_number_only_when_several_tables_are_open_to_the_caller(
    net, alice, bob, carol
):
    dave, erin = net.user("dave"), net.user("erin")
    alice.say(".ucstart erin")
    bob.say(".ucstart")
    assert "2 (bob)" in error(erin.say(".ucjoin"))
    assert "kept for erin" in error(carol.say(".ucjoin 1"))
    assert "1, 2" in error(carol.say(".ucjoin 7"))
    assert "bob against carol" in carol.say(".ucjoin")[0]
    assert "full" in error(dave.say(".ucjoin 2"))
    assert "No table is open" in error(dave.say(".ucjoin"))
    assert "alice against erin" in erin.say(".ucjoin alice")[0]


def test_one_seat_for_a_person_on_a_network(net, alice, bob):
    net.bot_joins("#other")
    alice.join("#other")
    bob.say(".ucstart")
    alice.say(".ucstart", "#other")
    for command in (".ucstart", ".ucjoin", ".ucstart cpu", ".ucrematch"):
        assert "at a table already" in error(alice.say(command))
    assert "at a table already" in error(bob.say(".ucjoin"))


def test_the_same_nick_on_another_network_is_another_person(stage, alice, bob):
    begin(alice, bob)
    other = stage.network("other").user("alice")
    assert "not at a table" in error(other.whisper("ucplay 3"))
    assert "opens table 1" in only(other.say(".ucstart"))
    assert "Waiting for alice and bob" in only(bob.say(".ucstatus"))


def test_max_tables_is_for_each_channel(stage, net, alice, bob):
    stage.set("plugins.Undercut.max_tables", 1)
    net.bot_joins("#other")
    bob.join("#other")
    alice.say(".ucstart")
    assert "the limit is 1" in error(bob.say(".ucstart"))
    assert "opens table 1" in only(bob.say(".ucstart", "#other"))


def test_leave_resigns_closes_or_declines(stage, alice, bob):
    assert "not at a table" in error(alice.say(".ucleave"))
    alice.say(".ucstart")
    assert only(alice.say(".ucleave")) == "alice gets up. The table is closed."
    alice.say(".ucstart bob")
    assert only(bob.say(".ucleave")) == "bob declines to play alice. The table is closed."
    stage.wait(601)
    begin(alice, bob)
    assert "Type .ucleave alone" in error(alice.say(".ucleave is how you resign"))
    line = only(alice.whisper("ucleave"))
    assert line.to == "#games"
    assert "alice resigns. Total: alice(0), bob(0). The game is over. bob wins!" in line
    assert "Ratings" not in line


def test_a_challenge_does_not_tie_up_the_challenged(alice, bob, carol):
    alice.say(".ucstart bob")
    assert "Type .ucjoin 1" in error(bob.say(".ucstart alice"))
    bob.say(".ucstart carol")
    assert "bob against carol" in carol.say(".ucjoin")[0]


def test_a_challenge_follows_its_person_through_a_nick_change(net, alice, bob):
    alice.say(".ucstart bob")
    bob.rename("robert")
    assert "No table is open" in error(net.user("bob", "thief@thief.example").say(".ucjoin"))
    assert "alice against robert" in bob.say(".ucjoin")[0]


@pytest.mark.parametrize("nick", ["tux[m]", "a|b", "[x]", "b]", "a\\b", "{c}"])
def test_a_challenge_needs_no_quotes(stage, net, alice, nick):
    stage.set("commands.nested.pipeSyntax", True)
    guest = net.user(nick)
    begin(alice, guest, "5")
    assert f"{nick} wins" in only(play_round(alice, guest, (4, 3)))
    assert only(alice.say(f".ucstats {nick}")).startswith(f"{nick} (unverified): rating 1662")


def test_a_rematch_needs_both_and_keeps_the_terms(alice, bob, carol):
    assert "no recent game" in error(alice.say(".ucrematch"))
    begin(alice, bob, "flaunt3 5")
    play_round(alice, bob)
    assert only(bob.say(".ucrematch")).startswith("alice: bob wants a rematch of Flaunt3 to 5")
    assert "No table is open" in error(carol.say(".ucjoin"))
    assert alice.say(".ucrematch")[0].startswith("Flaunt3 to 5: alice against bob.")


def test_a_rematch_that_is_asked_for_in_the_query_is_answered_there(alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    bob.whisper("rematch")
    assert bob.query[-1] == "I have asked alice."


def test_no_rematch_with_somebody_gone_or_busy(alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    bob.part()
    assert "not in the channel" in error(alice.say(".ucrematch"))
    bob.join()
    bob.say(".ucstart cpu")
    assert "at another table" in error(alice.say(".ucrematch"))


def test_an_op_stops_a_table(net, alice, bob, carol):
    begin(alice, bob)
    play_round(alice, bob)
    assert "needs +o" in error(carol.say(".ucstop"))
    net.mode("+o carol")
    carol.say(".ucstart")
    assert "1, 2" in error(carol.say(".ucstop"))
    line = only(carol.say(".ucstop 1"))
    assert "no result" in line
    assert "wins" not in line
    assert "closed" in only(carol.say(".ucstop"))
    assert "no table" in error(carol.say(".ucstop"))


def test_a_bystander_sees_the_channels_tables(net, alice, bob, carol):
    assert "no table here" in only(carol.say(".ucstatus"))
    begin(alice, bob)
    play_round(alice, bob)
    net.user("dave").say(".ucstart flaunt2")
    assert only(carol.say(".ucstatus")).replace("\u200b", "") == (
        "Table 1, Undercut to 40: alice against bob, 7-0."
        " Table 2, Flaunt2 to 200: dave is waiting for an opponent."
    )


def test_a_rematch_after_a_reload_is_with_the_last_opponent(stage, alice, bob, carol):
    for opponent in (bob, carol):
        begin(alice, opponent, "5")
        play_round(alice, opponent)
    stage.reload("Undercut")
    assert only(alice.say(".ucrematch")).startswith("carol: ")


def test_join_and_leave_take_the_tournament(night, alice):
    night.open("ann")
    assert "alice joins the tournament" in only(alice.say(".ucjoin"))
    assert "in the tournament already" in only(alice.say(".ucjoin"))
    assert "Players: ann, alice." in text(alice.whisper("status"))
    assert only(alice.say(".ucleave")) == "alice leaves the tournament."
    assert "not at a table" in error(alice.say(".ucleave"))


def test_join_says_how_to_play_in_the_party(alice, bob):
    alice.say(".ucparty")
    assert text(bob.say(".ucjoin")).endswith("Pick now, in private: /msg bot 3")


def test_join_and_leave_ask_if_they_could_mean_two_things(night, alice, bob):
    night.open("ann")
    bob.say(".ucparty")
    bob.say(".ucstart")
    assert ".ucjoin 1 (bob), .ucjoin tournament, .ucjoin party" in error(alice.say(".ucjoin"))
    alice.say(".ucjoin tournament")
    alice.whisper("3")
    assert " against " in alice.say(".ucjoin")[0]
    assert "resigns" in alice.say(".ucleave")[0]
    assert ".ucleave party, .ucleave tournament" in error(alice.say(".ucleave"))
    assert only(alice.say(".ucleave party")) == "alice leaves the party."
    assert "leaves the tournament" in only(alice.say(".ucleave"))


def test_a_table_that_is_still_somebodys_last_is_kept(stage, alice, bob, carol):
    win(alice, bob)
    for _ in range(3):
        win(alice, carol)
    assert [set(table.names) for table in stage.tables()] == [{"alice", "bob"}, {"alice", "carol"}]
