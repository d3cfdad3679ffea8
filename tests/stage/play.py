"""Short ways to get a game going."""

from contextlib import contextmanager
from unittest import mock

from gameroom.store.database import Database
from gameroom.store.errors import LOCKED, StoreError
from gameroom.text import unformatted


def begin(host, guest, words="", game="uc", channel="#games"):
    host.say(f".{game}start {words} {guest.nick}", channel)
    said = guest.say(f".{game}join", channel)
    assert " against " in said[0], said
    return said


def play_round(first, second, picks=(3, 4)):
    return first.whisper(str(picks[0])) + second.whisper(str(picks[1]))


def only(lines):
    assert len(lines) == 1, lines
    return lines[0]


def error(lines):
    assert "Error: " in only(lines), lines
    return lines[0]


def to(target, lines):
    return [line for line in lines if line.to == target]


@contextmanager
def locked_database(stage):
    """Every write fails at once. The errors that this logs are expected."""
    with mock.patch.object(Database, "_check_file", side_effect=StoreError(LOCKED)):
        yield
    stage.errors[:] = [line for line in stage.errors if "Cannot write" not in line]


def text(lines):
    return unformatted(" | ".join(lines))


def win(winner, loser, channel="#games"):
    begin(winner, loser, "5", channel=channel)
    play_round(winner, loser)


def closed_channel(net, *users, mode="+s"):
    net.bot_joins("#secret")
    net.mode(mode, "#secret")
    for user in users:
        user.join("#secret")


def files_hold(stage, name):
    return any(name.encode() in path.read_bytes() for path in (stage.data / "gameroom").iterdir())
