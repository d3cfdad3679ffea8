"""The command line."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..games import GAMES
from ..text import listed
from .errors import CommandError
from .games import MODULES
from .play.options import add_options
from .records import LEVELS, advise, replay


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return int(options.run(options))
    except BrokenPipeError:
        # As after `| head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (CommandError, OSError) as error:
        print(f"gameroom: {_reason(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    return str(error)


def _play(options: argparse.Namespace) -> int:
    if os.name != "posix":
        raise CommandError("`gameroom play` needs Linux, macOS, a BSD or WSL.")
    from .play.command import play

    return play(options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gameroom", description=f"{listed(list(GAMES))}.")
    parser.add_argument("--version", action="version", version=f"gameroom {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: object, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(run=run)
        return added

    add_options(command("play", _play, "start an IRC server, a bot and a chat, and play"))
    replaying = command("replay", replay, "check game records and show how each went")
    advising = command("advise", advise, "show the computer's next move in each game record")
    for reader in (replaying, advising):
        reader.add_argument("file", metavar="FILE", help="JSON records; - is standard input")
        reader.add_argument("--json", action="store_true", help="print a JSON line for each record")
    advising.add_argument(
        "--level",
        type=str.lower,
        choices=LEVELS,
        help=" ".join(
            f"{name.title()}: {', '.join(game.LEVELS)} (default: {game.DEFAULT_LEVEL})."
            for name, game in MODULES.items()
        ),
    )
    advising.add_argument("--seed", type=int, metavar="N", help="make the advice repeatable")
    return parser
