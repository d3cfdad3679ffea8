import pytest

from gameroom.rules.undercut_party import score_round
from gameroom.text import unformatted
from tests.stage.play import begin, error, locked_database, only, play_round, text, to


@pytest.fixture
def crowd(net):
    return [net.user(nick) for nick in ("ann", "bob", "cy")]


def pick(crowd, picks):
    said = [line for user, number in zip(crowd, picks) for line in user.whisper(str(number))]
    return [unformatted(line) for line in said]


def a_round(stage, crowd, picks):
    pick(crowd, picks)
    return unformatted(" ".join(stage.wait(8.1)))


def first_round(stage, crowd, words=""):
    crowd[0].say(f".ucparty {words}")
    pick(crowd, "341")
    return unformatted(only(stage.wait(41)))


def test_a_whole_party(stage, net, crowd):
    assert first_round(stage, crowd, "3") == (
        "Round 1/3: ann picked 3 (+9); bob picked 4 (-4); cy picked 1 (-5)."
        " Total: ann(9), bob(-4), cy(-5). Pick again now: /msg bot 3"
    )
    assert a_round(stage, crowd, "333").endswith("Pick now for the last round: /msg bot 3")
    assert a_round(stage, crowd, "341") == (
        "Round 3/3: ann picked 3 (+9); bob picked 4 (-4); cy picked 1 (-5)."
        " Total: ann(18), bob(-8), cy(-10). ann wins the party!"
    )
    assert [len(user.query) for user in crowd] == [1, 1, 1]
    assert not any(user.nick in line for user in crowd for line in to("#games", net.said)[1:3])
    assert "is over" in error(crowd[0].whisper("3"))
    stage.wait(61)
    assert not stage.room().lobby
    assert stage.room().storage.journal.load() == []


def test_a_pick_can_be_changed_and_a_person_has_one(stage, net, crowd):
    ann, bob, _ = crowd
    ann.say(".ucparty")
    pick(crowd, "54")
    ann.rename("anna")
    ann.whisper("ucparty 3")
    assert "anna picked 3 (+7); bob picked 4 (-7). Total:" in unformatted(stage.wait(41)[0])
    assert "secret" in error(bob.say(".ucparty 3"))
    assert "1 to 5" in error(bob.whisper("6"))


def test_a_missed_round_is_its_worst_pick_and_a_latecomer_starts_with_the_last(stage, net, crowd):
    first_round(stage, crowd)
    receipt = only(pick([crowd[0], net.user("dee")], "54"))
    assert receipt.startswith("Got your 4 for round 2. You start level with the last player.")
    reminder, result = stage.wait(21)
    assert reminder == "No pick yet from bob and cy."
    assert "no pick scores -9. Total: dee(4), ann(0), bob(-13), cy(-14)." in unformatted(result)
    assert pick(crowd, "333") == 2 * ["Got your 3 for round 3."]


def test_a_round_stays_open_for_eight_seconds(stage, net, crowd):
    first_round(stage, crowd)
    assert pick(crowd, "333") + stage.wait(6) == []
    pick([net.user("dee")], "2")
    assert "dee picked 2 (+15)" in unformatted(only(stage.wait(2)))


def test_a_round_with_a_pick_starts_the_count_of_empty_ones_anew(stage, crowd):
    first_round(stage, crowd)
    assert "nobody picked" in stage.wait(20)[-1]
    assert "Round 3/8" in a_round(stage, crowd, "341") + text(stage.wait(12))
    assert "nobody picked" in stage.wait(20)[-1]
    assert stage.room().lobby.party_in("#games").round == 5


def test_the_example_is_what_the_engine_scores(alice):
    said = text(alice.say(".ucparty"))
    assert "So a 3 scores +2 against a 1, -2 against a 5, and +7 against a 4." in said
    assert [score_round([3, other])[3] for other in (1, 5, 4)] == [2, -2, 7]


def test_two_nicks_on_one_address_are_two_players(stage, net, alice):
    alice.say(".ucparty")
    pick([alice, net.user("bob", alice.mask)], "34")
    assert "Total: alice(7), bob(-7)." in text(stage.wait(41))


def test_whoever_has_left_cannot_win_and_comes_back_to_their_total(stage, crowd):
    first_round(stage, crowd)
    assert crowd[0].say(".ucleave") == ["ann leaves the party."]
    assert "Total: bob(3), cy(-12). " in a_round(stage, crowd[1:], "34")
    pick(crowd, "3")
    assert "Total: bob(3), ann(2), cy(-12). " in text(crowd[0].whisper("status"))


def test_a_lone_player_gets_the_computer_and_two_empty_rounds_end_it(stage, alice):
    alice.say(".ucparty")
    alice.whisper("3")
    assert "cpu(" in unformatted(only(stage.wait(41)))
    said = stage.wait(41)
    assert "Round 3/8: nobody picked." in said[-1]
    assert "the party ends early" in said[-1]
    assert not stage.room().lobby.party_in("#games")


