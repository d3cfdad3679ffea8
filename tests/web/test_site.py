import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from gameroom import web
from gameroom.rules import undercut
from gameroom.store.values import Player
from gameroom.web.site import Site
from tests.store.games import ALICE, BOB, CAROL, HARD, NET, NOON, RECORD, finished
from Undercut.pages import PAGES

from .pages import MARKUP, ODD_CHANNEL, ODD_NETWORK, QUOTES, main_of, rows, text


@pytest.fixture
def site(history):
    return Site("undercut", lambda: history.public, PAGES)


def everything(site):
    ids = range(1, 9)
    paths = ["", "rules", *(f"players/{n}" for n in ids)]
    paths += (f"games/{n}{suffix}" for n in ids for suffix in ("", ".json"))
    return {path: site.get(f"/undercut/{path}") for path in paths}


def test_the_shared_pages_know_no_game():
    sources = [path.read_text("utf-8") for path in Path(web.__file__).parent.glob("*.py")]
    assert len(sources) > 1
    assert re.findall("(?i)undercut|leviathan|snake", "".join(sources)) == []


def test_an_empty_leaderboard_says_how_to_get_on_it(site):
    assert "Finish a game" in text(main_of(site.get("/undercut/")))


def test_each_network_has_its_leaderboard(history, site):
    history.add(finished(ALICE, CAROL, winner=1))
    history.add(finished(BOB, HARD))
    history.add(finished(network="oftc", winner=None))
    libera, oftc, latest = main_of(site.get("/undercut/?utm=x/y")).findall("section")
    assert rows(libera) == [
        ["1", "carol unverified", "1662?", "1", "0", "0"],
        ["2", "alice", "1338?", "0", "1", "0"],
    ]
    assert [row[1:3] for row in rows(oftc)] == [["alice", "1500?"], ["Bob", "1500?"]]
    assert rows(latest)[1] == [
        "#2",
        "Bob v Computer (hard)Bob wins · undercut · 2026-01-01",
        "12–2",
    ]
    assert "Only games in public channels count here" in text(libera)


def test_ratings_that_look_equal_share_a_place(history, site):
    history.add(finished(ALICE, BOB))
    history.add(finished(CAROL, MARKUP))
    board = main_of(site.get("/undercut/")).find("section")
    assert [row[0] for row in rows(board)] == ["1", "1", "3", "3"]


def test_an_unrated_game_is_marked_wherever_it_is_shown(history, site):
    history.add(finished())
    history.add(finished(rated=False))
    paths = "", "players/1", "games/1", "games/2"
    pages = {path: text(main_of(site.get(f"/undercut/{path}"))) for path in paths}
    assert [page.count("unrated") for page in pages.values()] == [1, 1, 0, 1]


def test_a_public_game_with_no_channel_names_its_network(history, site, path):
    history.add(finished(ALICE, HARD, channel=None))
    assert site.get("/undercut/games/1").status == 404
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET public = 1")
    lede = main_of(site.get("/undercut/games/1")).find("p")
    assert text(lede) == f"Game 1 · undercut · {NET} · 2026-01-01 12:00 UTC"
    for listing in ("", "players/1"):
        assert "alice v Computer" in text(main_of(site.get(f"/undercut/{listing}")))


def test_a_players_page_plots_the_rating(history, site):
    for game in (finished(), finished(winner=1), finished(ALICE, HARD)):
        history.add(game)
    curve, computer, latest = main_of(site.get("/undercut/players/1")).findall("section")
    heights = [float(p.split(",")[1]) for p in curve.find(".//polyline").get("points").split()]
    assert heights[1] < heights[0] < heights[2]
    assert rows(computer) == [["hard", "1", "0", "0"]]
    assert [row[0] for row in rows(latest)] == ["#3", "#2", "#1"]


@pytest.mark.parametrize(
    ("winner", "reason", "heading"),
    [
        (1, "played", "Bob wins"),
        (None, "played", "A tie"),
        (None, "stopped", "No result: the game was stopped"),
        (None, "timeout", "No result: time ran out"),
        (0, "timeout", "alice wins: Bob ran out of time"),
        (1, "resigned", "Bob wins: alice resigned"),
        (1, "left", "Bob wins: alice left"),
    ],
)
def test_a_games_page_and_the_lists_say_how_it_ended(history, site, winner, reason, heading):
    history.add(finished(winner=winner, reason=reason, record={**RECORD, "variant": "flaunt1"}))
    assert text(main_of(site.get("/undercut/games/1")).find("h1")) == heading
    for path in ("", "players/1"):
        (row,) = rows(main_of(site.get(f"/undercut/{path}")).findall("section")[-1])
        assert row[1] == f"alice v Bob{heading} · flaunt1 · 2026-01-01"


