"""The examples in the two rule books are played by the engine.

The transcripts have their own tests, in test_docs.py and leviathan/test_rulebook.py.
"""

import re
from itertools import islice
from pathlib import Path

from gameroom.rules import leviathan as lv
from gameroom.rules import undercut
from gameroom.rules.undercut_party import score_round
from tests.leviathan.annotated import HANDS, annotated_game
from tests.rules.leviathan.scripts import Scripted, Table, one_hit
from tests.stage.play import begin, play_round

DOCS = Path(__file__).resolve().parents[1] / "docs"
LEVIATHAN = (DOCS / "leviathan.md").read_text(encoding="utf-8")
UNDERCUT = (DOCS / "undercut.md").read_text(encoding="utf-8")


def said(pattern):
    return re.search(pattern, " ".join(LEVIATHAN.split())).groups()


def instead(hit, answer, dealt_for=None):
    """Whether bob takes that hit of the annotated game with another answer, and both gains."""
    hands = HANDS[0], HANDS[1].replace(dealt_for or answer, answer)
    _, match, _ = next(islice(annotated_game(hands), 2 * hit - 2, None))
    after, _ = match.play(lv.parse_move(answer), Scripted())
    return after.hits[-1] == 1, *(new - old for new, old in zip(after.scores, match.scores))


def test_what_the_annotations_say_would_have_happened():
    winner, gain, loser, run = said(
        r"`(\w+)` would take this hit and score (\d+)\. `(\w+)` would lose it and still score (\d+)"
    )
    assert instead(6, winner) == (True, 0, int(gain))
    assert instead(6, loser) == (False, 0, int(run))
    (streak,) = said(r"A third hit in a row would give alice (\d+) points")
    assert instead(3, "E13Y") == (False, 5 + int(streak), 0)
    (alike,) = said(r"the Angler or the Ray would have taken the hit, and (\d+) points")
    assert instead(8, "A19Y") == instead(8, "R10Y") == (True, 0, int(alike))
    (fourth,) = said(r"A fourth would score (\d+) and win the game")
    assert instead(10, "E19Y", dealt_for="A19Y") == (False, int(fourth), 0)


def test_every_move_in_the_table_of_moves_can_be_played():
    table = LEVIATHAN.partition("| you type |")[2].partition("\n\n")[0]
    moves = re.findall(r"`([AEPRS]\d+[XY][^`]*)`", table)
    assert len(moves) > 15
    for move in moves:
        deal = Table(f"P1X {move.split()[0]}", "R1X E2X", "uneven", rolls=["2-5+4"])
        assert deal.play(f"P1X, R1X, E2X, {move}").hit.hit == 1


def test_the_mon_the_rates_and_the_superiority_piece():
    first, second, mon = map(int, said(r"sums of (\d+) and (\d+) give (\d+) mon"))
    hands = ["R20X " * (total // 20) + f"R{total % 20}X" for total in (first, second)]
    assert Table(*hands, "uneven", spare="").view.mon == mon

    rates = said(r"So `(\S+)` gives ([\d.]*\d), and `(\S+)` gives ([\d.]*\d)")
    for roll, value in (rates[:2], rates[2:]):
        assert float(one_hit("R6Y", "P8Y *", rolls=[roll]).hit.rate.value) == float(value)

    piece, lead, answer = said(r"`(\w\w)` to challenge `(\w+)` with `(\w+)`")
    table = one_hit(lead, f"{answer} +", rolls=["2-5+4"])
    assert set(lv.KIT) - table.match.view(1).kit == {piece, "+"}


def test_the_table_of_flaunts(alice, bob):
    lines = re.findall(r"(?m)^\| (`.*) \|$", UNDERCUT)
    assert len(lines) == len(undercut.VARIANTS)
    for line in lines:
        variant, _, _, shown, worth, goal = (cell.strip(" `") for cell in line.split("|"))
        assert f" to {goal}" in " ".join(begin(alice, bob, variant))
        for pick, points in zip(shown.split(", "), worth.split(", ")):
            (result,) = (line for line in play_round(alice, bob, (3, 1)) if "Total:" in line)
            assert f"alice: {pick}, " in result
            assert f"{points} points for alice" in result
        alice.say(".ucleave")


def test_the_partys_example():
    picks = map(int, re.search(r"picks (\d), (\d) and (\d)", UNDERCUT).groups())
    sums = re.findall(r"the (\d) scores [^=]+= (-?\d+)", UNDERCUT)
    assert score_round(list(picks)) == {int(pick): int(score) for pick, score in sums}
