import re
from collections import Counter

import pytest

from gameroom.rules import leviathan as lv
from Leviathan.pages import PAGES
from Leviathan.pages.snake import Bead
from tests.rules.leviathan.scripts import Scripted, random_game

from .pages import LEVIATHAN_GAMES, MARKUP, QUOTES, parse, plotted, rows, text, with_class

NAMES = "alice", "bob"


def draw(record, names=NAMES):
    return parse(PAGES.draw(record, names))


def scripted(first, second, moves, variant="even", rolls=(), **options):
    """The record of a lawful deal: the two hands are filled up from the rest of the deck."""
    settings = lv.Settings.for_variant(variant, **options)
    sizes, copies = ((10, 10), 4) if settings.deal == "even" else ((13, 27), 8)
    hands = [first.split(), second.split()]
    deck = Counter(lv.KINDS * copies) - Counter(name[0] for name in hands[0] + hands[1])
    for kind in deck.elements():
        hands[len(hands[0]) == sizes[0]].append(f"{kind}20X")
    chance = Scripted([" ".join(hand) for hand in hands], rolls=rolls)
    match = lv.new_match(settings, chance)
    for move in filter(None, moves.split(",")):
        match, _ = match.play(lv.parse_move(move), chance)
    return lv.to_record(match)


def stories(page):
    return [story for _, story, _ in rows(page)]


def seat_of(element):
    return int("seat1" in element.get("class"))


def position(element):
    return complex(*map(float, re.findall(r"[\d.]+", element.get("transform"))))


def points_marked(snakes):
    totals = [0, 0]
    for gain in (gain for snake in snakes for gain in with_class(snake, "gain")):
        if found := re.match(r"\+(\d+)", gain.text):
            totals[seat_of(gain)] += int(found[1])
    return totals


def filled(snake):
    return [
        place for place, bead in enumerate(with_class(snake, "bead")) if with_class(bead, "won")
    ]


def charted(page):
    section = page.findall("section")[-1]
    top = max(int(label.text) for label in section.iter("text") if label.get("x") == "-8")
    return [[round(value) for value in line] for line in plotted(section, top)]


def test_every_move_hit_trap_and_point_of_the_reference_games_is_drawn():
    for record in LEVIATHAN_GAMES[::2]:
        if not record["moves"]:
            continue
        page = draw(record, (MARKUP.name, QUOTES.name))
        (wide,), (narrow,) = with_class(page, "wide"), with_class(page, "narrow")
        assert text(wide) == text(narrow)
        faces = ["00" if "zero" in move else move.split()[0] for move in record["moves"]]
        assert [face.text for face in with_class(wide, "face")] == faces
        marks = [(text(hit), seat_of(hit)) for hit in with_class(wide, "hit")]
        assert marks == [(str(n), seat) for n, seat in enumerate(record["expect"]["hits"], 1)]
        assert filled(wide) == sorted(set(lv.from_record(record).view().victors))
        lurking = sum("trap" in move or "hide" in move for move in record["moves"])
        assert len(with_class(wide, "lurking")) == lurking
        assert points_marked([wide]) == record["expect"]["scores"]
        assert rows(page)[-1][2] == "{}–{}".format(*record["expect"]["scores"])
        told = " ".join(stories(page))
        assert all(move.split()[0] in told for move in record["moves"])
        assert not re.search(r"\[\?\]|secret", told)
        hands = [sorted(map(text, hand.iter("code"))) for hand in with_class(page, "hand")]
        assert hands == [sorted(hand) for hand in record["hands"]]


@pytest.mark.parametrize(
    ("moves", "variant", "phrases"),
    [
        ("R6Y hide, P8Y", "even", ["R6Y (hide)", "alice takes the hit", "Ray beats Piranha"]),
        ("R6Y, P8Y trap run", "even", ["P8Y (trap run)", "Ray beats Piranha"]),
        ("R6Y zero, P8Y", "even", ["R6Y (zero)", "alice takes the hit"]),
        ("R6Y, P8Y *", "even", ["challenges", "* rate", "6-1/2", "left to right", "counts 20"]),
        ("R6Y opposite, P8Y opposite", "even", ["cancel"]),
        ("R6Y opposite, P8Y hide", "even", ["bob takes the hit", "Ray beats Piranha", "Opposite"]),
        ("R6Y mon 250, S9X", "uneven", ["250 mon", "256 against 9", "200"]),
        ("R6Y hide mon 250, S9X", "uneven", ["250 mon", "256 against 9", "200"]),
        ("R6Y hide mon 250, P8Y, S9X", "uneven-knockout", ["bob takes", "Shark beats Ray"]),
    ],
)
def test_a_hit_is_explained_in_full(moves, variant, phrases):
    story = stories(draw(scripted("R6Y", "P8Y S9X", moves, variant, ["6-1/2"])))[-1]
    assert [phrase for phrase in phrases if phrase not in story] == []


