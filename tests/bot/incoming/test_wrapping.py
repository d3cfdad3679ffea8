"""Text as phones and bridges send it, and from people who have yet to identify."""

import re

import pytest

from tests.stage.play import begin, error, only, play_round

REPLY = '<bot> "Undercut to 40…" <- '


@pytest.mark.parametrize(
    "text",
    ["3!", "* 3", "/msg bot 3", "bot: 3", f"{REPLY}3", f"* {REPLY}3", "* ucplay 3", "ucplay 3!"],
)
def test_these_change_the_pick_to_three(net, alice, bob, text):
    begin(alice, bob)
    alice.whisper("1")
    assert not [line for line in alice.whisper(text) if "Error" in line]
    assert text not in [msg.args[-1] for msg in net.irc.state.history if msg.args]
    assert only(bob.whisper("4")).startswith("alice: 3 (undercut!)")


@pytest.mark.parametrize("form", ["* {}", "* lvplay {}", "bot: * {}", f"* {REPLY}{{}}"])
def test_an_edit_spends_nothing_in_leviathan(stage, alice, bob, form):
    begin(alice, bob, game="lv")
    before = only(stage.tables("Leviathan")).state
    for player in (alice, bob):
        card = re.search(r"\b[AEPRS]\d\d?[XY]\b", only(player.whisper("hand")))[0]
        assert "is an edit" in error(player.whisper(form.format(card)))
    assert only(stage.tables("Leviathan")).state == before


@pytest.mark.parametrize(
    "text", ["bot: .ucjoin", ".ucjoin.", ".ucjoin!", f"{REPLY}.ucjoin", f"{REPLY}bot: ucjoin"]
)
def test_these_join(alice, bob, text):
    alice.say(".ucstart")
    assert "alice against bob" in bob.say(text)[0]


@pytest.mark.parametrize("text", ["...ucleave", "bob: .ucleave", "* .ucleave", f"{REPLY}ucleave"])
def test_talk_of_a_command_is_not_the_command(stage, alice, bob, text):
    begin(alice, bob)
    alice.say(text)
    assert only(stage.tables()).is_playing


def test_curly_quotes_and_hyphens(stage, alice, bob):
    alice.say(".ucstart “bob” flaunt-2")
    table = only(stage.tables())
    assert (table.names, table.settings["variant"]) == (("alice", "bob"), "flaunt2")


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_resign_review_and_rematch_need_no_prefix(stage, alice, bob, game):
    begin(alice, bob, game=game)
    for doubt in ("resign?", "* resign"):
        error(alice.whisper(doubt))
    assert "alice resigns" in alice.whisper("resign")[0]
    assert alice.whisper("review") == alice.whisper(f"{game}review")
    alice.whisper("rematch")
    assert " against " in bob.whisper("Rematch!")[0]


def test_resign_asks_which_of_two_games(alice, bob):
    begin(alice, bob)
    begin(alice, bob, game="lv")
    assert "lvleave, ucleave" in error(alice.whisper("resign"))


def test_another_command_gets_through_its_wrapping(alice, bob):
    begin(alice, bob)
    assert only(alice.whisper("/msg bot ping")) == "pong"


@pytest.fixture
def accounts(stage):
    return stage.network("other", accounts=True)


@pytest.mark.parametrize("words", ["", "slow"])
@pytest.mark.parametrize("nick", ["alice", "alice_"])
def test_an_account_holder_is_told_to_identify(stage, accounts, words, nick):
    alice, bob = (accounts.user(each, account=each) for each in ("alice", "bob"))
    begin(alice, bob, words)
    alice.quit()
    back = accounts.user(nick, "a@uncloaked.example")
    for text in ("3 xyzzy", "ucplay 3 xyzzy", "status"):
        said = error(back.whisper(text))
        assert "identify first" in said
        assert "xyzzy" not in f"{said} {stage.log} {list(map(str, accounts.irc.state.history))}"
    assert only(back.whisper("ping")) == "pong"
    back.log_in("alice")
    assert any("(7)" in line for line in play_round(back, bob))


def test_taking_a_nick_tells_nothing_of_a_hidden_game(accounts):
    accounts.mode("+s")
    alice, bob = (accounts.user(each, account=each) for each in ("alice", "bob"))
    begin(alice, bob, "slow")
    alice.quit()
    stranger = accounts.user("alice", "who@else.example", channel=None)
    assert "not a valid command" in error(stranger.whisper("3"))
    stranger.join()
    assert "identify first" in error(stranger.whisper("3"))
