import pytest

import Undercut.pages
from gameroom.cpu.undercut import winning_chances
from gameroom.rules import undercut
from gameroom.rules.errors import GameError
from tests.store.games import RECORD
from Undercut.pages import PAGES as UNDERCUT

from .pages import MARKUP, QUOTES, parse, plotted, rows, text

NAMES = MARKUP.name, QUOTES.name


def test_undercut_plots_both_scores_and_the_winning_chance():
    scores, chances, rounds = parse(UNDERCUT.draw(RECORD, NAMES))
    first, second = plotted(scores, top=15)
    assert first + second == pytest.approx([0, 7, 12, 0, 0, 2], abs=0.01)
    expected = winning_chances(undercut.from_record(RECORD).view())
    assert plotted(chances, top=1) == [pytest.approx(expected, abs=0.001)]
    assert rows(rounds)[0] == ["1", "3\xa0+7 undercut", "4\xa0+0", "7–0"]
    assert "estimates" not in text(chances)


def test_a_flaunts_points_come_with_the_values_that_made_them():
    record = {"game": "undercut", "variant": "flaunt2", "goal": 1000, "moves": [[4, 5]] * 3}
    assert rows(parse(UNDERCUT.draw(record, NAMES)))[-1][1:3] == [
        "4^3 = 64\xa0+189 undercut",
        "5^3 = 125\xa0+0",
    ]


def test_chances_beyond_the_tables_are_called_estimates():
    assert "estimates" in UNDERCUT.draw({**RECORD, "variant": "flaunt1", "goal": 1000}, NAMES)


def test_a_damaged_table_costs_only_the_winning_chance(monkeypatch):
    def damaged(view):
        raise GameError("The table is damaged.")

    monkeypatch.setattr(Undercut.pages, "winning_chances", damaged)
    _, chances, rounds = parse(UNDERCUT.draw(RECORD, NAMES))
    assert "The table is damaged." in text(chances)
    assert len(rows(rounds)) == 2


def test_a_game_that_ended_at_once_is_drawn():
    assert "No round was played" in UNDERCUT.draw({**RECORD, "moves": []}, NAMES)


def test_the_table_of_picks_in_the_rules():
    assert ["3", "3–1", "0–5", "3–3", "7–0", "3–5"] in rows(parse(UNDERCUT.rules()))
