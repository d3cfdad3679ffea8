"""The commands that read or correct the history, on one that is filled directly."""

import calendar
import re
import time
from functools import partial

import pytest

from gameroom.store.values import Player
from gameroom.text import plain, size
from tests.stage.play import closed_channel, error, only, text
from tests.store.games import ALICE, CAROL, EASY, HARD, NET, NOON, finished

BOB = Player("Bob", "account:bob")


@pytest.fixture
def net(stage):
    return stage.network(NET, accounts=True)


@pytest.fixture
def alice(net):
    return net.user("alice", account="alice")


@pytest.fixture
def bob(net):
    return net.user("Bob", account="bob")


@pytest.fixture
def history(stage, net):
    return stage.room(network=NET).storage.history


@pytest.fixture
def add(history):
    return lambda first=ALICE, second=BOB, *rest, **changes: history.add(
        finished(first, second, *rest, **changes)
    )


def in_channel(user, command, channel):
    if channel is None:
        return user.whisper(command)
    if channel not in user.network.channels:
        user.network.bot_joins(channel)
    return user.say(f".{command}", channel)


def test_stats_give_the_rating_and_each_computer_level(add, alice):
    for game in ((CAROL, ALICE), (ALICE, HARD, 1), (EASY, ALICE, None)):
        add(*game)
    assert alice.say(".ucstats") == [
        "alice: rating 1338 (provisional), number 2 of 2. 0 won, 1 lost, 0 tied.",
        "Against the easy computer: 0 won, 0 lost, 1 tied. "
        "Against the hard computer: 0 won, 1 lost, 0 tied.",
    ]
    assert alice.say(".ucstats carol") == [
        "carol (unverified): rating 1662 (provisional), number 1 of 2. 1 won, 0 lost, 0 tied."
    ]


def test_a_rating_settles_with_play(add, bob):
    for _ in range(20):
        add(winner=None)
    assert only(bob.whisper("ucstats")).startswith("Bob: rating 1500, number 1 of 2.")
    assert bob.whisper("uctop") == ["1. alice 1500, 1. Bob 1500."]


def test_keys_are_tried_in_order_and_then_the_name(stage, add, bob):
    for player in (Player("ally", "account:alice"), Player("alice", "nick:alice")):
        add(player, HARD)
    for name, found in [("ALICE", "ally"), ("nick:alice", "alice (unverified)"), ("ally", "ally")]:
        assert bob.say(f".ucstats {name}")[0] == f"{found} has played no rated game yet."
    assert "no finished game of {x}" in error(bob.say(".ucstats {x}"))
    assert "no finished game" in error(stage.net.user("bob").say(".ucstats alice"))


def test_head_to_head(add, alice):
    for game in ((), (BOB, ALICE, 1), (ALICE, BOB, None), (ALICE, CAROL)):
        add(*game)
    assert alice.say(".ucstats bob alice") == ["Bob against alice: 0 won, 2 lost, 1 tied."]
    assert alice.say(".ucstats bob carol") == [
        "Bob and carol (unverified) have played no rated game together."
    ]
    assert "two different players" in error(alice.say(".ucstats alice Alice"))


@pytest.mark.parametrize(("length", "lines"), [(16, 1), (22, 2)])
def test_the_top_ten_fit_one_line_and_highlight_nobody(add, alice, length, lines):
    assert only(alice.say(".uctop")).startswith("Nobody has a rating yet.")
    names = [letter * length for letter in "abcdefghijkl"]
    people = [Player(name, f"nick:{name}") for name in names]
    for first, second in zip(people[::2], people[1::2]):
        add(first, second)
    said = alice.say(".uctop #games")
    assert len(said) == lines
    assert max(map(size, said)) <= 400
    assert not [name for name in names if name in said[0]]
    pasted = plain(" ".join(said))
    assert pasted.startswith(f"In #games: 1. {names[0]} 1662?*, 1. ")
    assert pasted.endswith(f", 7. {names[7]} 1338?*. ? is provisional. * is unverified.")
    assert pasted == " ".join(alice.whisper("uctop #games"))


