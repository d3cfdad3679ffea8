"""docs/leviathan.md says what the game does."""

import re
from pathlib import Path

from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import Scripted

from .reading import narration, prompt

TEXT = (Path(__file__).resolve().parents[2] / "docs" / "leviathan.md").read_text(encoding="utf-8")


def unwrapped(text):
    return " ".join(text.split())


def test_the_annotated_game_and_the_sample_prompt():
    hands = [re.search(rf"(?m)^{name}: +(.+)", TEXT)[1] for name in ("alice", "bob")]
    chance = Scripted(hands, rolls=re.findall(r"\(rate (\S+) =", TEXT))
    match, prompts, line = lv.new_match(lv.Settings(), chance), [], None
    for speaker, text in re.findall(r"(?m)^<(\w+)> +(.+(?:\n +.+)*)", TEXT):
        if speaker == "bot":
            assert unwrapped(text) == line
            continue
        prompts.append(prompt(match))
        view = match.view(("alice", "bob").index(speaker))
        match, events = match.play(lv.read_move(text, view), chance)
        line = narration(match, events)
    assert lv.from_record(lv.to_record(match)).outcome.winner == 1
    assert TEXT.count("<bot>") == len(match.hits)
    sample = unwrapped(" ".join(re.findall(r"(?m)^> (.+)", TEXT)))
    assert any(text.startswith(sample) for text in prompts)


def test_the_table_and_the_picture_of_the_kinds():
    for kind, name in lv.KIND_NAMES.items():
        prey = ", ".join(lv.KIND_NAMES[other] for other in lv.BEATS[kind])
        hunters = ", ".join(lv.KIND_NAMES[other] for other in lv.KINDS if kind in lv.BEATS[other])
        assert f"| **{kind}**{name[1:]} | {prey} | {hunters} |" in TEXT
    arrows = re.findall(r"(?m)^  (\w)\S* --> (\w)\S* & (\w)", TEXT)
    assert {kind: tuple(prey) for kind, *prey in arrows} == lv.BEATS
    assert f"`{' '.join(lv.RING)}`" in TEXT


def test_every_sample_move_can_be_read():
    samples = re.findall(r"(?i)`((?:[APR]\d[XY]|ray 6 y|RY6)[^`!]*)`", TEXT)
    assert len({lv.parse_move(sample) for sample in samples}) > 15
