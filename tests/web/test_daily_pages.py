"""The page of a daily deal, and the board's link to it."""

import time

import pytest

from gameroom.text import unformatted
from gameroom.web.site import Site
from Leviathan.pages import PAGES
from tests.bot.commands.test_daily import DAY, play
from tests.stage.play import only

from .pages import main_of, text


@pytest.fixture
def room(stage):
    stage.jump(DAY - time.time() % DAY + 3600)
    return stage.room("Leviathan")


def board(user):
    return unformatted(only(user.say(".lvdaily board")))


def test_the_pages_name_the_day_of_the_deal(stage, room, alice):
    day = time.strftime("%Y-%m-%d", time.gmtime(time.time()))
    play(stage, alice)
    stage.wait(DAY)
    site = Site("leviathan", lambda: room.storage.history.public, PAGES)
    for path in ("", "games/1"):
        assert f"Daily deal of {day}" in text(main_of(site.get(f"/leviathan/{path}")))


def test_the_board_links_to_the_first_public_game_of_the_best(stage, net, room, alice, bob, carol):
    net.mode("+s")
    play(stage, alice)
    net.mode("-s")
    play(stage, bob)
    play(stage, carol)
    stage.wait(DAY)
    assert "Best yesterday: alice" in board(bob)
    assert "The game of" not in board(bob)
    room.plugin.page_url = lambda path: f"https://example.org/{path}"
    assert board(bob).endswith(". The game of bob: https://example.org/games/2")
