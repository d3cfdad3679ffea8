"""`gameroom replay` and `gameroom advise`: one answer for each record of a file."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable
from itertools import chain
from random import Random, SystemRandom
from typing import Any, Callable

from ..rules.errors import BadRecord, GameError
from ..rules.fields import Fields, Record
from ..rules.outcome import LEFT, RESIGNED, STOPPED, TIMEOUT, Outcome
from .errors import CommandError
from .games import MODULES
from .recordfile import read_records

# For a program, and for a person. The lines may be lazy, so that `--json` does not pay for them.
Answer = tuple[Record, Iterable[str]]

_LADDERS = sorted((game.LEVELS for game in MODULES.values()), key=len, reverse=True)
LEVELS = tuple(dict.fromkeys(level for ladder in _LADDERS for level in ladder))
_EARLY = {
    RESIGNED: "A player resigned.",
    TIMEOUT: "Time ran out.",
    LEFT: "A player left.",
    STOPPED: "The game was stopped.",
}


def replay(options: argparse.Namespace) -> int:
    def answer(name: str, game: Any, outcome: Outcome | None) -> Answer:
        winner = outcome.winner if outcome else None
        result = {"scores": game.scores, "over": outcome is not None, "winner": winner}
        more, lines = MODULES[name].replay(game)
        return {**result, **more}, chain(lines, [_verdict(game.scores, outcome)])

    return _answer_each(options, answer)


def advise(options: argparse.Namespace) -> int:
    # One random source serves the whole run: a fresh one for each record would repeat itself.
    rng = SystemRandom() if options.seed is None else Random(options.seed)

    def answer(name: str, game: Any, outcome: Outcome | None) -> Answer:
        if outcome:
            raise BadRecord("The game is over, so there is no move to advise.")
        module = MODULES[name]
        level = options.level or module.DEFAULT_LEVEL
        if level not in module.LEVELS:
            raise BadRecord(
                "{game} has no level {level}. Choose from: {levels}.",
                game=name.title(),
                level=level,
                levels=", ".join(module.LEVELS),
            )
        advice: Answer = module.advise(game, level, rng)
        return advice

    return _answer_each(options, answer)


def _answer_each(
    options: argparse.Namespace, answer: Callable[[str, Any, Outcome | None], Answer]
) -> int:
    """Print an answer or an error for each record. Return the exit status: 1 if any was bad."""
    from_stdin = options.file == "-"
    name = "standard input" if from_stdin else options.file
    count = status = 0
    with open(0 if from_stdin else options.file, "rb", closefd=not from_stdin) as stream:
        for count, (line_number, record) in enumerate(read_records(stream), 1):
            try:
                data, lines = answer(*_load(record))
            except GameError as error:
                status = 1
                _refuse(error, f"{name}, line {line_number}", options.json)
                continue
            gap = "\n" if count > 1 else ""
            print(json.dumps(data) if options.json else gap + "\n".join(lines), flush=True)
    if not count:
        raise CommandError(f'No record in {name}. One looks like {{"game": "undercut"}}.')
    return status


def _load(record: object) -> tuple[str, Any, Outcome | None]:
    """Return the name of the record's game, the game after its moves, and how it ended."""
    if isinstance(record, BadRecord):
        raise record
    fields = Fields(record)
    name = fields.word("game", MODULES)
    game = MODULES[name].from_record(record)
    early = fields.early_ending()
    if early and game.outcome and early.winner != game.outcome.winner:
        raise BadRecord('The moves finish the game with another result than "ended". Remove it.')
    return name, game, game.outcome or early


def _verdict(scores: tuple[int, int], outcome: Outcome | None) -> str:
    if outcome is None:
        said = "The game is not over."
    elif outcome.winner is not None:
        said = f"Seat {outcome.winner} wins."
    else:
        said = "It is a tie." if outcome.has_result else "There is no result."
    if outcome and outcome.reason in _EARLY:
        said = f"{_EARLY[outcome.reason]} {said}"
    return f"Total: seat 0 has {scores[0]}, seat 1 has {scores[1]}. {said}"


def _refuse(error: GameError, where: str, as_json: bool) -> None:
    move = error.move if isinstance(error, BadRecord) else None
    if as_json:
        print(json.dumps({"error": str(error), "move": move}), flush=True)
    else:
        at_move = "" if move is None else f", move {move + 1}"
        print(f"Error: {where}{at_move}: {error}", file=sys.stderr, flush=True)
