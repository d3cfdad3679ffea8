from contextlib import closing

import pytest

from gameroom.bot.standings import Lookup, Standings
from gameroom.rules.errors import GameError
from gameroom.store import Player, Store
from tests.store.games import ALICE, BOB, CAROL, EASY, HARD, NET, finished


def as_(player):
    return Lookup(player.name, [player.key])


def nick(name):
    return Lookup(name, [f"nick:{name.lower()}"])


@pytest.fixture
def history(tmp_path):
    with closing(Store(tmp_path / "games.sqlite3")) as store:
        yield store.history


@pytest.fixture
def standings(history):
    return Standings(history, lambda record: f"{len(record['moves'])} rounds.", "link/{}".format)


def test_stats_give_the_rating_and_each_computer_level(history, standings):
    for game in (finished(CAROL, ALICE), finished(ALICE, HARD, 1), finished(EASY, ALICE, None)):
        history.add(game)
    assert standings.stats(NET, as_(ALICE)) == [
        "alice: rating 1338 (provisional), number 2 of 2. 0 won, 1 lost, 0 tied.",
        "Against the easy computer: 0 won, 0 lost, 1 tied. "
        "Against the hard computer: 0 won, 1 lost, 0 tied.",
    ]
    assert standings.stats(NET, as_(CAROL)) == [
        "carol (unverified): rating 1662 (provisional), number 1 of 2. 1 won, 0 lost, 0 tied."
    ]


def test_a_rating_settles_with_play(history, standings):
    for _ in range(20):
        history.add(finished(winner=None))
    assert standings.stats(NET, as_(BOB))[0].startswith("Bob: rating 1500, number 1 of 2.")
    assert standings.top(NET) == ["1. alice 1500, 2. Bob 1500"]


def test_keys_are_tried_in_order_and_then_the_name(history, standings):
    history.add(finished(ALICE, HARD))
    history.add(finished(CAROL, HARD))
    for keys, found in [([CAROL.key, ALICE.key], "carol (unverified)"), (["nick:alice"], "alice")]:
        assert (
            standings.stats(NET, Lookup("ALICE", keys))[0]
            == f"{found} has played no rated game yet."
        )
    with pytest.raises(GameError, match=r"^\{x\} has not finished a game"):
        standings.stats(NET, nick("{x}"))
    with pytest.raises(GameError, match="has not finished"):
        standings.stats("oftc", as_(ALICE))


def test_head_to_head(history, standings):
    for game in (
        finished(),
        finished(BOB, ALICE, 1),
        finished(winner=None),
        finished(ALICE, CAROL),
    ):
        history.add(game)
    assert standings.head_to_head(NET, nick("bob"), as_(ALICE)) == [
        "Bob against alice: 0 won, 2 lost, 1 tied."
    ]
    assert standings.head_to_head(NET, as_(BOB), as_(CAROL)) == [
        "Bob and carol (unverified) have played no rated game together."
    ]
    with pytest.raises(GameError, match="two different players"):
        standings.head_to_head(NET, as_(ALICE), nick("Alice"))


def test_the_top_ten_fit_in_two_lines(history, standings):
    assert standings.top(NET)[0].startswith("Nobody has a rating yet.")
    people = [Player(f"{index:030}", f"nick:{index:030}") for index in range(12)]
    for first, second in zip(people[::2], people[1::2]):
        history.add(finished(first, second))
    first, second = standings.top(NET)
    assert first.startswith(f"1. {people[0].name} (unverified) 1662?, 2. ")
    assert second.endswith(f", 10. {people[7].name} (unverified) 1338?")
    assert max(len(first), len(second)) < 300


@pytest.mark.parametrize(
    ("winner", "reason", "ending"),
    [
        (0, "played", "Won by alice."),
        (None, "played", "It was a tie."),
        (None, "stopped", "It ended with no result."),
        (1, "resigned", "Won by Bob: alice resigned."),
        (0, "timeout", "Won by alice: Bob ran out of time."),
        (0, "left", "Won by alice: Bob left."),
    ],
)
def test_a_replay_says_how_the_game_ended(history, standings, winner, reason, ending):
    history.add(finished(winner=winner, reason=reason))
    assert standings.replay(NET, 1, nick("stranger"), "#elsewhere") == [
        f"Game 1, 2026-01-01: alice(12), Bob(2). {ending} link/1",
        "2 rounds.",
    ]


def shown(standings, game_id, asker, channel):
    return standings.replay(NET, game_id, asker, channel)[0].partition(",")[0]


def test_the_default_is_the_askers_last_game_that_may_be_shown_here(history, standings):
    with pytest.raises(GameError, match="no game to show yet"):
        standings.replay(NET, None, as_(ALICE), "#games")
    history.add(finished())
    history.add(finished(channel="#secret", public=False))
    history.add(finished(ALICE, HARD, channel=None, public=False))
    history.add(finished(BOB, CAROL))
    assert shown(standings, None, as_(ALICE), "#games") == "Game 1"
    assert shown(standings, None, as_(ALICE), "#SECRET") == "Game 2"
    assert shown(standings, None, as_(ALICE), None) == "Game 3"
    assert shown(standings, None, nick("stranger"), "#Games") == "Game 4"


def test_a_hidden_game_is_refused_like_one_that_does_not_exist(history, standings):
    history.add(finished(channel="#a[", public=False))
    history.add(finished(ALICE, HARD, channel=None, public=False))
    history.add(finished(BOB, CAROL, network="oftc"))
    history.add(finished(BOB, CAROL))
    refusals = set()
    for game_id, asker, channel in [
        (1, as_(ALICE), "#games"),
        (1, as_(ALICE), "#a{"),
        (1, as_(CAROL), None),
        (1, nick("alice"), None),
        (2, as_(ALICE), "#games"),
        (2, nick("cpu"), None),
        (3, as_(BOB), None),
        (10**400, as_(ALICE), None),
    ]:
        with pytest.raises(GameError) as raised:
            standings.replay(NET, game_id, asker, channel)
        refusals.add(str(raised.value))
    assert len(refusals) == 1
    for asker, channel in [(nick("stranger"), "#A["), (as_(BOB), None)]:
        assert standings.replay(NET, 1, asker, channel)[0].endswith("Won by alice.")


def test_forget_goes_by_keys_and_never_by_name(history, standings):
    history.add(finished())
    history.add(finished(Player("alice", "nick:alice"), HARD))
    with pytest.raises(GameError, match="Nothing is stored for Bob"):
        standings.forget(NET, nick("Bob"))
    assert "are forgotten" in standings.forget(NET, Lookup("alice", [ALICE.key, "nick:alice"]))[0]
    with pytest.raises(GameError, match="has not finished"):
        standings.stats(NET, nick("alice"))
    assert standings.stats(NET, as_(BOB))[0].endswith("0 won, 1 lost, 0 tied.")
    assert "a forgotten player(12), Bob(2)" in standings.replay(NET, None, as_(BOB), None)[0]
