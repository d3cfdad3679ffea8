import pytest

from tests.stage.play import (
    begin,
    error,
    only,
    play_round,
    text,
    to,
)

DAY = 86400


@pytest.fixture(autouse=True)
def always_four(stage, monkeypatch):
    monkeypatch.setattr(stage.plugin().game, "choose", lambda *_: 4)


def lead(user, where="say"):
    getattr(user, where)(".ucstart cpu")
    user.whisper("3")


@pytest.mark.parametrize("where", ["say", "whisper"])
@pytest.mark.parametrize("how", ["pause", "quit", "restart", "kicked bot"])
def test_it_waits(stage, net, alice, where, how):
    lead(alice, where)
    if how == "quit":
        alice.quit()
    elif how == "restart":
        stage.reload("Undercut")
    elif how == "kicked bot":
        net.kick("bot")
    stage.wait(DAY - 60)
    user = net.user("alice") if how == "quit" else alice
    user.whisper("3")
    assert "Total: alice(14), cpu(0)." in text(user.query)


def test_after_a_day_it_closes_with_no_result_though_the_bot_restarts(stage, alice):
    for _ in range(2):
        alice.say(".ucstart cpu normal")
        alice.whisper("5")
        stage.wait(DAY / 2)
        stage.reload("Undercut")
        assert "no result" not in text(stage.wait(DAY / 2 - 10))
        assert "no result" in text(stage.wait(20))
    assert only(alice.say(".ucstats")) == "alice (unverified) has played no rated game yet."


@pytest.mark.parametrize("pause", [0, 3600])
def test_starting_another_says_that_it_is_there(stage, alice, pause):
    alice.say(".ucstart cpu 5")
    alice.whisper("3")
    lead(alice)
    stage.wait(pause)
    for command in ("start cpu", "rematch", "join cpu"):
        assert "is waiting. To go on: /msg bot ucplay <move>." in error(alice.say(f".uc{command}"))


@pytest.mark.parametrize("how", ["open", "join", "challenged"])
def test_once_idle_it_gives_way_to_a_game_between_people(stage, alice, bob, how):
    lead(alice)
    stage.wait(170)
    assert "another table" in error(bob.say(".ucstart alice"))
    stage.wait(10)
    first, second = (alice, bob) if how == "open" else (bob, alice)
    said = first.say(".ucstart" + " alice" * (how == "challenged")) + second.say(".ucjoin")
    assert "makes way for another. Total: alice(7), cpu(0). The game is over, with no" in text(said)
    assert "Total: alice(7), bob(0)" in text(play_round(alice, bob)).replace(
        "bob(0), alice(7)", "alice(7), bob(0)"
    )


def test_once_idle_it_gives_way_to_a_tournament(stage, night):
    lead(night["ann"])
    night.begin("ann bob")
    assert night.games == [["ann", "cpu"]]
    stage.wait(200)
    assert night.games == [["ann", "bob"]]


@pytest.mark.parametrize(("where", "limit"), [("say", "tables"), ("whisper", "private_games")])
def test_the_longest_idle_gives_way_to_a_limit(stage, night, alice, bob, carol, where, limit):
    stage.set(f"plugins.Undercut.max_{limit}", 2)
    lead(bob, where)
    stage.wait(10)
    lead(alice, where)
    assert "Every table is in use" in error(getattr(carol, where)(".ucstart cpu"))
    stage.wait(180)
    lead(carol, where)
    assert night.games == [["alice", "cpu"], ["carol", "cpu"]]


def test_an_idle_game_leaves_a_bare_number_to_the_party(stage, alice, bob):
    lead(alice)
    stage.wait(180)
    bob.say(".ucparty")
    assert "for round 1" in only(alice.whisper("3"))
    assert "ucleave party, .ucleave cpu" in error(alice.say(".ucleave"))
    assert "Total: alice(14)" in text(alice.whisper("ucplay 3"))


def test_declining_a_challenge_does_not_resign_it(stage, alice, bob):
    lead(alice)
    stage.wait(180)
    bob.say(".ucstart alice")
    assert "alice declines" in only(alice.say(".ucleave"))


def test_one_begun_in_the_query_says_nothing_in_a_channel_and_few_are_kept(stage, net, alice):
    lead(alice, "whisper")
    for _ in range(20):
        alice.whisper("resign")
        alice.whisper("rematch")
    assert to("#games", net.everything) == []
    assert [table.is_live for table in stage.tables()] == [False, True]


def test_a_bare_rematch_counts_against_the_flood_guard(stage, alice):
    stage.set("abuse.flood.command", True)
    lead(alice, "whisper")
    for _ in range(30):
        alice.whisper("resign")
        alice.whisper("rematch")
    assert "ignoring you" in text(alice.query)
    assert text(alice.query).count("alice against cpu") == 12


def test_a_move_that_may_be_for_a_slow_game_does_not_land_in_an_idle_one(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    lead(ann, "whisper")
    stage.wait(180)
    begin(ben, ann, "slow")
    assert "ucplay cpu <move>, ucplay ben <move>" in error(ann.whisper("3"))
    assert "ann(14)" in text(ann.whisper("ucplay cpu 3"))


def test_somebody_at_a_table_is_told_how_to_pick_in_the_party(alice, bob):
    lead(alice)
    bob.say(".ucparty")
    assert text(alice.say(".ucjoin")).endswith("/msg bot ucparty 3")


def test_its_closing_line_goes_to_no_nick_that_may_have_changed_hands(stage, net):
    stage.set("plugins.Undercut.private_games", True)
    alice = net.user("alice", channel=None)
    lead(alice, "whisper")
    heard = len(alice.query)
    stage.wait(DAY + 1)
    assert (stage.tables()[0].is_live, alice.query[heard:]) == (False, [])
    alice.whisper("hello")
    assert "no result" in text(alice.query[heard:])
