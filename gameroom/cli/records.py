"""`gameroom replay` and `gameroom advise`: one answer for each record of a file."""

from __future__ import annotations

import argparse
import json
import sys
from random import Random, SystemRandom
from typing import Callable

from ..rules.errors import BadRecord, GameError
from ..rules.fields import Fields
from .answer import Adviser, Answer
from .errors import CommandError
from .games import MODULES
from .recordfile import read_records

_LADDERS = sorted((game.LEVELS for game in MODULES.values()), key=len, reverse=True)
LEVELS = tuple(dict.fromkeys(level for ladder in _LADDERS for level in ladder))


def replay(options: argparse.Namespace) -> int:
    return _answer_each(options, lambda game, record: MODULES[game].replay(record))


def advise(options: argparse.Namespace) -> int:
    seeded = options.seed is not None
    adviser = Adviser(options.level, Random(options.seed) if seeded else SystemRandom(), seeded)
    return _answer_each(options, lambda game, record: MODULES[game].advise(record, adviser))


def _answer_each(options: argparse.Namespace, answer: Callable[[str, object], Answer]) -> int:
    """Returns the exit status: 1 if any record was bad."""
    from_stdin = options.file == "-"
    name = "standard input" if from_stdin else options.file
    count = status = 0
    with open(0 if from_stdin else options.file, "rb", closefd=not from_stdin) as stream:
        for count, (line_number, record) in enumerate(read_records(stream), 1):
            try:
                if isinstance(record, BadRecord):
                    raise record
                data, lines = answer(Fields(record).word("game", MODULES), record)
            except GameError as error:
                status = 1
                _refuse(error, f"{name}, line {line_number}", options.json)
                continue
            gap = "\n" if count > 1 else ""
            print(json.dumps(data) if options.json else gap + "\n".join(lines), flush=True)
    if not count:
        raise CommandError(f'No record in {name}. One looks like {{"game": "undercut"}}.')
    return status


def _refuse(error: GameError, where: str, as_json: bool) -> None:
    move = error.move if isinstance(error, BadRecord) else None
    if as_json:
        print(json.dumps({"error": str(error), "move": move}), flush=True)
    else:
        at_move = "" if move is None else f", move {move + 1}"
        print(f"Error: {where}{at_move}: {error}", file=sys.stderr, flush=True)
