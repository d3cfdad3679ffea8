"""What the length of a game does to the cost of a move, of storing it and of `gameroom replay`."""

import contextlib
import io
import json
import tempfile
import time
from pathlib import Path
from random import Random

from gameroom.cli.main import main as gameroom
from gameroom.rules import leviathan as lv
from gameroom.rules import undercut
from gameroom.store import Store

from .tournament import print_table

REPEATS = 15


def seconds(work, times, repeats=REPEATS):
    """CPU time of one call: the least of several batches, since noise only ever adds."""
    batches = []
    for _ in range(repeats):
        start = time.process_time()
        for _ in range(times):
            work()
        batches.append(time.process_time() - start)
    return min(batches) / times


def plain_game(settings, rng):
    """A match played to its end with characters picked at random, and no pieces."""
    chance = lv.RandomChance(rng)
    match = lv.new_match(settings, chance)
    while match.awaited:
        match, _ = match.play(lv.Move(rng.choice(match.view(*match.awaited).hand)), chance)
    return match


def scoreless_deal(rng):
    """A match that repeats it never reaches its goal, and so can have any length."""
    while (match := plain_game(lv.Settings(), rng)).scores != (0, 0):
        pass
    return lv.to_record(match)


def match_record(deals):
    return {"game": "leviathan", "goal": lv.MAX_GOAL, "deals": deals}


def leviathan_move(earlier, deal):
    """The same move, half-way through `deal`, after the deals `earlier`."""
    match = lv.from_record(match_record([*earlier, {**deal, "moves": deal["moves"][:9]}]))
    move = lv.parse_move(deal["moves"][9])
    return lv.to_record, lambda: match.play(move, None)[0]


def undercut_move(rounds):
    """The pick that completes a round. Ones against ones make the longest game there is."""
    game = undercut.from_record({"goal": undercut.MAX_GOAL, "moves": [[1, 1]] * (rounds - 1)})
    waiting, _ = game.play(0, 1)
    return undercut.to_record, lambda: waiting.play(1, 1)[0]


def move_row(name, to_record, play, journal):
    def move():
        state = play()
        return state.view(0), state.view(1), state.scores, state.awaited, state.outcome

    record = to_record(play())
    costs = (
        seconds(move, 200),
        seconds(lambda: to_record(play()), 10) - seconds(play, 10),
        seconds(lambda: json.dumps(record), 10),
        seconds(lambda: journal.save("table", {"state": record, "at": time.time()}), 3),
    )
    size = len(json.dumps(record, separators=(",", ":")))
    return name, *(f"{cost * 1e6:,.0f}" for cost in costs), f"{size / 1000:,.1f}"


def replay_row(name, text, path):
    def replay(*options):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            gameroom(["replay", str(path), *options])

    path.write_text(text)
    costs = seconds(replay, 1, 3), seconds(lambda: replay("--json"), 1, 3)
    return name, f"{len(text) / 1000:,.0f}", *(f"{cost:.2f}" for cost in costs)


def main():
    rng = Random(1)
    idle = scoreless_deal(rng)
    real = lv.to_record(plain_game(lv.Settings(goal=lv.MAX_GOAL), rng))["deals"][:-1]
    moves = {
        "Undercut, round 1": undercut_move(1),
        "Undercut, round 1,000": undercut_move(1000),
        "Leviathan, deal 1": leviathan_move([], idle),
        f"Leviathan, deal {len(real) + 1}": leviathan_move(real, idle),
        "Leviathan, deal 3,000": leviathan_move([idle] * 2999, idle),
    }
    compact = {"hands": idle["hands"], "moves": idle["moves"]}
    files = {
        **{
            f"a match of {count:,} deals": json.dumps(
                match_record([compact] * count), separators=(",", ":")
            )
            for count in (340, 3400)
        },
        **{f"`{{}}` {count:,} times on a line": "{}" * count for count in (49_000, 490_000)},
    }
    with tempfile.TemporaryDirectory() as directory:
        with contextlib.closing(Store(Path(directory) / "games")) as store:
            print_table(
                ("a move in", "rules, µs", "`to_record`, µs", "JSON, µs", "journal, µs", "KB"),
                [move_row(name, *move, store.journal) for name, move in moves.items()],
            )
        print_table(
            ("replay of", "KB", "as text, s", "with `--json`, s"),
            [replay_row(name, text, Path(directory) / "records") for name, text in files.items()],
        )


if __name__ == "__main__":
    main()
