from unittest import mock

from tests.stage.play import begin, error, only, text


def test_help_tells_a_seated_player_what_they_can_type(alice, bob, carol):
    alice.say(".lvstart cpu")
    assert all(f"lv{name}" in only(alice.whisper("help")) for name in ("hand", "hint", "leave"))
    begin(bob, carol)
    assert only(bob.whisper("Help!")).endswith(
        "ucstatus shows the position. ucrules tells the rules. To resign, type ucleave"
    )
    assert "Lists the commands" in only(bob.whisper("help list"))


def test_quit_tells_how_to_resign_but_the_owners_is_limnorias(stage, alice, owner, bob):
    begin(alice, owner)
    assert only(alice.whisper("quit")) == "To resign, type ucleave"
    assert "owner" in error(bob.whisper("quit"))
    with mock.patch("supybot.irclib.Irc.die") as die:
        owner.whisper("quit")
    die.assert_called()


def test_help_and_rules_know_of_the_party(alice, bob):
    alice.say(".ucparty")
    alice.whisper("3")
    assert "round 1 of 8" in only(alice.whisper("help"))
    assert "round 1" not in text(bob.whisper("help"))
    for said in (bob.whisper("rules"), bob.say(".ucrules party")):
        assert "scores as its worst pick" in text(said)


def test_reading_in_the_query_trips_no_flood_guard(stage, alice):
    stage.set("abuse.flood.command", True)
    assert text(alice.say(".lvrules traps")).endswith("/msg bot lvrules")
    for command in ["lvrules traps", "lvhelp", "leviathan"] * 15:
        assert "ignoring" not in text(alice.whisper(command))
        stage.wait(1)
    assert "Leviathan" in text(alice.whisper("lvhelp"))
    stage.wait(61)
    stage.set("plugins.Leviathan.moves_per_minute", 5)
    for _ in range(5):
        assert "Error" not in text(alice.whisper("lvrules"))
    assert "in a minute" in error(alice.whisper("lvrules"))
