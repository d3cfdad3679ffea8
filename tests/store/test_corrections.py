import random

import pytest

from gameroom.store.values import Player

from .games import ALICE, BOB, CAROL, EASY, HARD, NET, NOON, finished, rate

ALICE_BY_NICK = Player("alice", "nick:alice")


def standing(history, player, network=NET):
    return history.find(network, [player.key])


def figures(history, player, network=NET):
    """A person's rating and tallies, which the web must agree with while all games are public."""
    one = standing(history, player, network)
    assert history.public.standing(one.id) == one
    assert history.public.computer_tallies(one.id) == history.computer_tallies(one)
    return one.rating, one.deviation, one.tally, history.computer_tallies(one)


def test_voiding_the_last_game_restores_what_was_before_it(history):
    history.add(finished())
    before = figures(history, ALICE), figures(history, BOB)
    for game in (finished(winner=1), finished(winner=None), finished(ALICE, HARD)):
        game_id = history.add(game)
        assert history.void(game_id)
        assert not history.void(game_id)
        assert (figures(history, ALICE), figures(history, BOB)) == before
        assert history.public.game(game_id).void
    assert history.head_to_head(standing(history, ALICE), standing(history, BOB)) == (1, 0, 0)
    assert history.computer_results(NET, ALICE.key) == []
    assert history.games_played(NET, ALICE.key) == 4


def test_voiding_an_earlier_game_takes_back_exactly_its_points(history):
    won, _ = rate(history, finished())
    later, _ = rate(history, finished(ALICE, CAROL))
    carol = figures(history, CAROL)
    history.void(1)
    rating, _, tally, _ = figures(history, ALICE)
    assert (rating, tally) == (pytest.approx(later.after - (won.after - won.before)), (1, 0, 0))
    assert figures(history, BOB) == (None, None, (0, 0, 0), {})
    assert figures(history, CAROL) == carol
    assert history.game(2).seats[0].rating.before == pytest.approx(1500)
    assert rate(history, finished(BOB, CAROL))[0].before == 1500


def test_points_won_from_somebody_who_keeps_being_forgotten_can_be_taken_back(history):
    for _ in range(10):
        history.add(finished(ALICE, CAROL))
        history.forget(NET, [CAROL.key])
    history.add(finished(CAROL, BOB))
    carol = figures(history, CAROL)
    assert round(standing(history, ALICE).rating) == 1993
    for game_id in range(1, 11):
        history.void(game_id)
    assert figures(history, ALICE) == (None, None, (0, 0, 0), {})
    assert figures(history, CAROL) == carol


def test_a_merged_record_is_what_one_person_would_have_had(history):
    rng = random.Random(1)
    for index in range(40):
        # Opponents who are new each time, so that only alice differs between the two networks.
        opponent = rng.choice([Player(f"p{index}", f"nick:p{index}")] * 3 + [EASY, HARD])
        winner, when = rng.choice([0, 0, 1, None]), NOON + index * 5 * 86400
        for _ in range(rng.randrange(3) if opponent.key else 0):
            for network in (NET, "whole"):
                history.add(finished(opponent, BOB, network=network, ended_at=when))
        alice = rng.choice([ALICE, ALICE_BY_NICK])
        history.add(finished(alice, opponent, winner, ended_at=when))
        history.add(finished(ALICE, opponent, winner, ended_at=when, network="whole"))
    assert history.merge(NET, ALICE_BY_NICK.key, ALICE.key)
    merged, whole = figures(history, ALICE), figures(history, ALICE, "whole")
    assert merged[:2] == pytest.approx(whole[:2], abs=0.5)
    assert merged[2:] == whole[2:]
    assert history.computer_results(NET, ALICE.key) == history.computer_results("whole", ALICE.key)
    assert standing(history, ALICE_BY_NICK) is None


@pytest.mark.parametrize("order", [1, -1])
def test_games_between_the_two_stop_counting_and_opponents_keep_theirs(history, order):
    old, kept = (ALICE_BY_NICK, ALICE)[::order]
    history.add(finished(old, BOB))
    alone = figures(history, old)
    for game in (finished(old, kept), finished(kept, old), finished(old, old)):
        history.add(game)
    bob = figures(history, BOB)
    history.merge(NET, old.key, kept.key)
    assert (figures(history, kept), figures(history, BOB)) == (alone, bob)
    alice = standing(history, kept)
    assert history.head_to_head(standing(history, BOB), alice) == (0, 1, 0)
    assert [game.id for game in history.public.games_of(alice.id, 9)] == [4, 3, 2, 1]
    assert {(seat.player_id, seat.name) for seat in history.game(2).seats} == {(alice.id, "alice")}
    assert history.void(2) and history.void(1)
    assert figures(history, kept) == (None, None, (0, 0, 0), {})


def test_a_long_record_is_rated_again_only_at_its_end(history, monkeypatch):
    monkeypatch.setattr("gameroom.store.corrections.MOST_GAMES_RATED_AGAIN", 2)
    for index in range(6):
        history.add(finished((ALICE, CAROL)[index % 2], BOB))
    before = [history.game(game_id).seats[0].rating for game_id in range(1, 7)]
    history.merge(NET, CAROL.key, ALICE.key)
    after = [history.game(game_id).seats[0].rating for game_id in range(1, 7)]
    assert after[:4] == before[:4]
    assert [change.before for change in after[4:]] == [change.after for change in after[3:5]]


def test_a_merge_carries_subscriptions_over_and_forgetting_covers_both(store, history, path):
    old = Player("Zebedee", "nick:zebedee")
    history.add(finished(old, BOB))
    history.add(finished(ALICE, HARD))
    for channel, key in (("#a", old.key), ("#b", old.key), ("#b", ALICE.key)):
        store.subscriptions.set(NET, channel, key, True)
    store.subscriptions.mark_called(NET, [old.key], 100)
    assert not history.merge(NET, old.key, old.key)
    assert not history.merge(NET, old.key, CAROL.key)
    assert history.merge(NET, old.key, ALICE.key)
    for channel in ("#a", "#b"):
        assert store.subscriptions.due(NET, channel, 99) == set()
        assert store.subscriptions.due(NET, channel, 100) == {ALICE.key}
    assert rate(history, finished(ALICE, BOB))[0].before == pytest.approx(1662.31, abs=0.01)
    history.forget(NET, [ALICE.key])
    assert not [file for file in path.parent.iterdir() if b"zeb" in file.read_bytes().lower()]
