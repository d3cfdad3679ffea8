import pytest

from gameroom.rules import leviathan as lv
from gameroom.rules.errors import GameError, IllegalMove, UnreadableMove

from .scripts import Table, is_secret


@pytest.fixture(scope="module")
def view():
    """An answer, with 51 mon and a lost hit."""
    table = Table("R6Y P8Y P9X A3X A3X S1X", "E4X E5X", "uneven", spare="")
    return table.play("S1X, E4X, E5X").view


@pytest.mark.parametrize(
    ("meant", "forms"),
    [
        (
            "R6Y",
            ["r6y", "RY6", "r 6 y", "ray 6 y", "Ray Y 6", "R6", "r", "ry", " R06Y. ", "Ｒ６Ｙ"],
        ),
        ("R6Y", ["R6Y mon 0"]),
        ("A3X", ["a", "angler", "a3 x", "a x 3"]),
        ("P8Y *", ["p8y*", "P8Y x", "p8yx", "P8Y ×", "py8 X", "p8*"]),
        ("P9X *", ["p9xx", "P9X x"]),
        ("P8Y /", ["p8y ÷", "P8Y/"]),
        ("R6Y zero", ["R6Y 00", "r6y00", "r 00", "zero r6y"]),
        ("R6Y opposite", ["r6 joker"]),
        ("R6Y rest", ["r rest", "rest r"]),
        ("R6Y trap kind open", ["r6y open trap kind", "R6Y, TRAP KIND, OPEN"]),
        ("R6Y trap run", ["r6y devastating trap run"]),
        ("P8Y * mon 40", ["p8y*mon40", "p8y mon 40 *", "p8y x mon 40"]),
    ],
)
def test_what_people_type(view, meant, forms):
    for text in forms:
        move = lv.read_move(text, view)
        assert str(move) == meant
        assert lv.looks_like_move(text)
        assert lv.mentions_secret(text) == is_secret(move)


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("", UnreadableMove, "such as A3X"),
        ("R6Y P8Y", UnreadableMove, "one character"),
        ("R6Y 7", UnreadableMove, "not a move"),
        ("R6Y " + "9" * 5000, UnreadableMove, "not a move"),
        ("R21Y", UnreadableMove, "1 to 20"),
        ("R6Y trap", UnreadableMove, "kind, number or side"),
        ("R6Y trap kind side", UnreadableMove, "one thing"),
        ("R6Y hide open", UnreadableMove, "A trap"),
        ("R6Y * hide", UnreadableMove, "one sign or one extra"),
        ("R6Y mon", UnreadableMove, "how much"),
        ("R6Y mon -4", UnreadableMove, "how much"),
        ("R6Y mon 52", IllegalMove, "only 51 mon"),
        ("p", IllegalMove, "P8Y P9X"),
        ("R7Y", IllegalMove, "A3X A3X P8Y P9X R6Y"),
        ("R6Y motion", IllegalMove, "side X"),
        ("A3X rest", IllegalMove, "side Y"),
    ],
)
def test_a_refusal_says_what_would_work(view, text, error, says):
    with pytest.raises(error, match=says):
        lv.read_move(text, view)


@pytest.mark.parametrize("text", ["hunter2", "R6Y hunter2", "R777Y", "R6Y mon 777", "S17X"])
def test_a_refusal_never_quotes_the_text(view, text):
    with pytest.raises(GameError) as refusal:
        lv.read_move(text, view)
    assert not any(part in str(refusal.value) for part in ("hunter", "777", "17"))


def test_only_the_seat_to_move_can_read_a_move():
    match = Table("R6Y", "P8Y").match
    for seat in (1, None):
        with pytest.raises(IllegalMove, match="not your turn"):
            lv.read_move("P8Y", match.view(seat))


@pytest.mark.parametrize(
    "text", ["R99 HIDE it", "r6y trap", "zero?", "q 00", "r6y kind", "r6y hid"]
)
def test_an_unreadable_text_can_still_name_a_secret(text):
    assert lv.mentions_secret(text)


@pytest.mark.parametrize("text", ["R6Y mon 100", "R6Y mon 200", "R6Y rest", "R6Y joker"])
def test_a_public_move_names_no_secret(text):
    assert not lv.mentions_secret(text)


@pytest.mark.parametrize(
    "text", ["", "3", "help", "ping", "rest", "a nice day", "identify me s3cret", "seen ray", "yes"]
)
def test_talk_and_commands_do_not_look_like_moves(text):
    assert not lv.looks_like_move(text)


@pytest.mark.parametrize(
    "text",
    ["yay", "Yay!", "ya", "yey", "ayyy", "xp", "money", "traps", "hides", "zeros", "runs", "10s"],
)
def test_a_word_that_is_spelt_with_kinds_and_sides_is_still_talk(text):
    assert not lv.looks_like_move(text)


@pytest.mark.parametrize(
    "text", ["R6Y hdie", "r21", "6ry", "6r hide", "hider6", "ryhide", "trap ray", "r6 mon", "r00"]
)
def test_a_mistyped_move_still_looks_like_one(text):
    assert lv.looks_like_move(text)