def test_a_dozen_take_two_lines_and_forty_fit_in_the_party(stage, net):
    crowd = [net.user(f"player{number:02}") for number in range(41)]
    crowd[0].say(".ucparty")
    pick(crowd, "123451234512")
    assert len(stage.wait(41)) == 2
    pick(crowd[12:], "3" * 28)
    assert "takes 40" in error(crowd[40].whisper("3"))
    said = a_round(stage, crowd, "2" * 12)
    assert all(said.count(user.nick) == 2 for user in crowd[:40])


@pytest.mark.parametrize("words", ["2", "21", "soon"])
def test_the_number_of_rounds_is_checked(alice, words):
    assert "3 to 20 rounds" in error(alice.say(f".ucparty {words}"))


def test_it_needs_games_to_be_allowed_and_a_player_in_the_channel(stage, net, alice):
    assert "no channel that has a party" in error(alice.whisper("ucparty 3"))
    alice.say(".ucparty")
    outsider = net.user("out", channel=None)
    assert "no channel that has a party" in error(outsider.whisper("ucparty #games 3"))
    alice.say(".ucparty stop")
    stage.set("plugins.Undercut.allow_game", False)
    assert "is off" in error(alice.say(".ucparty"))


def test_the_opener_or_an_op_stops_it(stage, net, crowd):
    first_round(stage, crowd)
    assert "for ann, who opened it" in error(crowd[1].say(".ucparty stop"))
    net.mode("+o bob")
    assert text(crowd[1].say(".ucparty stop")) == (
        "bob stops the party, so it has no winner. Total: ann(9), bob(-4), cy(-5)."
    )


def test_a_live_duel_takes_a_bare_number_first(stage, alice, bob):
    begin(alice, bob)
    alice.say(".ucparty")
    assert "Total: alice(7)" in only(play_round(alice, bob))
    assert "Got your 5" in only(alice.whisper("ucparty 5"))


def test_a_slow_game_gets_no_pick_that_was_meant_for_the_party(stage):
    net = stage.network("services", accounts=True)
    ann, ben = (net.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    ann.say(".ucparty")
    ann.whisper("3")
    ann.say(".ucparty stop")
    assert "is over" in error(ann.whisper("3"))
    assert "Waiting for ann and ben" in only(ben.whisper("ucstatus"))


def test_somebody_at_two_parties_is_asked(net, alice):
    net.bot_joins("#more")
    alice.join("#more")
    for channel in ("#games", "#more"):
        alice.say(".ucparty", channel)
    assert "ucparty #more <move>" in error(alice.whisper("3"))
    assert "#more" in only(alice.whisper("ucparty #more 3"))
    assert alice.whisper("4") == []


def test_picks_pass_the_flood_guard_and_stay_out_of_the_history(stage, net, crowd):
    stage.set("abuse.flood.command", True)
    stage.set("abuse.flood.command.invalid", True)
    first_round(stage, crowd, "20")
    for _ in range(19):
        said = a_round(stage, crowd, ["3", "ucparty 4", "1"])
    assert "ann wins the party" in said
    private = [msg.args[1] for msg in net.irc.state.history if msg.args[:1] == ("bot",)]
    assert not {"3", "ucparty 4", "1"} & set(private)


def test_a_banned_person_does_not_play(stage, net, crowd, owner):
    owner.say(".ucban cy")
    assert "banned" in error(crowd[2].say(".ucparty"))
    crowd[0].say(".ucparty")
    assert "banned" in error(crowd[2].whisper("ucparty #games 3"))
    assert "no channel that has" in error(crowd[2].whisper("ucparty 3"))


def test_picks_and_totals_survive_a_crash(stage, net, crowd):
    first_round(stage, crowd)
    pick(crowd, "34")
    net.disconnect()
    stage.reload("Undercut")
    assert "I am back. The party is in round 2 of 8." in only(net.connect())
    assert "Total: ann(18), bob(-8), cy(-10)." in a_round(stage, crowd[2:], "1")


def test_a_pick_that_cannot_be_stored_is_refused(stage, alice):
    alice.say(".ucparty")
    with locked_database(stage):
        assert "locked" in error(alice.whisper("3"))
    assert "Got your 3" in only(alice.whisper("3"))


def test_a_rounds_clock_waits_for_its_line(stage, net, crowd):
    first_round(stage, crowd)
    with net.held():
        pick(crowd, "333")
        stage.wait(100)
    assert "Round 3/8: ann, bob, cy picked 1" in a_round(stage, crowd, "111")


@pytest.mark.parametrize("how", ["kick", "mute"])
def test_a_party_that_nobody_can_hear_ends(stage, net, crowd, how):
    first_round(stage, crowd)
    net.kick("bot") if how == "kick" else net.mode("+m")
    assert stage.wait(361) == []
    assert not stage.room().lobby


def test_it_calls_subscribers_and_scheduler_can_open_one(stage, net, alice, owner):
    stage.load("Scheduler")
    alice.say(".ucnotify on")
    owner.say(".scheduler add 60 ucparty 5")
    invitation, call = stage.wait(61)
    assert invitation.startswith("A party of 5 rounds begins")
    assert call.startswith("alice: A party is on.")
    owner.say('.scheduler add 20 "ucparty stop"')
    assert "yourself" in error(stage.wait(21))