def test_a_void_game_is_marked_wherever_it_is_shown(history, site):
    def marked():
        return [path for path, page in everything(site).items() if b">void<" in page.body]

    history.add(finished())
    history.add(finished(ALICE, CAROL))
    assert marked() == []
    history.void(1)
    assert marked() == ["", "players/1", "players/2", "games/1"]
    assert "counts for nothing" in text(main_of(site.get("/undercut/games/1")))


def test_a_games_page_names_the_op_who_stopped_it(history, site):
    history.add(finished(winner=None, reason="stopped", stopped_by=MARKUP))
    page = text(main_of(site.get("/undercut/games/1")))
    assert f"It was stopped by {MARKUP.name}." in page


def test_an_unreadable_record_spoils_only_its_drawing_and_its_download(history, site, path):
    history.add(finished())
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE records SET record = '{'")
    assert "cannot be drawn" in text(main_of(site.get("/undercut/games/1")))
    assert site.get("/undercut/games/1.json").status == 404


def test_the_download_is_a_record_that_replays(history, site):
    history.add(finished())
    response = site.get("/undercut/games/1.json")
    record = json.loads(response.body)
    assert record == {**RECORD, "players": ["alice", "Bob"], "ended_at": NOON}
    assert undercut.from_record(record).scores == (12, 2)
    assert response.headers["Content-Disposition"] == 'attachment; filename="undercut-1.json"'


def test_hidden_games_change_no_byte_of_any_page(history, site):
    history.add(finished())
    before = everything(site)
    history.add(finished(Player("incognito", ALICE.key), BOB, 1, channel="#secret", public=False))
    history.add(finished(CAROL, BOB, channel="#secret", public=False))
    history.add(finished(ALICE, HARD, channel=None, public=False))
    history.add(finished(network="hiddennet", public=False))
    history.add(finished(ALICE, CAROL, channel="#later"))
    assert everything(site) != before
    history.set_secret(NET, "#later", True)
    assert everything(site) == before


def test_a_forgotten_name_is_on_no_page(history, site):
    history.add(finished())
    history.forget(NET, [ALICE.key])
    pages = everything(site)
    assert not [path for path, response in pages.items() if b"alice" in response.body]
    assert pages["players/1"].status == 404
    assert text(main_of(pages["games/1"]).find("h1")) == "A forgotten player wins"


def test_names_stay_text(history, site):
    history.add(finished(MARKUP, QUOTES, channel=ODD_CHANNEL + "\x02", network=ODD_NETWORK))
    for path in ("", "players/1", "games/1"):
        response = site.get(f"/undercut/{path}")
        assert all(
            name in text(main_of(response)) for name in (MARKUP.name, QUOTES.name, ODD_NETWORK)
        )
        assert not re.search(b"<img|<i>", response.body)
    assert ODD_CHANNEL + "\ufffd" in text(main_of(response))


@pytest.mark.parametrize(
    "route",
    ["x", "/", "rules//", "games", "games/2", "games/0", "games/01", "games/-1", "games/１",
     "games/", "games/1.html", "players/3", "players/1.json",
     "tournaments/1.json", "../conf/bot.conf", "%00",
     pytest.param("games/" + "9" * 5000, id="long")],
)  # fmt: skip
def test_an_unknown_path_is_a_404(history, site, route):
    history.add(finished())
    assert site.get(f"/undercut/{route}").status == 404


@pytest.mark.parametrize("route", ["rules", "games/1", "games/1.json", "players/2"])
def test_a_trailing_slash_leads_to_the_page(site, route):
    response = site.get(f"/undercut/{route}/?from=chat")
    address = f"https://example.org/bot/undercut/{route}"
    assert (response.status, urljoin(f"{address}/", response.headers["Location"])) == (301, address)


def test_every_link_works_behind_a_proxy_that_adds_a_prefix(history, site):
    history.add(finished())
    proxy = "https://example.org/bot"
    seen, waiting = set(), {"/undercut", "/undercut/no/such/page"}
    while waiting:
        seen.add(path := waiting.pop())
        response = site.get(path)
        assert (response.status == 404) == path.endswith("page")
        links = re.findall(r'<a [^>]*href="([^"]*)"', response.body.decode())
        for link in [response.headers["Location"]] if response.status == 301 else links:
            waiting |= {urljoin(proxy + path, link).removeprefix(proxy)} - seen
    assert len(seen) == 8


def test_a_record_that_does_not_replay_spoils_only_its_drawing(history, site):
    history.add(finished(record={"moves": [[9, 9]]}))
    page = text(main_of(site.get("/undercut/games/1")))
    assert "alice wins" in page
    assert "cannot be drawn" in page


def test_a_store_that_fails_is_a_503(store, site):
    store.close()
    assert site.get("/undercut/").status == 503
