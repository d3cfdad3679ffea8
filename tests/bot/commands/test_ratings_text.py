import re
from contextlib import closing, nullcontext

import pytest

from gameroom.bot.commands.ratings_text import Lookup, Standings
from gameroom.rules.errors import GameError
from gameroom.store import Player, Store
from gameroom.text import plain, size
from tests.store.games import ALICE, BOB, CAROL, EASY, HARD, NET, NOON, finished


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
    assert standings.top(NET) == ["1. alice 1500, 1. Bob 1500."]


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


@pytest.mark.parametrize(("length", "lines"), [(16, 1), (22, 2)])
def test_the_top_ten_fit_one_line_and_highlight_nobody(history, standings, length, lines):
    assert standings.top(NET)[0].startswith("Nobody has a rating yet.")
    names = [letter * length for letter in "abcdefghijkl"]
    people = [Player(name, f"nick:{name}") for name in names]
    for first, second in zip(people[::2], people[1::2]):
        history.add(finished(first, second))
    said = standings.top(NET, channel="#games", asked_in="#games")
    assert len(said) == lines
    assert max(map(size, said)) <= 400
    assert not [name for name in names if name in said[0]]
    pasted = plain(" ".join(said))
    assert pasted.startswith(f"In #games: 1. {names[0]} 1662?*, 1. ")
    assert pasted.endswith(f", 7. {names[7]} 1338?*. ? is provisional. * is unverified.")
    assert pasted == " ".join(standings.top(NET, channel="#games"))


def test_the_top_of_a_channel_and_of_the_month(history, standings, monkeypatch):
    month_began = NOON - 12 * 3600
    history.add(finished(ALICE, BOB, ended_at=month_began - 1))
    history.add(finished(BOB, ALICE, None, ended_at=month_began))
    history.add(finished(BOB, CAROL, channel="#other"))
    history.add(finished(CAROL, HARD))
    history.add(finished(CAROL, ALICE, rated=False))
    history.add(finished(CAROL, ALICE, network="oftc"))
    history.void(history.add(finished(CAROL, ALICE)).id)
    assert standings.top(NET, month_of=NOON + 30 * 86400) == [
        "This month (won-lost-tied): 1. Bob 1-0-1, 2. alice 0-0-1, 3. carol 0-1-0*. "
        "* is unverified."
    ]
    assert standings.top(NET, channel="#GAMES", month_of=NOON) == [
        "This month in #GAMES (won-lost-tied): 1. alice 0-0-1, 1. Bob 0-0-1."
    ]
    assert standings.top(NET, month_of=NOON + 31 * 86400)[0].startswith("No rated game")
    ranked = re.findall(r"\d\. (\w+ \d+)", standings.top(NET, channel="#games")[0])
    assert ranked == re.findall(r"\d\. (\w+ \d+)", standings.top(NET)[0])[:2]
    monkeypatch.setattr("gameroom.store.rankings.RECENT_GAMES", 3)
    assert standings.top(NET, channel="#games") == ["I have no rated game to show for #games."]


@pytest.mark.parametrize("month_of", [None, NOON])
@pytest.mark.parametrize("played_in_public", [False, True])
def test_a_secret_channel_has_a_top_only_from_inside(
    history, standings, month_of, played_in_public
):
    def top(asked_in, is_member):
        return standings.top(
            NET, channel="#a[", month_of=month_of, asked_in=asked_in, is_member=is_member
        )

    unknown = top(None, False)
    history.add(finished(channel="#a[", public=played_in_public))
    history.set_secret(NET, "#a[", played_in_public)
    assert top(None, False) == top("#games", True) == top("#a{", True) == unknown
    assert "1. alice" in top(None, True)[0] == plain(top("#A[", False)[0])


def anybody(channel):
    return True


def test_a_void_game_says_what_it_took_back_and_is_marked(history, standings):
    history.add(finished())
    assert standings.void(NET, [1], CAROL, lambda game: game.channel == "#games") == [
        "Game 1 is void: it counts in no rating or tally. "
        "alice gives back 162 points. Bob gets back 162 points."
    ]
    assert (
        "Won by alice. It was voided by carol. The game is void"
        in standings.replay(NET, 1, as_(BOB), None)[0]
    )
    with pytest.raises(GameError, match="already void"):
        standings.void(NET, [1], CAROL, anybody)


