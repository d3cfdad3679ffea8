"""What the tables count on in every `Game` and `Wording`, at each position of a few games."""

import json
from copy import deepcopy
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any, NamedTuple

import pytest

from gameroom.rules.errors import GameError
from gameroom.text import Scene, sendable, size, total

SEEDS = range(3)
VIEWERS = (0, 1, None)
# What is left of an IRC line after a long host and a long nick.
SPACE = 380
JUNK = ["", "hunter2", "0", "-1", "99", "9" * 5000, "²", "{0}", "%s", "1 2 3", "\x00", "é" * 200]


class Step(NamedTuple):
    state: Any
    # Those of the move that led here.
    events: tuple


@pytest.fixture
def settings(stage, name, game):
    settings, rest = game.read_settings([], stage.plugin(name).options.get)
    assert rest == []
    return json.loads(json.dumps(settings))


@pytest.fixture
def steps(game, settings, moves):
    steps = []
    for rng in map(Random, SEEDS):
        steps.append(Step(game.begin(settings, rng), ()))
        while not (state := steps[-1].state).outcome:
            seat = rng.choice(state.awaited)
            steps.append(play(game, state, seat, rng.choice(moves(state.view(seat))), rng))
    return steps


@pytest.fixture
def turns(steps):
    return [(state, seat) for state, _ in steps for seat in state.awaited]


@pytest.fixture
def scene(game):
    return Scene(("a" * 30, "b" * 30), "bot", lambda words: f".{game.command_prefix}{words}")


def play(game, state, seat, text, rng):
    return Step(*game.play(state, seat, game.read_move(text, state.view(seat)), rng))


def seen(state):
    return state.scores, state.outcome, state.awaited, [state.view(seat) for seat in VIEWERS]


def parts(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (tuple, list, set, frozenset)):
        for item in value:
            yield from parts(item)


def public_lines(wording, scene, state, events):
    view = state.view(None)
    lines = [wording.narrate(scene, events, view)] if events else []
    if state.outcome:
        return [*lines, wording.summary(view)]
    return lines + [word(scene, view) for word in (wording.status, wording.next_up)]


def test_somebody_is_awaited_until_the_game_is_over(game, steps):
    for state, _ in steps:
        assert bool(state.awaited) != bool(state.outcome)
        assert len(state.awaited) <= 1 + game.moves_at_once
        assert [type(score) for score in state.scores] == [int, int]


def test_every_position_comes_back_from_the_journal(game, steps):
    for state, _ in steps:
        restored = game.restore(json.loads(json.dumps(game.save(state))))
        assert seen(restored) == seen(state)
        assert game.save(restored) == game.save(state)


def test_a_record_names_its_game_and_replays_all_that_was_public(game, steps):
    for state, _ in steps:
        record = json.loads(json.dumps(game.record(state)))
        assert record["game"] == game.name
        assert game.restore(record).view(None) == state.view(None)


def test_a_move_leaves_the_old_position_alone_and_needs_no_other_chance(game, turns, moves):
    for state, seat in turns:
        before, text = deepcopy((game.save(state), seen(state))), moves(state.view(seat))[-1]
        first, second = (play(game, state, seat, text, Random(0)) for _ in range(2))
        assert (game.save(state), seen(state)) == before
        assert game.save(first.state) == game.save(second.state) != before[0]


def test_a_legal_move_looks_like_one_and_talk_does_not(game, turns, moves):
    assert all(game.looks_like_move(moves(state.view(seat))[-1]) for state, seat in turns)
    assert not any(map(game.looks_like_move, ["", "hello", "yay", "good game"]))


def test_a_refusal_is_a_game_error_that_does_not_repeat_the_text(game, turns):
    for state, seat in turns[::5]:
        for text in JUNK:
            game.looks_like_move(text), game.is_secret(text)
            with pytest.raises(GameError) as refusal:
                play(game, state, seat, text, Random(0))
            assert "hunter2" not in str(refusal.value)


def test_no_move_is_played_after_the_end(game, steps, moves):
    for (before, _), (state, _) in zip(steps, steps[1:]):
        if state.outcome:
            seat = before.awaited[0]
            with pytest.raises(GameError):
                play(game, state, seat, moves(before.view(seat))[0], Random(0))


def test_only_a_move_made_at_once_waits_and_nothing_shows_which_it_was(game, turns, moves):
    for state, seat in turns:
        texts = moves(state.view(seat))
        one, other = (play(game, state, seat, texts[at], Random(0)) for at in (0, -1))
        waits = len(state.awaited) == 2
        assert bool(one.events) != waits
        if waits:
            assert game.is_secret(texts[0])
            assert game.record(one.state) == game.record(other.state)
            assert all(one.state.view(at) == other.state.view(at) for at in (1 - seat, None))


def test_no_secret_is_in_anothers_view_an_event_or_a_public_line(wording, scene, steps, secrets):
    for state, events in steps:
        for seat in (0, 1):
            shown = list(parts([state.view(1 - seat), state.view(None), events]))
            said = " ".join(public_lines(wording, scene, state, events))
            for secret in secrets(state.view(seat)):
                assert secret in parts(state.view(seat))
                assert secret not in shown
                assert str(secret) not in said


def test_every_move_is_told_and_the_last_ends_with_the_total(wording, scene, steps):
    for state, events in steps:
        lines = public_lines(wording, scene, state, events)
        assert all(line == sendable(line) for line in lines)
        if events:
            assert lines[0]
        if state.outcome:
            assert lines[0].endswith(total(scene, state.scores))


def test_every_prompt_fits(wording, scene, steps):
    for state, _ in steps:
        for seat in () if state.outcome else (0, 1):
            prompt = wording.prompt(scene, state.view(seat), seat, SPACE)
            assert 0 < size(prompt) <= SPACE
            assert prompt == sendable(prompt)


def test_there_is_a_title_and_rules_and_an_unknown_topic_is_refused(
    stage, name, wording, scene, settings
):
    option = stage.plugin(name).options.get
    assert name in wording.title(settings)
    assert wording.rules(scene, None, option)
    with pytest.raises(GameError):
        wording.rules(scene, "no such topic", option)
