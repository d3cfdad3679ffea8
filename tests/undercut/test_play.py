import pytest

from tests.stage.play import begin, error, only, play_round, to


def test_each_player_gets_one_private_message_at_the_start(alice, bob):
    said = begin(alice, bob)
    assert [(line.to, line.command) for line in said] == [
        ("#games", "PRIVMSG"),
        ("alice", "PRIVMSG"),
        ("bob", "PRIVMSG"),
    ]
    assert "a number from 1 to 5 here, as in 3" in said[1]


def test_a_quick_round_costs_one_line(stage, alice, bob):
    begin(alice, bob)
    line = only(play_round(alice, bob) + stage.wait(10))
    assert line == (
        "alice: 3 (undercut!), bob: 4 // 7 points for alice, 0 points for bob."
        " Total: alice(7), bob(0)."
    )


def test_the_end_shares_the_last_rounds_line(alice, bob):
    begin(alice, bob, "5")
    line = only(play_round(alice, bob, (5, 1)))
    assert "1 point for bob. Total: alice(5), bob(1). The game is over. alice wins!" in line
    assert "Ratings: alice 1662 (+162), bob 1338 (-162). Type .ucrematch" in line


def test_equal_scores_are_a_tie(alice, bob):
    begin(alice, bob, "5")
    assert "a tie" in only(play_round(alice, bob, (5, 5)))


def test_a_slow_round_is_acknowledged_once(stage, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    said = stage.wait(4)
    assert "Got your pick" in only(alice.query[1:])
    assert only(to("#games", said)) == "alice has moved. Waiting for bob."
    assert only(alice.whisper("1") + stage.wait(10)) == "Your pick is changed to 1."
    assert only(bob.whisper("2")).startswith("alice: 1 (undercut!), bob: 2")


def test_a_pick_in_the_channel_is_refused_and_not_played(alice, bob):
    begin(alice, bob)
    assert "/msg bot 3" in error(alice.say(".ucplay 3"))
    assert "Waiting for alice and bob" in only(bob.say(".ucstatus"))


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize(
    ("variant", "shown"), [("flaunt", "3x10"), ("flaunt3", "3+9"), ("superflaunt", "1^10")]
)
def test_a_streak_of_ten_is_printed_whole(stage, alice, bob, variant, shown, color):
    stage.set("plugins.Undercut.color", color)
    begin(alice, bob, f"{variant} 1000")
    for turn in range(10):
        said = play_round(alice, bob, (shown[0], (5, 4)[turn % 2]))
    assert f"alice: {shown}" in only(said)


def test_colour_leaves_the_parts_that_scripts_read_alone(stage, net, alice, bob):
    stage.set("plugins.Undercut.color", True)
    begin(alice, bob, "10")
    assert "\x03" in only(play_round(alice, bob))
    line = only(play_round(alice, bob))
    assert "Total: alice(14), bob(0)." in line
    assert "\x02alice wins!\x02" in line
    net.mode("+c")
    begin(alice, bob, "5")
    assert only(play_round(alice, bob)).isprintable()


def test_status_shows_streaks_and_never_the_pending_pick(alice, bob):
    begin(alice, bob, "flaunt1")
    play_round(alice, bob, (1, 3))
    play_round(alice, bob, (1, 3))
    seen = set()
    for pick in "12345":
        alice.whisper(pick)
        seen.add(only(bob.whisper("ucstatus")))
    assert seen == {
        "Flaunt1 to 40. Round 3. Total: alice(3), bob(9)."
        " Streaks: alice 1 (2 in a row), bob 3 (2 in a row). Waiting for bob."
    }


@pytest.mark.parametrize(
    ("variant", "values"),
    [("", "scores both"), ("flaunt", "3, 6, 9"), ("FLAUNT2", "3, 9, 27"), ("flaunt3", "3, 4, 5")],
)
def test_the_rules_fit_in_three_lines(alice, variant, values):
    lines = alice.say(f".ucrules {variant}")
    assert len(lines) <= 3
    assert values in lines[0]
    assert not any("http" in line or "more message" in line for line in lines)


def test_rules_for_an_unknown_variant(alice):
    assert "flaunt1, flaunt2, flaunt3" in error(alice.say(".ucrules chess"))


@pytest.mark.parametrize("words", ["bob 25 flaunt3", "FLAUNT3 Bob 25", "25 bob: flaunt3"])
def test_start_takes_its_words_in_any_order(alice, bob, words):
    assert only(alice.say(f".ucstart {words}")).startswith(
        "bob: alice challenges you to Flaunt3 to 25."
    )


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("chess", "undercut, flaunt1, flaunt2, flaunt3"),
        ("0", "1 to 1000"),
        ("1001", "1 to 1000"),
        ("-5", "1 to 1000"),
        ("9" * 400, "1 to 1000"),
        ("10 20", "one goal"),
        ("flaunt1 flaunt2", "one variant"),
        ("alice", "yourself"),
        ("bob cpu", "one opponent"),
        ("cpu easy hard", "one level"),
    ],
)
def test_a_bad_start_says_what_would_work(stage, alice, bob, words, why):
    assert why in error(alice.say(f".ucstart {words}"))
    assert not stage.tables()


def test_a_review_leads_with_the_habit_that_lost_the_game(alice, bob):
    assert "Ask after a game" in error(alice.say(".ucreview"))
    begin(alice, bob)
    assert "Finish your game" in error(alice.say(".ucreview"))
    for pick in (2, 1, 4, 1, 4, 3, 3, 3, 3):
        play_round(alice, bob, (4, pick))
    assert alice.whisper("ucreview")[0].startswith(
        "You picked 4 in 9 of 9 rounds. That habit cost you: in those 9 rounds together you"
        " scored 20 and your opponent 40, and you were undercut in 4 of them."
    )


def test_a_habit_that_cost_nothing_is_not_blamed(alice, bob):
    begin(alice, bob)
    for pick in (1, 2, 3, 1, 2, 3, 5, 5):
        play_round(alice, bob, (5, pick))
    *_, habit = alice.whisper("ucreview")
    assert habit.startswith("You picked 5 in 8 of 8 rounds. That habit cost you nothing on balance")


def test_a_review_tells_a_mistake_from_bad_luck(alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob, (1, 5))
    assert alice.say(".ucreview")[0].startswith("alice: Round 1: 1 was a mistake. Against best")
    begin(alice, bob, "5")
    play_round(alice, bob, (5, 4))
    assert only(alice.say(".ucreview")) == (
        "alice: I found no mistake and no clear habit. Round 1 was bad luck: your 5 was sound but"
        " met a 4, and your chance to win fell from 50% to 0%."
    )


def test_a_game_with_no_round_has_no_review(alice, bob):
    begin(alice, bob)
    alice.say(".ucleave")
    assert "nothing to review" in only(alice.say(".ucreview"))


def test_a_review_goes_to_the_nick_that_asks(alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    alice.part()
    alice.rename("al")
    assert [line.to for line in alice.whisper("ucreview")] == ["al"]