def test_void_gives_nothing_away_of_a_hidden_game(history, standings):
    history.add(finished(channel="#secret", public=False))
    history.add(finished(ALICE, HARD, channel=None, public=False))
    history.add(finished(network="oftc"))
    history.add(finished(channel="#secret", public=False))
    assert standings.void(NET, [4], CAROL, anybody) == [
        "Game 4 is void: it counts in no rating or tally."
    ]
    refusals = set()
    for game_id in (1, 2, 3, 4, 5, 10**400):
        with pytest.raises(GameError) as raised:
            standings.void(NET, [game_id], CAROL, lambda game: game.channel == "#games")
        refusals.add(str(raised.value).replace(str(game_id), ""))
    assert len(refusals) == 1
    assert [history.game(game_id).void for game_id in (1, 2, 3)] == [False] * 3


def test_a_merge_takes_no_name_that_leaves_doubt(history, standings):
    history.add(finished(Player("alice", "nick:alice"), BOB))
    history.add(finished(ALICE, HARD))
    either = Lookup("alice", [ALICE.key, "user:alice", "nick:alice"])
    for source, target, why in [
        (either, as_(BOB), "instead: account:alice, nick:alice$"),
        (nick("Bob"), as_(ALICE), "played as Bob, write: user:bob$"),
        (as_(BOB), nick("nobody"), "^nobody has not finished a game"),
        (as_(BOB), as_(BOB), "^Both names mean user:bob"),
    ]:
        with pytest.raises(GameError, match=why):
            standings.merge(NET, source, target)
    assert standings.merge(NET, nick("alice"), as_(ALICE)) == [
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


@pytest.mark.parametrize(
    ("ratings", "places"),
    [
        ((1500.4, 1499.6, 1499.4), "113"),
        ((1500.6, 1500.5, 1499.5), "122"),
        ((1501.5, 1501.4, 1500.6), "122"),
    ],
)
def test_equal_shown_ratings_share_a_place_in_top_and_stats(history, standings, ratings, places):
    history.add(finished(ALICE, BOB))
    history.add(finished(ALICE, CAROL))
    people = ALICE, BOB, CAROL
    for player, rating in zip(people, ratings):
        history._sql.run("UPDATE players SET rating = ? WHERE key = ?", rating, player.key)
    assert re.findall(r"(\d)\. \w+ 1", standings.top(NET)[0]) == list(places)
    stats = " ".join(standings.stats(NET, as_(player))[0] for player in people)
    assert re.findall(r"number (\d)", stats) == list(places)


def test_a_month_has_its_own_games_alone(history, standings):
    new_year = NOON - 12 * 3600
    history.add(finished(CAROL, BOB, ended_at=new_year - 31 * 86400 - 1))
    history.add(finished(ALICE, BOB, ended_at=new_year - 31 * 86400))
    history.add(finished(BOB, ALICE, ended_at=new_year))
    history.add(finished(ALICE, BOB, ended_at=new_year - 1))
    assert standings.top(NET, month_of=new_year - 1, names_month=True) == [
        "2025-12 (won-lost-tied): 1. alice 2-0-0, 2. Bob 0-2-0."
    ]


def test_a_players_list_has_just_the_games_that_replay_shows(history, standings):
    history.add(finished(CAROL, BOB, channel="#secret", public=False))
    history.add(finished(CAROL, BOB))
    heir = Player("carol", "account:carol")
    assert history.inherit(NET, CAROL.key, heir.key)
    history.add(finished(heir, ALICE, channel="#secret", public=False))
    history.add(finished(heir, HARD, channel=None, public=False))
    history.add(finished(heir, ALICE, channel="#now-secret"))
    history.set_secret(NET, "#now-secret", True)
    for asker, channel, expected in [
        (as_(heir), None, [5, 4, 3, 2]),
        (as_(BOB), None, [2, 1]),
        (nick("carol"), None, [2]),
        (as_(heir), "#games", [2]),
        (nick("stranger"), "#SECRET", [3, 2, 1]),
    ]:
        (line,) = standings.games_of(NET, as_(heir), asker, channel)
        assert list(map(int, re.findall(r"(\d) beat", line))) == expected
        for game_id in range(1, 6):
            with nullcontext() if game_id in expected else pytest.raises(GameError):
                standings.replay(NET, game_id, asker, channel)


def test_a_list_says_how_each_game_ended(history, standings):
    history.add(finished(BOB, ALICE))
    history.add(finished(ALICE, HARD, None))
    history.add(finished(ALICE, CAROL, None, "stopped"))
    history.void(history.add(finished()).id)
    history.forget(NET, [CAROL.key])
    assert standings.games_of(NET, as_(ALICE), nick("x"), None) == [
        "Latest games of alice, by number: 4 void against Bob; 3 no result against a forgotten"
        " player; 2 tied with the hard computer; 1 lost to Bob (-162)."
    ]
