import re
import socket
from dataclasses import replace
from urllib.parse import urljoin

import pytest

from gameroom.bot.limnoria import web
from gameroom.cli.play.process import LOOPBACK
from Leviathan.pages import PAGES as LEVIATHAN
from Undercut.pages import PAGES as UNDERCUT

from .pages import fetch


@pytest.fixture
def pages(serve, history):
    pages = serve("Undercut", history, UNDERCUT)
    pages.start()
    return pages


@pytest.mark.parametrize("base", ["https://example.org/bot", "https://example.org/bot/"])
def test_page_url(stage, monkeypatch, base):
    plugin = stage.plugin()
    monkeypatch.setattr(plugin.options, "get", {"web": True, "web_url": base}.get)
    assert plugin.page_url("games/7") == "https://example.org/bot/undercut/games/7"


def test_two_games_come_and_go_independently_and_free_the_port(serve, history, pages):
    other = serve("leviathan", history, LEVIATHAN)

    def statuses():
        return [fetch(f"{serve.url}/{name}/").status for name in ("undercut", "leviathan")]

    for _ in range(2):
        for each in (pages, other, other):
            each.start()
        assert statuses() == [200, 200]
        assert b'href="/leviathan/">Leviathan' in fetch(f"{serve.url}/").body
        # Limnoria's callback for this path keeps a reference to the server for ever.
        fetch(f"{serve.url}/.well-known/none")
        pages.stop()
        pages.stop()
        assert statuses() == [404, 200]
        other.stop()
        with pytest.raises(ConnectionRefusedError):
            statuses()


def test_head_is_get_without_the_body(serve, pages):
    page = fetch(f"{serve.url}/undercut/rules")
    with (
        socket.create_connection((LOOPBACK, serve.port)) as visitor,
        visitor.makefile("rb") as reply,
    ):
        visitor.sendall(b"HEAD /undercut/rules HTTP/1.0\r\n\r\n")
        head, _, body = reply.read().partition(b"\r\n\r\n")
    assert body == b""
    assert b"Content-Length: %d\r\n" % len(page.body) in head
    assert b"Content-Security-Policy: default-src 'none'; style-src 'sha256-" in head


def test_post_is_not_allowed(serve, pages):
    response = fetch(f"{serve.url}/undercut/", "POST", "a=b")
    assert (response.status, response.headers["Allow"]) == (405, "GET, HEAD")


def test_the_sites_link_to_each_other_while_both_are_served(serve, history, pages):
    def neighbours(path):
        links = re.findall(r'<a href="([^"]*)" class="other">(\w+)', fetch(path).body.decode())
        return [(urljoin(path, link), title) for link, title in links]

    other = serve("Leviathan", history, LEVIATHAN)
    assert neighbours(f"{serve.url}/undercut/") == []
    other.start()
    assert neighbours(f"{serve.url}/undercut/games/9") == [(f"{serve.url}/leviathan/", "Leviathan")]
    assert neighbours(f"{serve.url}/leviathan/rules") == [(f"{serve.url}/undercut/", "Undercut")]
    pages.stop()
    assert neighbours(f"{serve.url}/leviathan/") == []


def test_a_fault_in_a_page_is_logged_and_not_shown(serve, history, monkeypatch):
    logged = []
    monkeypatch.setattr(web.log, "exception", lambda *arguments: logged.append(arguments))
    serve("undercut", history, replace(UNDERCUT, rules=lambda: 1 / 0)).start()
    response = fetch(f"{serve.url}/undercut/rules")
    assert (response.status, len(logged)) == (500, 1)
    assert b"division" not in response.body