def test_the_top_of_a_channel_and_of_the_month(stage, history, add, alice, monkeypatch):
    month_began = calendar.timegm((time.gmtime(time.time())[0] + 1, 1, 1, 0, 0, 0))
    add = partial(add, ended_at=month_began + 3600)
    add(ALICE, BOB, ended_at=month_began - 1)
    add(BOB, ALICE, None, ended_at=month_began)
    add(BOB, CAROL, channel="#other")
    add(CAROL, HARD)
    add(CAROL, ALICE, rated=False)
    add(CAROL, ALICE, network="oftc")
    history.void(add(CAROL, ALICE))
    stage.jump(month_began + 30.5 * 86400 - time.time())
    assert alice.whisper("uctop month") == [
        "This month (won-lost-tied): 1. Bob 1-0-1, 2. alice 0-0-1, 3. carol 0-1-0*. "
        "* is unverified."
    ]
    assert alice.whisper("uctop #GAMES month") == [
        "This month in #GAMES (won-lost-tied): 1. alice 0-0-1, 1. Bob 0-0-1."
    ]
    stage.jump(86400)
    assert only(alice.whisper("uctop month")).startswith("No rated game")
    ranked = re.findall(r"\d\. (\w+ \d+)", only(alice.whisper("uctop #games")))
    assert ranked == re.findall(r"\d\. (\w+ \d+)", only(alice.whisper("uctop")))[:2]
    monkeypatch.setattr("gameroom.store.rankings.RECENT_GAMES", 3)
    assert alice.whisper("uctop #games") == ["I have no rated game to show for #games."]


def test_a_month_has_its_own_games_alone(add, alice):
    new_year = NOON - 12 * 3600
    add(CAROL, BOB, ended_at=new_year - 31 * 86400 - 1)
    add(ALICE, BOB, ended_at=new_year - 31 * 86400)
    add(BOB, ALICE, ended_at=new_year)
    add(ALICE, BOB, ended_at=new_year - 1)
    assert alice.whisper("uctop 2025-12") == [
        "2025-12 (won-lost-tied): 1. alice 2-0-0, 2. Bob 0-2-0."
    ]


@pytest.mark.parametrize("month", ["", "2026-01"])
@pytest.mark.parametrize("played_in_public", [False, True])
def test_a_secret_channel_has_a_top_only_from_inside(net, add, alice, bob, month, played_in_public):
    def top(user, channel=None):
        return text(in_channel(user, f"uctop #secret {month}", channel))

    unknown = top(bob)
    add(channel="#secret", public=played_in_public)
    closed_channel(net, alice)
    assert top(bob) == top(alice, "#games") == unknown
    assert "1. alice" in top(alice) == top(alice, "#SECRET")


@pytest.mark.parametrize(
    ("ratings", "places"),
    [
        ((1500.4, 1499.6, 1499.4), "113"),
        ((1500.6, 1500.5, 1499.5), "122"),
        ((1501.5, 1501.4, 1500.6), "122"),
    ],
)
def test_equal_shown_ratings_share_a_place_in_top_and_stats(history, add, bob, ratings, places):
    add(ALICE, BOB)
    add(ALICE, CAROL)
    people = ALICE, BOB, CAROL
    for player, rating in zip(people, ratings):
        history._sql.run("UPDATE players SET rating = ? WHERE key = ?", rating, player.key)
    assert re.findall(r"(\d)\. \w+ 1", only(bob.whisper("uctop"))) == list(places)
    stats = " ".join(only(bob.whisper(f"ucstats {player.name}")) for player in people)
    assert re.findall(r"number (\d)", stats) == list(places)


def test_a_void_game_says_what_it_took_back_and_is_marked(add, op, bob):
    add()
    assert op.say(".ucvoid 1") == [
        "Game 1 is void: it counts in no rating or tally. "
        "alice gives back 162 points. Bob gets back 162 points."
    ]
    assert "by alice. It was voided by zanzibar. The game is void" in bob.say(".ucreplay 1")[0]
    assert "already void" in error(op.say(".ucvoid 1"))


def test_void_gives_nothing_away_of_a_hidden_game(history, add, op, owner):
    add(channel="#secret", public=False)
    add(ALICE, HARD, channel=None, public=False)
    add(network="oftc")
    add(channel="#secret", public=False)
    assert owner.say(".ucvoid 4") == ["Game 4 is void: it counts in no rating or tally."]
    assert len({error(op.say(f".ucvoid {n}")).replace(str(n), "") for n in range(1, 6)}) == 1
    assert [history.game(game_id).void for game_id in (1, 2, 3)] == [False] * 3


