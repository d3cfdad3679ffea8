"""docs/leviathan.md and `lvrules` say what the game does."""

import re

import pytest

from gameroom.cpu.leviathan.looking_back import judge, review
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.pieces import NUMBERS
from gameroom.rules.leviathan.settings import COPIES_OF_A_KIND
from Leviathan.messages import terms
from Leviathan.teaching import examples, rulebook
from tests.rules.leviathan.scripts import Table

from .annotated import HITS, NAMES, TEXT, annotated_game
from .reading import prompt, scene


def unwrapped(text):
    return " ".join(text.split())


def test_the_annotated_game_and_the_sample_prompt():
    steps = list(annotated_game())
    for (
        hit,
        (before, _, _),
        (led, _, _),
    ) in zip(HITS, steps[::2], steps[1::2]):
        assert [NAMES[match.awaited[0]] for match in (before, led)] == [hit.leader, hit.answerer]
    assert [after.scores for _, after, _ in steps[1::2]] == [hit.scores for hit in HITS]
    assert steps[-1][1].outcome.winner == 1
    sample = unwrapped(" ".join(re.findall(r"(?m)^> (.+)", TEXT)))
    assert sample in [prompt(before) for before, _, _ in steps]


def test_the_annotations_agree_with_the_review():
    steps = list(annotated_game())
    mistakes = [each for seat in (0, 1) for each in review(steps[-1][1], seat, "hard").mistakes]
    better = {len(each.view.hits) + 1: str(each.better.move) for each in mistakes}
    preferred = {
        n: re.findall(r"`lvreview` prefers `(.+?)`", hit.note) for n, hit in enumerate(HITS, 1)
    }
    assert {n: found[0] for n, found in preferred.items() if found} == better
    (slip,) = (n for n, hit in enumerate(HITS) if "smaller slip" in hit.note)
    found = judge(
        steps[2 * slip + 1][0].view(1), lv.parse_move(HITS[slip].answer), "hard", lambda: True
    )
    assert 0 < found.points < min(each.points for each in mistakes)


def test_the_table_of_the_kinds():
    for kind, name in lv.KIND_NAMES.items():
        prey = ", ".join(lv.KIND_NAMES[other] for other in lv.BEATS[kind])
        hunters = ", ".join(lv.KIND_NAMES[other] for other in lv.KINDS if kind in lv.BEATS[other])
        assert f"| **{kind}**{name[1:]} | {prey} | {hunters} |" in TEXT
    assert ", ".join(lv.KIND_NAMES[kind] for kind in lv.RING) in unwrapped(TEXT)


def test_every_sample_move_can_be_read():
    samples = re.findall(r"(?i)`((?:[APR]\d[XY]|ray 6 y|RY6)[^`!]*)`", TEXT)
    assert len({lv.parse_move(sample) for sample in samples}) > 15


def look_up(topic):
    options = {"variant": "even", "extra_limit": 3, "zero_limit": 2, "knockout_limit": "auto"}
    options["move_timeout"] = 180
    return rulebook.look_up(scene(), topic, options.get)


def named(topic):
    return look_up(topic)[-1].rpartition(": ")[2].rstrip(".").split(", ")


def whole_rulebook():
    core = look_up(None)
    return " ".join([*core, *(line for topic in named("topics") for line in look_up(topic))])


def test_five_topics_are_offered_first_and_the_rest_on_request():
    assert named(None) == ["moves", "points", "run", "challenge", "game"]
    assert ".lvrules topics" in look_up(None)[-1]
    assert len(named("topics")) == 28
    assert set(named(None)) < set(named("all"))


@pytest.mark.parametrize("topic", ["kit", "superiority", "superiority pieces", "yy"])
def test_the_superiority_piece_has_one_name(topic):
    assert "a superiority piece (XX, XY, YX or YY)" in look_up(topic)[0]
    assert not re.search("pairing|pair of sides", whole_rulebook() + TEXT)


@pytest.mark.parametrize(
    ("topic", "point"),
    [
        ("run", "alice +3 for a run of 3. bob +4 for a run of 4."),
        ("alike", "bob +4 for 4 alike (same side)."),
        ("pattern", "+4 for a pattern (two kinds in turn)."),
        ("streak", "alice +5 for a streak (3 hits in a row)."),
        ("challenge", "bob takes the hit (P8Y now counts 56, against 6)."),
        ("opposite", "bob takes the hit (Ray beats Piranha, but Opposite reverses that)."),
        ("trap", "The kind trap R6Y catches it. alice +3 for the trap."),
        ("devastating", "bob +3 (stolen) for a run of 3."),
        ("motion", "takes back that earlier hit."),
    ],
)
def test_the_example_of_a_topic_shows_its_point(topic, point):
    _, example = look_up(topic)
    assert examples.MOVES[topic] in re.sub("alice |bob ", "", example)
    assert re.search(r"(\w+) [^,]+\. At the last move: \1 ", example)
    assert point in example


def test_the_engine_plays_every_move_that_lvrules_quotes():
    pieces = r"[*]|zero|opposite|hide|motion|rest|trap \w+|mon \d+"
    moves = set(re.findall(rf"\b[AEPRS]\d+[XY] (?:{pieces})", whole_rulebook()))
    assert len(moves) > 10
    for move in moves:
        # The seat with the mon has lost a hit, and is to answer.
        table = Table(f"A1X {move.split()[0]}", "S1X S2X", "uneven", rolls=["1+1+1"])
        assert table.play(f"A1X, S1X, S2X, {move}").hit.answer.seat == 0


def test_lvrules_gives_the_ring_by_name_and_each_letter_beside_its_name(monkeypatch):
    assert ", ".join(lv.KIND_NAMES[kind] for kind in lv.RING) + "." in look_up("ring")[0]
    assert not re.search(r"\b[AEPRS]\W{0,3}[AEPRS]\W{0,3}[AEPRS]\b", whole_rulebook())
    monkeypatch.setattr(terms, "_", lambda text: {"Shark": "Hai"}.get(text, text))
    assert "Hai (S) beats Angler and Ray" in look_up("kinds")[0]
    assert "Shark" not in whole_rulebook()


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("resign", ".lvleave resigns"),
        ("clock", "over 3 minutes for a move"),
        ("tie", "on equal scores more hits do"),
        ("deal", "A game is one deal"),
        ("deck", "{even} characters of each kind, or {uneven} in".format(**COPIES_OF_A_KIND)),
        ("numbers", f"({min(NUMBERS)} to {max(NUMBERS)})"),
        ("levels", "easy, basic, normal"),
    ],
)
def test_what_a_newcomer_asks_for_is_a_topic(topic, words):
    assert words in look_up(topic)[0]


def test_the_head_start_is_marked_as_ours():
    assert "our addition" in look_up("head start")[0]
    assert "**head start**†" in TEXT
