import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gameroom.rules import leviathan
from gameroom.rules.leviathan.settings import VARIANTS, Settings
from gameroom.rules.outcome import Outcome
from gameroom.store import Store
from gameroom.store.errors import StoreError
from gameroom.store.values import Player, Side, StoredGame
from Leviathan.pages import PAGES

from .games import ALICE, BOB, CAROL, EASY, HARD, NET, NOON, RECORD, finished, rate

YEAR = 365 * 24 * 3600


def standing(history, player, network=NET):
    return history.find(network, [player.key])


def test_a_game_comes_back_as_it_went_in(history):
    filed = history.add(finished(ALICE, HARD, winner=1, reason="resigned"))
    seats = Side(1, "alice", None, None), Side(None, None, "hard", None)
    game = history.game(filed)
    assert game == StoredGame(
        *(1, NET, "#games", True, NOON, Outcome(1, "resigned"), (12, 2), seats, RECORD),
        *(False, False, None, None, False, None, None),
    )
    assert history.game(game.id).record == RECORD


@pytest.mark.parametrize("game_id", [0, -1, 2, 10**400], ids=["0", "-1", "next", "huge"])
def test_an_unknown_id_is_no_game(history, game_id):
    history.add(finished())
    assert history.game(game_id) is None


def test_both_ratings_change_from_their_values_before_the_game(history):
    first, second = rate(history, finished(winner=1))
    assert (first.before, second.before) == (1500, 1500)
    assert (first.after, second.after) == pytest.approx((1337.69, 1662.31), abs=0.01)
    again, _ = rate(history, finished(winner=None))
    assert first.after == again.before < again.after
    assert standing(history, ALICE).tally == (0, 1, 1)
    assert history.head_to_head(standing(history, BOB), standing(history, ALICE)) == (1, 0, 1)


@pytest.mark.parametrize(
    "game",
    [
        finished(counts=False, reason="resigned"),
        finished(winner=None, reason="stopped"),
        finished(rated=False),
        finished(ALICE, HARD, rated=False),
        finished(ALICE, Player("alice2", ALICE.key)),
        finished(ALICE, HARD, counts=False, reason="timeout"),
        finished(HARD, ALICE, winner=None, reason="left"),
    ],
)
def test_games_that_count_nowhere_are_still_kept(history, game):
    filed = history.add(game)
    alice = standing(history, ALICE)
    assert not any(seat.rating for seat in history.game(filed).seats)
    assert (alice.rating, alice.tally) == (None, (0, 0, 0))
    assert history.computer_tallies(alice) == history.public.computer_tallies(alice.id) == {}
    assert history.latest_games_of(alice, 1, None, [alice]) == [filed]


def test_each_computer_level_has_its_own_tally(history):
    for game in (finished(ALICE, HARD), finished(HARD, ALICE), finished(ALICE, EASY, None)):
        assert rate(history, game) == (None, None)
    alice = standing(history, ALICE)
    expected = {"easy": (0, 0, 1), "hard": (1, 1, 0)}
    assert history.computer_tallies(alice) == history.public.computer_tallies(alice.id) == expected
    assert history.rankings.by_rating(NET, 5) == []


def test_a_rating_follows_the_key_and_stays_on_its_network(history):
    history.add(finished())
    history.add(finished(Player("Al[x]", ALICE.key), network=NET.upper()))
    history.add(finished(network="oftc", winner=1))
    assert standing(history, ALICE).tally == (2, 0, 0)
    assert standing(history, ALICE, "oftc").tally == (0, 1, 0)
    assert history.find_by_name(NET, "AL{X}") == standing(history, ALICE)
    assert history.find_by_name(NET, "alice") is None
    assert history.game(1).seats[0].name == "alice"


def test_a_rating_moves_further_after_a_long_absence(history):
    gains = []
    for network, later in (("soon", NOON - 5), ("late", NOON + YEAR)):
        for _ in range(30):
            history.add(finished(winner=None, network=network))
        change, _ = rate(history, finished(network=network, ended_at=later))
        gains.append(change.after - change.before)
    assert gains[1] > 1.5 * gains[0] > 0


def test_forgetting_leaves_the_opponent_whole_and_the_name_in_no_file(store, history, path):
    names = Player("Zebedee", "account:zeb_account"), Player("Zeb_away", "account:zeb_account")
    for index in range(200):
        with store.transaction():
            store.journal.save("table", {"nick": names[0].name})
            history.add(finished(names[index % 2], BOB if index % 3 else HARD, winner=index % 2))
            store.journal.delete("table")
    bob, game = standing(history, BOB), history.game(2)
    bobs_curve = history.public.ratings(bob.id, 300)

    assert history.forget(NET, ["nick:nobody", names[0].key])

    assert standing(history, names[0]) is history.find_by_name(NET, "Zeb_away") is None
    assert history.rankings.by_rating(NET, 5) == [bob]
    assert history.public.ratings(bob.id, 300) == bobs_curve
    assert history.game(2).seats == (Side(None, None, None, None), game.seats[1])
    assert history.game(game.id).record == RECORD
    assert not [file for file in path.parent.iterdir() if b"zeb" in file.read_bytes().lower()]
    assert not history.forget(NET, [names[0].key])


def test_forgetting_erases_a_players_results(store, history):
    history.add(finished())
    history.forget(NET, [ALICE.key])
    assert history.game(1).seats[0] == Side(None, None, None, None)
    assert store.database.run("SELECT player FROM results") == [(2,)]