def test_a_merge_takes_no_name_that_leaves_doubt(add, owner):
    add(Player("alice", "nick:alice"), BOB)
    add(ALICE, HARD)
    for names, why in [
        ("alice bob", "instead: account:alice, nick:alice"),
        ("nick:Bob account:alice", "played as Bob, write: account:bob"),
        ("bob nobody", "no finished game of nobody"),
        ("bob account:bob", "Both names mean account:bob"),
    ]:
        assert why in error(owner.say(f".ucmerge {names}"))
    assert owner.say(".ucmerge nick:alice account:alice") == [
        "The games of nick:alice now belong to account:alice. "
        "alice: rating 1662 (provisional), number 1 of 2. 1 won, 0 lost, 0 tied."
    ]


@pytest.mark.parametrize(
    ("winner", "reason", "ending"),
    [
        (0, "played", "Won by alice."),
        (None, "played", "It was a tie."),
        (None, "stopped", "It had no result."),
        (1, "resigned", "Won by Bob: alice resigned."),
        (0, "timeout", "Won by alice: Bob ran out of time."),
        (0, "left", "Won by alice: Bob left."),
    ],
)
def test_a_replay_says_how_the_game_ended(add, carol, winner, reason, ending):
    add(winner=winner, reason=reason)
    heading, summary = in_channel(carol, "ucreplay 1", "#elsewhere")
    assert heading == f"Game 1, 2026-01-01: alice(12), Bob(2). {ending}"
    assert summary.endswith("3!-4 5-2")


def test_the_default_is_the_askers_last_game_that_may_be_shown_here(net, add, alice):
    def shown(user, channel):
        return in_channel(user, "ucreplay", channel)[0].partition(",")[0]

    assert "no game to show yet" in error(alice.say(".ucreplay"))
    add()
    add(channel="#secret", public=False)
    add(ALICE, HARD, channel=None, public=False)
    add(BOB, CAROL)
    assert [shown(alice, at) for at in ("#games", "#SECRET", None)] == [
        "Game 1",
        "Game 2",
        "Game 3",
    ]
    assert shown(net.user("stranger"), "#games") == "Game 4"


def test_a_hidden_game_is_refused_like_one_that_does_not_exist(net, add, alice, bob):
    add(channel="#a[", public=False)
    add(ALICE, HARD, channel=None, public=False)
    add(BOB, CAROL, network="oftc")
    dave, cpu = net.user("dave"), net.user("cpu")
    refusals = {
        error(in_channel(user, f"ucreplay {game_id}", channel)).partition("Error")[2]
        for game_id, user, channel in [
            *[(1, alice, "#games"), (1, alice, "#a{"), (1, dave, None)],
            *[(2, alice, "#games"), (2, cpu, None), (3, bob, None), (999, alice, None)],
        ]
    }
    assert len(refusals) == 1
    for user, channel in [(dave, "#A["), (bob, None)]:
        assert in_channel(user, "ucreplay 1", channel)[0].endswith("Won by alice.")


def test_a_players_list_has_just_the_games_that_replay_shows(net, history, add, bob):
    add(CAROL, BOB, channel="#secret", public=False)
    add(CAROL, BOB)
    heir = Player("carol", "account:carol")
    assert history.inherit(NET, CAROL.key, heir.key)
    add(heir, ALICE, channel="#secret", public=False)
    add(heir, HARD, channel=None, public=False)
    add(heir, ALICE, channel="#now-secret")
    history.set_secret(NET, "#now-secret", True)
    carol, stranger = net.user("caro", account="carol"), net.user("carol")
    for user, channel, expected in [
        (carol, None, [5, 4, 3, 2]),
        (bob, None, [2, 1]),
        (stranger, None, [2]),
        (carol, "#games", [2]),
        (stranger, "#SECRET", [3, 2, 1]),
    ]:
        line = only(in_channel(user, "ucreplay account:carol", channel))
        assert list(map(int, re.findall(r"(\d) beat", line))) == expected
        replays = {n: text(in_channel(user, f"ucreplay {n}", channel)) for n in range(5, 0, -1)}
        assert [n for n in replays if "Error" not in replays[n]] == expected


def test_a_list_says_how_each_game_ended(history, add, carol):
    add(BOB, ALICE)
    add(ALICE, HARD, None)
    add(ALICE, CAROL, None, "stopped")
    history.void(add())
    history.forget(NET, [CAROL.key])
    assert carol.whisper("ucreplay alice") == [
        "Latest games of alice, by number: 4 void against Bob; 3 no result against a forgotten"
        " player; 2 tied with the hard computer; 1 lost to Bob (-162)."
    ]
