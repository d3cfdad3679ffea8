"""The annotated game of docs/leviathan.md, read from the page."""

import re
from pathlib import Path
from typing import NamedTuple

from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import Scripted

TEXT = (Path(__file__).resolve().parents[2] / "docs" / "leviathan.md").read_text(encoding="utf-8")
NAMES = ("alice", "bob")
HANDS = [re.search(rf"(?m)^{name}: +(.+)", TEXT)[1] for name in NAMES]


class Hit(NamedTuple):
    leader: str
    lead: str
    answerer: str
    answer: str
    scores: tuple
    note: str


HITS = [
    Hit(*moves, (int(first), int(second)), " ".join(note.split()))
    for *moves, first, second, note in re.findall(
        r"(?m)^\d+\. (\w+) `(.+?)`, (\w+) `(.+?)` \((\d+)–(\d+)\)\.(.*(?:\n +.+)*)", TEXT
    )
]


def annotated_game(hands=HANDS):
    """Each (match before, match after, events)."""
    chance = Scripted(hands, rolls=re.findall(r"The\s+dice\s+`(\S+)`", TEXT))
    match = lv.new_match(lv.Settings(), chance)
    for move in (move for hit in HITS for move in (hit.lead, hit.answer)):
        after, events = match.play(lv.parse_move(move), chance)
        yield match, after, events
        match = after
