import pytest

from tests.stage.play import error, only


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("Flaunt 2", "Flaunt2 to 200"),
        ("super flaunt", "Flaunt2 to 200"),
        ("flaunt2 to 100", "Flaunt2 to 100"),
        ("flaunt 2 50", "Flaunt2 to 50"),
        ("flaunt to 2", "Flaunt1 to 2"),
        ("flaunt goal 2", "Flaunt1 to 2"),
        ("flaunt 20", "Flaunt1 to 20"),
        ("a game of (flaunt3), first to 30 points, please!", "Flaunt3 to 30"),
        ("bo3 5", "Undercut to 5 (best of 3)"),
        ("9 Best of 5 unrated", "Undercut to 9 (best of 5, unrated)"),
    ],
)
def test_undercut(alice, words, title):
    assert f"opens table 1: {title}. " in only(alice.say(f".ucstart {words}"))


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("leviathan to 50", "Leviathan to 50"),
        ("knock out, 30 points", "Leviathan (knockout) to 30"),
    ],
)
def test_leviathan(alice, words, title):
    assert f"opens table 1: {title}. " in only(alice.say(f".lvstart {words}"))


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_a_challenge(alice, bob, game):
    for words in ("@bob", "+bob", "vs bob", "vs. bob!", "against <bob>", "with bob, please"):
        assert only(alice.say(f".{game}start {words}")).startswith("bob: alice challenges")
        alice.say(f".{game}leave")


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_the_computer(alice, game):
    for words in ("computer normal", "cpu normal", "vs the computer on normal"):
        assert "cpu (normal)" in alice.say(f".{game}start {words}")[0]
        alice.say(f".{game}leave")
    alice.say(f".{game}start")
    assert "cpu (normal)" in alice.say(f".{game}join computer, normal")[0]


@pytest.mark.parametrize(
    "nick", ["computer", "vs", "slow", "unrated", "bo3", "best", "super", "to"]
)
def test_a_nick_in_the_channel_wins_over_a_new_word(net, alice, nick):
    net.user(nick)
    assert only(alice.say(f".ucstart {nick} flaunt")).startswith(f"{nick}: alice challenges")


@pytest.mark.parametrize(
    "words", ["best of", "best of 10", "bo0", "best of three", "bo" + "9" * 400]
)
def test_a_bad_series_says_what_would_work(alice, words):
    assert "as in best of 3" in error(alice.say(f".ucstart {words}"))