def test_a_newcomer_inherits_nothing_from_a_forgotten_player(history):
    history.add(finished(ALICE, CAROL))
    history.forget(NET, [CAROL.key])
    assert rate(history, finished(CAROL, BOB))[0].before == 1500
    assert history.game(1).seats[1].name is None
    assert history.head_to_head(standing(history, ALICE), standing(history, CAROL)) == (0, 0, 0)


def public_games(history):
    return [game.id for game in history.public.latest_games(9)]


def test_a_secret_channels_public_games_come_back_and_its_secret_ones_never(history):
    history.add(finished(channel="#A[b]"))
    history.add(finished(channel="#other"))
    history.add(finished(channel="#A[b]", network="oftc"))
    history.set_secret(NET, "#a{B}", True)
    history.add(finished(channel="#A[b]", public=False))
    assert public_games(history) == [3, 2]
    assert not history.game(1).public
    history.set_secret(NET.upper(), "#A{b}", False)
    assert public_games(history) == [3, 2, 1]


def test_a_secret_channel_is_hidden_in_every_public_figure(history):
    history.add(finished())
    history.set_secret(NET, "#games", True)
    alice, public = standing(history, ALICE), history.public
    assert public.networks() == public.leaders(NET, 5) == public.ratings(alice.id, 5) == []
    assert public.standing(alice.id) is public.game(1) is None
    assert [history.latest_games_of(alice, 1, at, []) for at in ("#other", "#games")] == [[], [1]]


def test_a_public_lookalike_does_not_bring_a_secret_channel_back(history):
    history.add(finished(channel="#a["))
    history.set_secret(NET, "#a[", True)
    history.set_secret(NET, "#a{", False)
    assert public_games(history) == []


def test_saying_again_whether_a_channel_is_secret_needs_no_write(history, path):
    history.set_secret(NET, "#secret", True)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        history.set_secret(NET, "#secret", True)
        history.set_secret(NET, "#games", False)
        with pytest.raises(StoreError, match="locked"):
            history.set_secret(NET, "#secret", False)


@pytest.mark.parametrize("goal", [0, 50])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_leviathan_game_knows_its_variant(history, variant, goal):
    match = leviathan.new_match(
        Settings.for_variant(variant, goal=goal), leviathan.RandomChance(random.Random(1))
    )
    filed = history.add(finished(record=leviathan.to_record(match)))
    assert PAGES.variant(history.game(filed).record) == variant


@pytest.mark.parametrize("record", [{}, {"deals": []}, {"deals": 3}, {"deal": "x", "mode": "y"}])
def test_a_game_with_a_broken_record_is_still_listed(history, record):
    assert PAGES.variant(history.game(history.add(finished(record=record))).record) == ""


def test_games_played_and_the_latest_results_against_the_computer(history, monkeypatch):
    assert history.games_played(NET, ALICE.key) == 0
    for game in (
        finished(ALICE, EASY),
        finished(HARD, ALICE),
        finished(),
        finished(ALICE, HARD, counts=False),
        finished(EASY, ALICE, None),
        finished(ALICE, EASY, network="oftc"),
    ):
        history.add(game)
    history.forget(NET, [BOB.key])
    assert history.games_played(NET, ALICE.key) == 5
    assert history.computer_results(NET, ALICE.key) == [("easy", 1), ("hard", 0), ("easy", 0.5)]
    monkeypatch.setattr("gameroom.store.history.MOST_COMPUTER_RESULTS", 2)
    assert history.computer_results(NET, ALICE.key) == [("hard", 0), ("easy", 0.5)]


def test_an_unverified_rating_is_shown_under_its_own_nick(history):
    history.add(finished(Player("Bob_afk", "nick:bob"), ALICE))
    history.add(finished(Player("Bob_afk", "nick:bob_afk"), Player("al", ALICE.key)))
    for leaders in (history.rankings.by_rating, history.public.leaders):
        assert [one.name for one in leaders(NET, 5)] == ["bob", "Bob_afk", "al"]


def test_a_game_without_a_channel_is_never_public(history):
    assert not history.game(history.add(finished(channel=None))).public


def test_a_long_rating_curve_is_thinned_and_ends_at_the_present(history):
    for index in range(25):
        history.add(finished(winner=index % 2, ended_at=NOON + index))
    alice = standing(history, ALICE)
    curve = history.public.ratings(alice.id, 10)
    assert [point.ended_at - NOON for point in curve] == list(range(0, 25, 3))
    assert curve[-1].rating == alice.rating


def test_what_version_1_hid_stays_hidden_and_its_nicks_are_put_right(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "cases/stored/v1/undercut.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            "UPDATE games SET public = 0 WHERE id = 2;"
            "UPDATE players SET name = 'bob_afk', folded_name = 'bob_afk' WHERE name = 'bob';"
            "UPDATE names SET name = 'bob_afk' WHERE name = 'bob';"
        )
    with closing(Store(path)) as store:
        history = store.history
        for is_secret in (True, False):
            history.set_secret("test", "#games", is_secret)
        (game,) = history.public.latest_games(9)
        assert (game.id, game.record["variant"], game.void) == (1, "undercut", False)
        for leaders in (history.rankings.by_rating, history.public.leaders):
            assert [one.name for one in leaders("test", 5)] == ["alice", "bob"]


def test_forgetting_a_nick_reaches_the_games_that_only_ended_under_it(history):
    history.add(finished(Player("JaneDoe", "nick:nk_"), BOB))
    assert not history.forget_former_name(NET, "nk_")
    assert history.forget_former_name(NET, "janedoe")
    assert history.game(1).seats[0].name == "nk_"
    assert history.find(NET, ["nick:nk_"]).name == "nk_"
    assert history.find_by_name(NET, "JaneDoe") is None
