"""What the Leviathan rules cost in time and memory, half-way through a deal of each variant."""

import json
import time
import tracemalloc
from random import Random

from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import random_move

from .tournament import print_table

TABLES = 500


def half_played(variant, rng):
    chance = lv.RandomChance(rng)
    matches = [lv.new_match(lv.Settings.for_variant(variant), chance)]
    while matches[-1].awaited:
        view = matches[-1].view(*matches[-1].awaited)
        matches.append(matches[-1].play(random_move(view, rng), chance)[0])
    return matches[len(matches) // 2]


def microseconds(work, items):
    start = time.process_time()
    for item in items:
        work(item)
    return round((time.process_time() - start) / len(items) * 1e6)


def kilobytes(make, items):
    tracemalloc.start()
    made = [make(item) for item in items]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{size / len(made) / 1000:.1f}"


def row(variant, rng):
    matches = [half_played(variant, rng) for _ in range(TABLES)]
    records = [lv.to_record(match) for match in matches]
    texts = [json.dumps(record) for record in records]
    return (
        variant,
        microseconds(lv.from_record, records),
        microseconds(json.loads, texts),
        kilobytes(lv.from_record, records),
        kilobytes(json.loads, texts),
    )


def main():
    rng = Random(1)
    header = "variant", "restore, µs", "parse its JSON, µs", "match, KB", "its parsed JSON, KB"
    print_table(header, [row(variant, rng) for variant in lv.VARIANTS])


if __name__ == "__main__":
    main()
