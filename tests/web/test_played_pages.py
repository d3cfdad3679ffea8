"""From lines on IRC to the pages, with the bot in this process."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urljoin

import pytest

from gameroom.cli.play.process import LOOPBACK
from gameroom.rules import leviathan
from tests.stage.play import begin, play_round

from .pages import fetch, main_of, rows, text, with_class


@pytest.fixture
def get(serve, stage):
    for game in ("Undercut", "Leviathan"):
        stage.set(f"plugins.{game}.web", True)
    yield lambda path: fetch(serve.url + path)
    # The stage may outlive `serve`.
    for game in ("Undercut", "Leviathan"):
        stage.set(f"plugins.{game}.web", False)


def play_undercut(winner, loser):
    begin(winner, loser, "5")
    return play_round(winner, loser)


def play_leviathan(net, players, most=999):
    """Whoever is asked sends the first character of the hand."""
    for _ in range(most):
        asked = [line for line in net.said if re.search("Your (lead|answer)", line)][-1]
        character = re.search(r"Your hand: .*?([AEPRS]\d+[XY])", asked)[1]
        (player,) = (player for player in players if player.nick == asked.to)
        if any("The game is over" in line for line in player.whisper(character)):
            return


def heading(response):
    return text(main_of(response).find("h1"))


def boards(response):
    *sections, _latest = main_of(response).findall("section")
    return {text(board.find("h2")): [row[1] for row in rows(board)] for board in sections}


def test_a_game_lost_on_time(stage, alice, bob, get):
    begin(alice, bob, "flaunt1")
    play_round(alice, bob)
    bob.whisper("2")
    stage.wait(3600)
    assert heading(get("/undercut/games/1")) == "bob wins: alice ran out of time"
    _, about, score = rows(main_of(get("/undercut/")))[-1]
    assert about.startswith("alice v bobbob wins: alice ran out of time · flaunt1 · ")
    assert score == "7–0"


def test_a_game_lost_by_leaving_with_a_lead_on_the_table(stage, net, alice, bob, get):
    stage.set("plugins.Leviathan.move_timeout", 0)
    begin(alice, bob, game="lv")
    play_leviathan(net, (alice, bob), most=3)
    bob.quit()
    stage.wait(3600)
    page = get("/leviathan/games/1")
    assert heading(page) == "alice wins: bob left"
    assert [row[0] for row in rows(main_of(page))] == ["1", "–"]


def test_a_whole_game_of_continued(net, alice, bob, get):
    begin(alice, bob, "continued", game="lv")
    play_leviathan(net, (alice, bob))
    page = main_of(get("/leviathan/games/1"))
    match = leviathan.from_record(json.loads(get("/leviathan/games/1.json").body))
    assert "continued" in text(with_class(page, "lede")[0])
    assert len(rows(page)) == 27
    assert text(page).count("takes back all 13 characters") == 2
    assert tuple(int(figure.text) for figure in with_class(page, "figure")) == match.scores
    assert rows(page)[-1][2] == "{}–{}".format(*match.scores)


def test_a_private_channel_is_on_no_page(net, alice, bob, get):
    empty = get("/undercut/").body
    net.mode("+p")
    play_undercut(alice, bob)
    net.mode("-p")
    assert get("/undercut/").body == empty
    hidden = ("games/1", "games/1.json", "players/1", "players/2")
    assert {get(f"/undercut/{path}").status for path in hidden} == {404}
    play_undercut(bob, alice)
    assert heading(get("/undercut/games/2")) == "bob wins"


def test_public_games_come_back_when_the_channel_is_no_longer_secret(net, alice, bob, get):
    play_undercut(alice, bob)
    net.mode("+s")
    assert get("/undercut/games/1").status == 404
    net.mode("-s")
    assert heading(get("/undercut/games/1")) == "alice wins"


def test_two_networks_and_players_with_accounts(stage, alice, bob, get):
    play_undercut(alice, bob)
    other = stage.network("other", accounts=True)
    play_undercut(other.user("bob", account="bob"), other.user("alice"))
    assert boards(get("/undercut/")) == {
        "other": ["bob", "alice unverified"],
        "test": ["alice unverified", "bob unverified"],
    }
    assert "#games on other" in text(main_of(get("/undercut/games/2")))
    assert heading(get("/undercut/players/3")) == "bob"


@pytest.fixture
def proxy(get):
    """The address under which a reverse proxy offers the bot's server."""

    class Forwarder(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("/irc/bot/"):
                return self.send_error(404)
            response = get(self.path.removeprefix("/irc/bot"))
            self.send_response_only(response.status)
            for header in response.headers.items():
                self.send_header(*header)
            self.end_headers()
            return self.wfile.write(response.body)

    with HTTPServer((LOOPBACK, 0), Forwarder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://{LOOPBACK}:{server.server_port}/irc/bot"
        server.shutdown()


def test_every_link_works_behind_a_proxy_that_adds_a_prefix(stage, alice, bob, proxy):
    stage.set("plugins.Undercut.web_url", proxy)
    link = re.search(r"http://\S+", " ".join(play_undercut(alice, bob)))[0]
    seen, waiting = set(), {f"{link}/", f"{proxy}/undercut"}
    while waiting:
        seen.add(url := waiting.pop())
        response = fetch(url)
        assert response.status in (200, 301), url
        links = re.findall(r'<a [^>]*href="([^"]*)"', response.body.decode())
        waiting |= {urljoin(url, to) for to in links or [response.headers.get("Location")]} - seen
    assert {url.removeprefix(proxy) for url in seen} == {
        *(f"/undercut{path}" for path in ("", "/", "/rules", "/players/1", "/players/2")),
        *(f"/undercut/games/1{end}" for end in ("", "/", ".json")),
        *("/leviathan/", "/leviathan/rules"),
    }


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
