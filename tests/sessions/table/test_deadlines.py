"""Each deadline falls when the options say."""

import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers, sampled_from

from gameroom.rules.outcome import LEFT, STOPPED, TIMEOUT, Outcome
from gameroom.sessions import events
from gameroom.sessions.players.people import Who

from .games import GAMES, AtOnce, InTurn
from .world import World

HOLD_LIMIT = 1200
DAY = 86400
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)
games, seconds = sampled_from(GAMES), integers(10, 1000)
both_games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def awaiting_ben(game, **terms):
    world = World(game, **terms).begin()
    world.move(0)
    return world


def warnings(player):
    return [line for line in player.heard if line.in_private and "left to move" in line.text]


@seeded
@given(games, seconds, integers(0, 2000))
def test_the_warning_and_the_forfeit_count_from_the_prompt(game, limit, queued):
    world = World(game, move_timeout=limit)
    world.is_throttled = True
    world.begin().move(0)
    world.wait(queued := queued % HOLD_LIMIT)
    world.is_throttled = False
    world.flow()
    world.wait(DAY)
    assert [line.at for line in warnings(world.players[1])] == [queued + max(limit - 30, limit / 2)]
    assert (world.ended_at, world.table.outcome) == (queued + limit, Outcome(0, TIMEOUT))


@seeded
@given(games, seconds)
def test_an_open_table_closes_after_join_timeout(game, limit):
    world = World(game, join_timeout=limit)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (limit, None)


@seeded
@given(games, integers(0, 1000), integers(0, 170))
def test_a_seat_is_held_for_grace_whatever_the_move_clock_says(game, grace, before):
    world = awaiting_ben(game, grace=grace)
    world.wait(before)
    world.part(1)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (before + grace, Outcome(0, LEFT))


@seeded
@given(games, integers(0, 119), integers(0, 119))
def test_each_seat_has_its_own_grace(game, later, away):
    world = awaiting_ben(game, grace=120, move_timeout=0)
    world.part(0)
    world.wait(later)
    world.part(1)
    world.wait(away)
    world.join(1)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (max(120, later + away), Outcome(1, LEFT))


@both_games
def test_a_limit_of_zero_is_none(game):
    worlds = World(game, join_timeout=0), awaiting_ben(game, move_timeout=0)
    for world in worlds:
        world.wait(100 * DAY)
        assert world.table.is_live


@both_games
def test_a_player_whom_the_settings_shut_out_holds_no_clock_and_loses_nothing(game):
    world = awaiting_ben(game)
    world.players[1].is_shut_out = True
    world.wait(50)
    world.move(1)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (180, Outcome(None, STOPPED))


@both_games
@pytest.mark.parametrize("refusal", [events.Dropped, events.Blocked])
def test_a_table_held_for_a_player_whom_no_line_reaches_ends_with_no_result(game, refusal):
    world = World(game)
    world.is_muted = True
    world.players[0].refusal = refusal
    world.begin().wait(HOLD_LIMIT + 20)
    assert world.ended_at >= HOLD_LIMIT
    assert world.table.outcome == Outcome(None, STOPPED)


@both_games
def test_a_ghost_has_fifteen_seconds_to_answer(game):
    world = awaiting_ben(game)
    world.claim(1, "go")
    start = world.round
    world.wait(14.9)
    assert (world.table.seats[1].nick, world.round) == ("ben", start)
    world.wait(0.2)
    assert world.table.seats[1].nick != "ben"
    assert world.round == start + 1


@both_games
def test_a_paused_table_waits_for_its_channel_and_then_has_no_result(game):
    world = awaiting_ben(game)
    world.wait(170)
    world.lose_channel(300)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (470, Outcome(None, STOPPED))


def test_the_opponents_comings_and_goings_take_nothing_from_a_seats_grace():
    world = World(AtOnce()).begin()
    for _ in range(2):
        world.part(0)
        world.join(0)
    world.move(0)
    world.wait(140)
    world.part(1)
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (140 + 120, Outcome(0, LEFT))


@both_games
def test_the_opponents_claims_do_not_use_up_a_seats_own(game):
    world = awaiting_ben(game)
    for _ in range(3):
        world.claim(0)
        world.speak(0)
    world.claim(1)
    world.wait(20)
    assert world.table.seats[1].nick != "ben"


def test_a_repeated_prompt_names_the_time_that_is_really_left():
    world = awaiting_ben(InTurn())
    world.wait(170)
    world.receive(events.Dropped(1))
    world.wait(DAY)
    last = warnings(world.players[1])[-1]
    assert last.text.endswith(" 10 seconds left to move.")
    assert world.ended_at == last.at + 10


@pytest.mark.parametrize("refusal", [events.Dropped, events.Blocked])
def test_a_connection_that_could_not_be_asked_keeps_its_seat(refusal):
    world = awaiting_ben(InTurn())
    world.players[1].refusal = refusal
    world.claim(1)
    world.wait(60)
    assert world.table.seats[1].nick == "ben"


@pytest.mark.parametrize("frozen", [20, 100])
def test_a_connection_whose_answer_waits_unread_keeps_its_seat(frozen):
    world = awaiting_ben(InTurn())
    world.claim(1)
    world.now += frozen
    world.wait(0)
    assert world.table.seats[1].nick == "ben"


@both_games
def test_a_second_connection_behind_the_opponents_gateway_gets_no_no_result(game):
    world = World(game)
    world.players[1].who = Who("ben", world.players[0].who.mask)
    world.begin().move(0)
    while world.table.is_live:
        world.claim(1)
        world.wait(5)
    assert (world.ended_at, world.table.outcome) == (3 * 300 + 180, Outcome(0, TIMEOUT))


@both_games
def test_a_warning_counts_once_the_server_has_taken_it_or_a_prompt_in_its_place(game):
    world = awaiting_ben(game)
    world.loses_pongs = True
    world.wait(400)
    world.loses_pongs = False
    world.wait(DAY)
    # The warning at 150 is repeated every 20 seconds.
    assert (world.ended_at, world.table.outcome) == (410 + 30, Outcome(0, TIMEOUT))


@both_games
def test_the_clock_starts_anew_after_a_restart(game):
    world = awaiting_ben(game)
    world.wait(170)
    world.restart(300)
    world.wait(200)
    world.regain_channel()
    world.wait(DAY)
    assert (world.ended_at, world.table.outcome) == (370 + 180, Outcome(0, TIMEOUT))
