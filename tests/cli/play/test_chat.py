import pytest

from gameroom.cli.play.chat import describe, is_move
from gameroom.cli.play.terminal import ansi
from gameroom.cli.play.wire import Message, plain


@pytest.mark.parametrize(
    "text", ["3", "3.", "6", "33", "３", "r6y", "a trap", "P8Y * mon 4", "R6Y trap knid"]
)
def test_a_move_even_a_wrong_one_is_kept_out_of_the_channel(text):
    assert is_move(text)


@pytest.mark.parametrize(
    "text", ["hello", "yay", "2025", "3 more games?", ".ucstart 5", "...", "a good game"]
)
def test_talk_is_not_taken_for_a_move(text):
    assert not is_move(text)


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (":bob!b@h PRIVMSG #games :hi :)", "<bob> hi :)"),
        ("@time=1 :bob!b@h NOTICE Alice psst", "(private) <bob> psst"),
        (":bob!b@h PRIVMSG #games :\x01ACTION waves\x01", "* bob waves"),
        (":bob!b@h NICK rob", "-- bob is now rob."),
        (":bob!b@h QUIT", "-- bob has left."),
        (":server 401 alice eve :No such nick", "-- eve: No such nick"),
        (":bob!b@h PRIVMSG alice :\x01VERSION\x01", ""),
        (":server 366 alice #games :End of NAMES list", ""),
        ("", ""),
    ],
)
def test_what_is_shown(raw, shown):
    assert plain(describe(Message.parse(raw), "alice") or "") == shown


def test_colours_are_translated_and_end_with_the_line():
    assert ansi("\x02a\x0304,013\x02b\x03c") == (
        "\x1b[0;1;39ma\x1b[0;1;91m3\x1b[0;91mb\x1b[0;39mc\x1b[0m"
    )


@pytest.mark.parametrize("render", [ansi, plain])
def test_another_user_cannot_steer_the_terminal(render):
    assert render("a\x1b[2J\x9b1m\x07\rb") == "a[2J1mb"
