"""From lines on IRC to the pages, with the bot in this process."""

import pytest

from .pages import fetch, main_of, text


@pytest.fixture
def get(serve, stage):
    for game in ("Undercut", "Leviathan"):
        stage.set(f"plugins.{game}.web", True)
    return lambda path: fetch(serve.url + path)


def test_a_database_damaged_at_start_up_is_a_503_until_it_is_mended(stage, alice, get):
    stage.unload("Undercut")
    path = stage.data / "gameroom" / "undercut.sqlite3"
    whole = path.read_bytes()
    path.write_bytes(b"not a database" * 999)
    stage.load("Undercut")
    assert "damaged" in stage.errors.pop()
    response = get("/undercut/")
    assert response.status == 503
    assert "The game database is damaged" in text(main_of(response))
    assert get("/undercut/rules").status == 200
    path.write_bytes(whole)
    alice.say(".uctop")
    assert get("/undercut/").status == 200