def test_a_hit_that_motion_took_back_is_its_new_owners():
    page = draw(scripted("R6Y E3Y", "P8Y S9X", "R6Y, P8Y, E3Y, S9X motion"))
    (snake,) = with_class(page, "wide")
    assert [seat_of(hit) for hit in with_class(snake, "hit")] == [1, 0]
    assert filled(snake) == [2, 3]
    assert [label.text for label in with_class(snake, "label")] == ["lost hit 1", "took hit 1"]
    assert stories(page)[0].endswith("In hit 2, bob takes this hit back with Motion.")


def test_typed_words_are_set_apart_from_prose():
    page = draw(scripted("R6Y", "P8Y", "R6Y trap kind open, P8Y *", rolls=["6-1/2"]))
    (snake,) = with_class(page, "wide")
    assert [words.text for words in with_class(snake, "typed")] == ["trap kind", "open"]
    assert [code.text for code in page.findall(".//td//code")] == ["trap kind open"]
    assert "`" not in text(page)


def test_a_long_label_is_wrapped_to_its_own_place():
    bead = Bead(0, "R6Y", labels=["a perdu le pli 1"])
    assert bead.lines_above == [("label", "a perdu le"), ("label", "pli 1")]


def test_a_knockout_hit_is_not_drawn_between_two_that_never_fought():
    page = draw(scripted("R6Y", "P8Y A3X", "R6Y, P8Y, A3X", "knockout", knockout_limit=3))
    (snake,) = with_class(page, "wide")
    lead, answer, second = map(position, with_class(snake, "bead"))
    between, on_corner = map(position, with_class(snake, "hit"))
    assert between == (lead + answer) / 2
    assert abs(on_corner - second) < 35 < abs(on_corner - answer) / 2
    assert [label.text for label in with_class(snake, "label")] == ["v R6Y"]


@pytest.mark.parametrize(
    ("variant", "options", "expected"),
    [
        ("even", {}, []),
        ("even", {"goal": 50}, ["The goal is 50. It is checked only when a deal ends"]),
        ("knockout", {}, ["no knockout limit"]),
        ("uneven-knockout", {}, ["retires after 2 hits"]),
    ],
)
def test_the_goal_and_the_knockout_limit_are_stated(variant, options, expected):
    page = text(draw(scripted("R6Y", "P8Y", "", variant, **options)))
    terms = (
        r"The goal is \d+. It is checked only when a deal ends|no knockout limit|retires .* hits"
    )
    assert re.findall(terms, page) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, []),
        ({"extra_limit": 1}, ["Each player may use 1 extra in a deal."]),
        ({"zero_limit": 0}, ["Each player may have 0 zero hits in a deal."]),
    ],
)
def test_a_limit_is_stated_if_it_is_not_the_usual_one(options, expected):
    page = text(draw(scripted("R6Y", "P8Y", "", **options)))
    assert re.findall(r"Each player may .*?\.", page) == expected


@pytest.mark.parametrize(
    "moves",
    ["R6X hide, P8X, S9Y trap side, R3Y", "S9Y trap side, A8X, R6X hide, R3Y"],
)
def test_an_answer_that_springs_a_trap_and_turns_up_a_hide_is_the_one_caught(moves):
    story = stories(draw(scripted("R6X S9Y", "P8X A8X R3Y", moves)))[-1]
    assert (
        "with R3Y. The side trap S9Y catches it. The kind of R3Y also turns up the hidden R6X. "
    ) in story
    assert story.count("turns up") == 1


