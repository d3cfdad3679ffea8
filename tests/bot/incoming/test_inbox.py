import pytest
from supybot import callbacks, ircdb

from tests.stage.play import begin, error, only, play_round, to

THREES = [
    *("“3”", "'3'", "«3»", "3 🙂", "3👍🏽", "3\ufe0f\u20e3", "3 :)", "3 :smile:", "ucplay “3”!"),
    *("3", " 3 ", "3.", "03", "\x023\x02", "\x03043", "\x0304,013\x0f", "\x1d3", "３"),
    *("ucplay 3", "UCPLAY 3", ".ucplay 3", "!ucplay 3", "\x02.ucplay\x02 3", "undercut ucplay 3"),
]
NOT_PICKS = [
    "0",
    "6",
    "3.5",
    "0x3",
    "010",
    "3 4",
    "3" * 400,
    "ucplay",
    "3 [echo x]",
    "\x033",
    "3 🎉 4",
]


@pytest.mark.parametrize("text", THREES)
def test_these_all_mean_three(alice, bob, text):
    begin(alice, bob)
    assert alice.whisper(text) == []
    assert only(bob.whisper("4")).startswith("alice: 3 (undercut!)")


@pytest.mark.parametrize("text", NOT_PICKS)
def test_these_get_one_error_and_change_nothing(alice, bob, text):
    begin(alice, bob)
    alice.whisper("1")
    assert only(alice.whisper(text)) == "Error: Pick one whole number from 1 to 5, such as 3."
    assert only(bob.whisper("4")).startswith("alice: 1,")


def test_other_commands_reach_limnoria_untouched(stage, alice, bob):
    stage.load("User")
    begin(alice, bob)
    begin(alice, bob, game="lv")
    assert only(alice.whisper("ping")) == "pong"
    assert "Picks a number" in only(alice.whisper("help ucplay"))
    assert "password is wrong" in only(alice.whisper("user identify owner guess"))
    assert "Round 1" in only(alice.whisper("ucstatus"))


@pytest.mark.parametrize("order", [("Undercut", "Leviathan"), ("Leviathan", "Undercut")])
def test_digits_are_undercuts_and_the_rest_is_leviathans(stage, net, alice, bob, order):
    games = [net.irc.getCallback(name) for name in order]
    stage.callbacks[1:-1] = [*(cb for cb in stage.callbacks[1:-1] if cb not in games), *games]
    begin(alice, bob)
    begin(alice, bob, game="lv")
    assert "1 to 5" in error(alice.whisper("9lives"))
    assert "1 to 5" not in error(alice.whisper("hunter2"))
    assert "1 to 5" not in error(alice.whisper("lvplay 3"))
    assert "1 to 5" in error(alice.whisper("ucplay R6Y"))
    assert only(alice.whisper("lvhand")).startswith("Your hand:")
    assert "Total: alice(7)" in only(play_round(alice, bob))


@pytest.mark.parametrize("game", ["uc", "lv"])
@pytest.mark.parametrize("text", ["hunter2", "7hunter2", "identfy alice hunter2", "[hunter2"])
def test_a_mistyped_password_gets_one_reply_and_goes_no_further(stage, net, alice, bob, game, text):
    begin(alice, bob, game=game)
    assert "hunter" not in error(alice.whisper(text))
    assert not [line for line in stage.log if "hunter" in line]
    assert not [msg for msg in net.irc.state.history if "hunter" in f"{msg} {msg.tags}"]


def test_a_bystanders_private_text_is_limnorias(alice, bob, carol):
    begin(alice, bob)
    assert "not a valid command" in error(carol.whisper("3"))


def test_moves_never_count_toward_the_flood_guard(stage, net):
    stage.set("abuse.flood.command", True)
    stage.set("abuse.flood.command.invalid", True)
    alice, bob = net.user("alice", "a@shared.example"), net.user("bob", "b@shared.example")
    begin(alice, bob, "150")
    for turn in range(30):
        said = play_round(alice, bob, ("5", "ucplay 5") if turn % 2 else ("ucplay 5", "5"))
    assert "a tie" in only(said)
    for text in ("3", "ucplay 3") * 10:
        assert "Your game has ended" in error(alice.whisper(text))
    assert only(alice.whisper("ping")) == "pong"


def test_moves_per_minute_takes_the_guards_place(stage, alice, bob):
    stage.set("plugins.Undercut.moves_per_minute", 3)
    begin(alice, bob)
    for _ in range(3):
        play_round(alice, bob)
    assert "more than 3 moves in a minute" in error(alice.whisper("3"))
    assert alice.whisper("junk") == []
    stage.wait(61)
    assert "Total: alice(28)" in only(play_round(alice, bob))


def test_moves_per_minute_can_be_off(stage, alice, bob):
    stage.set("plugins.Undercut.moves_per_minute", 0)
    begin(alice, bob, "1000")
    assert all("Total" in only(play_round(alice, bob, (1, 1))) for _ in range(130))


def test_an_ignored_player_stays_ignored(alice, bob):
    begin(alice, bob)
    ircdb.ignores.add("alice!*@*")
    assert alice.whisper("3") == []
    assert alice.whisper("junk") + alice.say(".ucplay 3") == []
    assert len(alice.query) == 1
    assert "Waiting for alice and bob" in only(bob.say(".ucstatus"))


def test_a_disabled_command_stays_disabled(alice, bob):
    begin(alice, bob)
    callbacks.Plugin._disabled.add("ucplay")
    try:
        assert "disabled" in error(to("alice", alice.whisper("3")))
        assert "disabled" in error(alice.whisper("ucplay 3"))
    finally:
        callbacks.Plugin._disabled.remove("ucplay")
    assert "Waiting for alice and bob" in only(bob.say(".ucstatus"))


@pytest.mark.parametrize("capability", ["-ucplay", "-undercut", "-undercut.ucplay"])
def test_an_anticapability_holds_for_bare_moves(stage, alice, bob, capability):
    begin(alice, bob)
    stage.set("capabilities", ["-owner", "-admin", "-trusted", capability])
    assert "capability" in error(to("alice", alice.whisper("3")))


def test_history_playback_and_ctcp_are_no_moves(net, alice, bob):
    begin(alice, bob)
    net.feed(
        ":server BATCH +old chathistory alice",
        f"@batch=old :alice!{alice.mask} PRIVMSG bot :3",
        ":server BATCH -old",
    )
    assert alice.whisper("\x01ACTION 3\x01") == []
    assert "Waiting for alice and bob" in only(bob.say(".ucstatus"))


def test_a_player_can_read_the_rules_in_private_without_being_ignored(stage, alice, bob):
    stage.set("abuse.flood.command", True)
    begin(alice, bob)
    for _ in range(15):
        assert len(alice.whisper("ucrules flaunt 2") + alice.whisper("ucstatus")) == 3
    assert "Total: alice(7)" in only(play_round(alice, bob))
