import random
import re

import pytest

import Undercut.pages
from gameroom.cpu.undercut import winning_chances
from gameroom.rules import leviathan, undercut
from gameroom.rules.errors import GameError
from Leviathan.pages import PAGES as LEVIATHAN
from tests.store.games import RECORD
from Undercut.pages import PAGES as UNDERCUT

from .pages import LEVIATHAN_GAMES, MARKUP, QUOTES, parse, rows, text, with_class

NAMES = MARKUP.name, QUOTES.name


def plotted(section, top):
    """The values of each line in a chart that reaches from 0 to `top`."""
    height = float(section.find(".//svg").get("height"))
    return [
        [top * (1 - float(corner.split(",")[1]) / height) for corner in line.get("points").split()]
        for line in section.iter("polyline")
    ]


def test_undercut_plots_both_scores_and_the_winning_chance():
    scores, chances, rounds = parse(UNDERCUT.draw(RECORD, NAMES))
    first, second = plotted(scores, top=15)
    assert first + second == pytest.approx([0, 7, 12, 0, 0, 2], abs=0.01)
    expected = winning_chances(undercut.from_record(RECORD).view())
    assert plotted(chances, top=1) == [pytest.approx(expected, abs=0.001)]
    assert rows(rounds)[0] == ["1", "3\xa0+7 undercut", "4\xa0+0", "7–0"]
    assert "estimates" not in text(chances)


def test_chances_beyond_the_tables_are_called_estimates():
    assert "estimates" in UNDERCUT.draw({**RECORD, "variant": "flaunt1", "goal": 1000}, NAMES)


def test_a_damaged_table_costs_only_the_winning_chance(monkeypatch):
    def damaged(view):
        raise GameError("The table is damaged.")

    monkeypatch.setattr(Undercut.pages, "winning_chances", damaged)
    _, chances, rounds = parse(UNDERCUT.draw(RECORD, NAMES))
    assert "The table is damaged." in text(chances)
    assert len(rows(rounds)) == 2


def test_games_that_ended_at_once_are_drawn():
    assert "No round was played" in UNDERCUT.draw({**RECORD, "moves": []}, NAMES)
    record = {**LEVIATHAN_GAMES[0], "moves": []}
    assert "No character was laid" in LEVIATHAN.draw(record, NAMES)
    record["moves"] = LEVIATHAN_GAMES[0]["moves"][:1]
    assert len(with_class(parse(LEVIATHAN.draw(record, NAMES)), "face")) == 2


def points_marked(snakes):
    totals = [0, 0]
    for gain in (gain for snake in snakes for gain in with_class(snake, "gain")):
        if found := re.match(r"\+(\d+)", gain.text):
            totals["seat1" in gain.get("class")] += int(found[1])
    return totals


def test_the_snake_marks_every_move_hit_trap_and_point_of_the_reference_games():
    for record in LEVIATHAN_GAMES[::2]:
        if not record["moves"]:
            continue
        page = parse(LEVIATHAN.draw(record, NAMES))
        wide, narrow = with_class(page, "snake")
        assert text(wide) == text(narrow)
        faces = ["00" if "zero" in move else move.split()[0] for move in record["moves"]]
        assert [face.text for face in with_class(wide, "face")] == faces
        hits = len(record["expect"]["hits"])
        assert [text(hit) for hit in with_class(wide, "hit")] == [str(n + 1) for n in range(hits)]
        assert len(rows(page)) == hits
        lurking = sum("trap" in move or "hide" in move for move in record["moves"])
        assert len(with_class(wide, "lurking")) == lurking
        assert points_marked([wide]) == record["expect"]["scores"]


def test_the_account_of_a_hit():
    page = parse(LEVIATHAN.draw(LEVIATHAN_GAMES[0], ("alice", "bob")))
    stories = [story for _, story, _ in rows(page)]
    assert stories[0] == "R1Y beats P15Y · bob: Ray beats Piranha"
    assert "The kind trap S17X catches S11X" in stories[2]
    assert "rate 5-4+4 = 5, 6 against 10, reversed by Opposite" in stories[7]
    assert len(with_class(with_class(page, "wide")[0], "formation")) == 5


def test_a_match_has_a_snake_for_each_deal():
    rng = random.Random(1)
    chance = leviathan.RandomChance(rng)
    match = leviathan.new_match(leviathan.Settings(goal=60), chance)
    while match.awaited:
        match, _ = match.play(rng.choice(leviathan.legal_moves(match.view(*match.awaited))), chance)
    record = leviathan.to_record(match)
    snakes = with_class(parse(LEVIATHAN.draw(record, NAMES)), "wide")
    assert len(snakes) == len(record["deals"]) > 1
    assert tuple(points_marked(snakes)) == match.scores


def test_the_pictures_in_the_rules_show_what_their_captions_say():
    gains = with_class(parse(LEVIATHAN.rules()), "gain")
    assert [gain.text for gain in gains] == ["+4 run", "+4 pattern", "+3 alike"]
    page = parse(UNDERCUT.rules())
    assert ["3", "3–1", "0–5", "3–3", "7–0", "3–5"] in rows(page)