def test_a_matchs_chart_marks_where_each_deal_begins():
    *_, (_, _, match, _) = random_game("even", seed=1, goal=60)
    chart = draw(lv.to_record(match)).findall("section")[-1]
    hits = [len(deal.hits) for deal in match.transcripts]
    expected = [f"{round(100 * sum(hits[:n]) / sum(hits), 2)}%" for n in range(len(hits))]
    assert 1 < len(expected) <= 8
    assert [line.get("x1") for line in chart.iter("line") if "%" in line.get("x1")] == expected
    labels = [(each.text, each.get("x")) for each in chart.iter("text") if "%" in each.get("x")]
    assert labels == [(str(number), x) for number, x in enumerate(expected, 1)]


def test_a_trap_that_scores_before_the_answer_is_in_the_table_and_the_chart():
    page = draw(scripted("R6Y A3X", "P8Y P3X", "R6Y, P3X trap number, A3X"))
    assert [(hit, total) for hit, _, total in rows(page)] == [("1", "0–0"), ("–", "0–9")]
    assert "catches" in stories(page)[1]
    assert charted(page) == [[0, 0, 0], [0, 0, 9]]


def test_a_win_on_hits_is_said_first():
    record = next(
        record
        for record in LEVIATHAN_GAMES
        if (match := lv.from_record(record)).outcome
        and match.outcome.winner is not None
        and match.scores[0] == match.scores[1]
    )
    assert "hits count" in text(draw(record)[0])
    assert with_class(draw(LEVIATHAN_GAMES[0]), "verdict") == []


def test_a_game_that_ended_at_once_shows_the_hands_the_mon_and_the_head_start():
    page = draw(scripted("R6Y", "P8Y", "", "uneven", head_start=2))
    assert [len(list(hand.iter("code"))) for hand in with_class(page, "hand")] == [13, 27]
    mon = 2 * (8 + 26 * 20) - (6 + 12 * 20)
    assert f"alice has {mon} mon. alice gets a head start of 2 points." in text(page)
    assert "No character was laid" in text(page)


def test_the_chart_begins_at_the_head_start():
    page = draw(scripted("R6Y", "P8Y", "R6Y, P8Y", "uneven", head_start=10))
    assert (charted(page), rows(page)[0][2]) == ([[10, 10], [0, 0]], "10–0")


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_a_match_has_a_snake_and_a_head_start_for_each_deal(variant):
    *_, (_, _, match, _) = random_game(variant, seed=1, goal=90)
    deals = lv.to_record(match)["deals"]
    assert len(deals) > 1
    deals = [{**deal, "head_start": 3} for deal in deals[:2]]
    for moves in (deals[1]["moves"], []):
        record = {"goal": 1000, "deals": [deals[0], {**deals[1], "moves": moves}]}
        page, scores = draw(record), list(lv.from_record(record).scores)
        assert re.findall(r"(alice|bob) gets a head start of 3", text(page)) == list(NAMES)
        assert [points + 3 for points in points_marked(with_class(page, "wide"))] == scores
        assert [line[-1] for line in charted(page)] == scores
        assert ("takes back all 13" in text(page)) == (variant == "continued")


def test_each_picture_in_the_rules_is_the_start_of_a_lawful_deal():
    for figure in parse(PAGES.rules()).iter("figure"):
        hands, moves = [[], []], []
        for bead in with_class(figure, "bead"):
            face = with_class(bead, "face")[0].text
            labels = " ".join(map(text, with_class(bead, "typed") + with_class(bead, "label")))
            hands[seat_of(bead)].append(face)
            moves.append(f"{face} {re.sub('challenge|sprung|caught', '', labels)}")
        rolls = re.findall(r"The dice (\S+)", text(figure))
        record = scripted(*map(" ".join, hands), ",".join(moves), rolls=rolls)
        view = lv.from_record(record).view()
        assert (filled(figure), points_marked([figure])) == (list(view.victors), list(view.scores))


def test_the_pictures_show_what_the_text_beside_them_is_about():
    page = parse(PAGES.rules())
    gains = [[gain.text for gain in with_class(each, "gain")] for each in page.iter("figure")]
    assert gains == [[], ["+3 run", "+4 run"], ["+4 pattern"], ["+4 alike"], [], ["+3 trap"]]
    assert len(with_class(page, "symbols")) == 1
    assert re.search(r".{10}zero hit", text(page))[0] == "That is a zero hit"
