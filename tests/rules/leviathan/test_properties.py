"""What holds in every game, checked on seeded random ones."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.errors import IllegalMove
from gameroom.rules.leviathan.pieces import LURKING

from .scripts import any_character, is_secret, random_game

pytestmark = pytest.mark.parametrize("variant", lv.VARIANTS)
LONGEST_DEAL = 54
TRIGGERS = [None, *(trigger for triggers in lv.TRIGGERS.values() for trigger in triggers)]


def views(match):
    return [match.view(seat) for seat in (0, 1, None)]


def test_every_game_ends_and_its_events_add_up(variant):
    for seed in range(20):
        points = [0, 0]
        for _, _, match, events in islice(random_game(variant, seed), LONGEST_DEAL):
            for event in events:
                if isinstance(event, lv.Scored):
                    points[event.seat] += event.points
            assert match.scores == tuple(points)
        assert match.outcome is not None
        assert events[-1].outcome == match.outcome


def test_characters_and_mon_are_conserved(variant):
    for seed in range(10):
        steps = list(random_game(variant, seed))
        start = views(steps[0][0])
        rounds = [1, 1]
        for _, _, match, events in steps:
            rounds[0] += sum(isinstance(event, lv.TookBack) for event in events)
            for seat in (0, 1):
                view = match.view(seat)
                laid = [move.character for move in view.own_moves]
                assert Counter([*view.hand, *laid]) == Counter(start[seat].hand * rounds[seat])
                assert view.mon + sum(move.mon for move in view.own_moves) == start[seat].mon


def test_a_move_is_accepted_exactly_when_it_is_listed(variant):
    rng = Random(variant)
    chance = lv.RandomChance(rng)
    for seed in range(3):
        for match, _, _, _ in random_game(variant, seed):
            before = views(match)
            view = match.view(*match.awaited)
            listed = lv.legal_moves(view)
            assert len(set(listed)) == len(listed)
            for _ in range(60):
                move = lv.Move(
                    rng.choice((*view.hand, any_character(rng))),
                    piece := rng.choice((None, "XX", *lv.SIGNS, *lv.EXTRAS)),
                    rng.choice(TRIGGERS) if piece in lv.TRIGGERS or rng.random() < 0.1 else None,
                    rng.random() < 0.2,
                    rng.choice((0, 0, 0, -1, view.mon, view.mon + 1)),
                )
                if move._replace(mon=0) in listed and 0 <= move.mon <= view.mon:
                    assert match.play(move, chance)[0] != match
                    continue
                dice = rng.getstate()
                with pytest.raises(IllegalMove):
                    match.play(move, chance)
                assert rng.getstate() == dice
            assert views(match) == before


def test_notation_round_trips(variant):
    for match, played, _, _ in random_game(variant, 0):
        view = match.view(*match.awaited)
        for move in (played, *lv.legal_moves(view)[::3]):
            text = str(move)
            assert lv.read_move(text, view) == lv.read_move(text.lower(), view) == move
            assert lv.looks_like_move(text)
            assert lv.mentions_secret(text) == is_secret(move)


def test_the_preview_is_what_happens_when_no_trap_springs(variant):
    checked = 0
    for seed in range(3):
        for match, _, _, _ in random_game(variant, seed):
            view = match.view(*match.awaited)
            for entry in lv.preview(view):
                after, events = match.play(lv.Move(entry.character), chance=None)
                if entry.wins is None or any(isinstance(e, lv.TrapSprung) for e in events):
                    continue
                checked += 1
                assert (after.hits[-1] == view.seat) == entry.wins
                gained = after.scores[view.seat] - match.scores[view.seat]
                assert gained == (entry.points_if_won if entry.wins else entry.points_if_lost)
    assert checked > 50


class Twin:
    """The same game, but for one secret of `seat`, and for the characters that it has not laid."""

    def __init__(self, steps, seat, rng):
        final = steps[-1][2]
        (transcript,) = final.transcripts
        self.rates = list(transcript.rates)
        self.moves = list(transcript.moves)
        own = final.view(seat).own_places
        self.place = rng.choice([place for place, move in own.items() if is_secret(move)] or [None])
        if self.place is not None:
            self.moves[self.place] = self.other_secret(own[self.place], final.view(seat), rng)
        size = len(transcript.hands[seat])
        hand = [self.moves[place].character for place in own][:size]
        hand += [any_character(rng) for _ in range(size - len(hand))]
        self.hands = tuple(tuple(hand) if at == seat else transcript.hands[at] for at in (0, 1))

    @staticmethod
    def other_secret(move, view, rng):
        if not move.open:
            move = move._replace(character=any_character(rng))
        if move.piece in LURKING:
            free = [piece for piece in LURKING if piece in view.kit or piece == move.piece]
            piece = rng.choice([piece for piece in free if piece != "hide" or not move.open])
            move = move._replace(piece=piece, trigger=rng.choice(lv.TRIGGERS.get(piece, [None])))
        return move

    def deal(self, settings):
        return self.hands

    def roll(self):
        return self.rates.pop(0)


def lets_the_secret_out(events, place):
    """Whether the rules themselves show the character or the sort at `place`."""
    return any(isinstance(e, (lv.TurnedUp, lv.TrapSprung)) and e.place == place for e in events)


def winners(events):
    return [event.winner for event in events if isinstance(event, lv.HitSettled)]


def twin_steps(variant):
    """Games beside twins that differ only in one seat's secrets, for as long as those are kept.

    Yields the other seat, each game's (match, events), and whether a secret lies in the snake.
    """
    rng = Random(variant)
    for seed in range(40):
        steps = list(random_game(variant, seed))
        steps = steps[: rng.randrange(1, min(len(steps), 25))]
        keeper = seed % 2
        twin = Twin(steps, keeper, rng)
        other = lv.new_match(steps[0][0].settings, twin)
        for place, (_, _, match, events) in enumerate(steps):
            try:
                other, other_events = other.play(twin.moves[place], twin)
            except IllegalMove:
                assert twin.moves[place].mon  # The amount of mon goes by the hands.
                break
            if lets_the_secret_out(events + other_events, twin.place):
                break
            if winners(events) != winners(other_events):
                break
            has_secret = twin.place is not None and place >= twin.place
            yield 1 - keeper, (match, events), (other, other_events), has_secret


def test_what_a_seat_cannot_know_changes_neither_its_view_nor_the_events(variant):
    compared_with_a_secret = 0
    for seat, (match, events), (other, other_events), has_secret in twin_steps(variant):
        assert events == other_events
        assert match.view() == other.view()
        view, other_view = match.view(seat), other.view(seat)
        assert view == replace(other_view, means=other_view.means._replace(mon=view.mon))
        compared_with_a_secret += has_secret
    assert compared_with_a_secret > 30
