from gameroom.rules.outcome import RESIGNED, STOPPED, Outcome
from gameroom.rules.standings import WALKOVER, Result, Status, rank, winners

EVERYBODY = dict.fromkeys(range(4), Status.IN)


def won(winner, loser, by=1):
    return Result((winner, loser), Outcome(0), (by, 0))


def order(field, *results):
    return [(row.entrant, row.place, row.points) for row in rank(field, results)]


def test_the_game_between_equals_comes_before_game_points():
    games = won(1, 0), won(0, 2, by=30), won(0, 3), won(1, 2), won(3, 1), won(2, 3)
    assert order(EVERYBODY, *games) == [(1, 1, 4), (0, 2, 4), (2, 3, 2), (3, 4, 2)]


def test_game_points_decide_a_circle():
    games = won(0, 1), won(1, 2, by=9), won(2, 0, by=3)
    assert order(EVERYBODY, *games) == [(1, 1, 2), (0, 2, 2), (2, 3, 2), (3, 4, 0)]


def test_those_whom_nothing_separates_share_the_win():
    assert winners(EVERYBODY, rank(EVERYBODY, [Result((2, 3), Outcome(None), (7, 7))])) == [2, 3]


def test_no_result_gives_no_points_and_no_winner():
    assert (
        winners(EVERYBODY, rank(EVERYBODY, [Result((0, 1), Outcome(None, STOPPED), (9, 0))])) == []
    )


def test_giving_up_a_game_cannot_reorder_a_tie():
    games = won(1, 0), won(0, 1), *2 * (won(0, 2), won(1, 3, by=30), won(2, 3))
    resigned = Result((2, 0), Outcome(0, RESIGNED), (1, 0))
    assert order(EVERYBODY, *games)[:2] == [(1, 1, 6), (0, 2, 6)]
    assert order(EVERYBODY, *games, resigned)[2] == (0, 3, 6)


def test_walkovers_alone_give_points_but_no_winner():
    rows = rank(EVERYBODY, [Result((0, 1), WALKOVER, (0, 0))])
    assert (rows[0].points, rows[0].games, winners(EVERYBODY, rows)) == (2, 0, [])


def test_a_banned_leaders_title_goes_to_nobody():
    rows = rank(EVERYBODY, [won(0, 1), won(0, 2), won(1, 2)])
    assert winners({**EVERYBODY, 0: Status.WITHDRAWN}, rows) == [0]
    assert winners({**EVERYBODY, 0: Status.BANNED}, rows) == []
