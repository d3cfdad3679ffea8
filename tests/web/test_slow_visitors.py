"""Over real sockets. No test times anything: whatever would wait is made to wait for ever."""

import select
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from supybot import conf, httpserver

from gameroom.bot.limnoria import httpd
from gameroom.cli.play.process import LOOPBACK
from Undercut.pages import PAGES

from .pages import fetch

PATIENCE = 30
UNFINISHED = [
    b"GET /undercut/",
    b"GET /undercut/ HTTP/1.0\r\nX-Padding: ",
    b"POST /other/ HTTP/1.0\r\nContent-Length: 9999\r\n\r\n",
]


class OtherPlugin(httpserver.SupyHTTPServerCallback):
    body = b"hello"

    def __init__(self):
        super().__init__()
        self.threads = []

    def doGetOrHead(self, handler, path, write_content):
        self.threads.append(threading.current_thread().name)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.body)


@pytest.fixture
def pages(serve, history, monkeypatch):
    monkeypatch.setattr(httpd, "DEADLINE_SECONDS", 3600)
    pages = serve("undercut", history, PAGES)
    pages.start()
    return pages


@pytest.fixture
def other(serve):
    httpserver.hook("other", other := OtherPlugin())
    servers = list(httpserver.http_servers)
    yield other
    httpserver.unhook("other")
    if not httpserver.http_servers:
        servers[0].server_close()


@pytest.fixture
def visit(serve):
    with ExitStack() as stack:

        def visit(sent):
            visitor = socket.create_connection((LOOPBACK, serve.port), PATIENCE)
            stack.enter_context(visitor).sendall(sent)
            return visitor

        yield visit


def finishes(action):
    thread = threading.Thread(target=action, daemon=True)
    thread.start()
    thread.join(PATIENCE)
    return not thread.is_alive()


@pytest.mark.parametrize("start", UNFINISHED)
def test_a_request_that_drips_is_cut_off_and_not_acted_on(pages, other, visit, monkeypatch, start):
    monkeypatch.setattr(httpd, "DEADLINE_SECONDS", 0.3)
    visitor = visit(start)
    # The end comes as a reset if a byte of ours was unread, and otherwise as an empty answer.
    with suppress(ConnectionError):
        for _ in range(PATIENCE * 50):
            visitor.sendall(b"x")
            if select.select([visitor], [], [], 0.02)[0]:
                assert visitor.recv(1) == b""
                break
        else:
            pytest.fail("The visitor was never cut off.")
    assert other.threads == []


def test_slow_visitors_hold_up_nobody(serve, pages, other, visit):
    for start in (b"", *UNFINISHED):
        visit(start)
    other.body = bytes(20_000_000)
    assert visit(b"GET /other/ HTTP/1.0\r\n\r\n").recv(4) == b"HTTP"
    assert fetch(f"{serve.url}/undercut/").status == 200


def test_more_visitors_than_places_wait_their_turn(serve, pages, other, visit, monkeypatch):
    monkeypatch.setattr(httpd, "_vacancies", threading.Semaphore(1))
    monkeypatch.setattr(httpd, "DEADLINE_SECONDS", 0.3)
    other.body = bytes(20_000_000)
    silent = visit(b"")
    visit(b"GET /other/ HTTP/1.0\r\n\r\n")
    assert fetch(f"{serve.url}/undercut/").status == 200
    assert select.select([silent], [], [], 0)[0]


def test_a_reload_waits_for_no_visitor_and_keeps_the_port(serve, pages, visit):
    for _ in range(3):
        visit(UNFINISHED[0])
        assert fetch(f"{serve.url}/undercut/").status == 200
        assert finishes(pages.stop)
        with pytest.raises(ConnectionRefusedError):
            visit(b"")
        pages.start()


def test_unloading_does_not_wait_for_a_server_that_was_stuck_before(serve, history, visit):
    pages = serve("undercut", history, PAGES)
    with conf.supybot.servers.http.keepAlive.context(True):
        pages.start()
        pages.stop()
    (server,) = httpserver.http_servers
    accepted = threading.Event()
    server.finish_request = lambda request, address: (accepted.set(), request.recv(1))
    visit(b"")
    assert accepted.wait(PATIENCE)
    pages.start()
    assert finishes(pages.stop)
    assert httpserver.http_servers == []


def test_the_server_is_left_as_it_was_found(serve, history, other):
    def state():
        (server,) = httpserver.http_servers
        parts = server, type(server), server.RequestHandlerClass
        return [dict(vars(part)) for part in parts], dict(server.callbacks)

    before = state()
    games = [serve(name, history, PAGES) for name in ("one", "two")]
    for game in games:
        game.start()
    for game in games:
        assert fetch(f"{serve.url}/other/").body == b"hello"
        game.stop()
    assert fetch(f"{serve.url}/other/").body == b"hello"
    assert other.threads == ["HTTP visitor", "HTTP visitor", "HTTP Server"]
    assert state() == before


def test_a_port_that_is_taken_leaves_nothing_behind(serve, history):
    pages = serve("undercut", history, PAGES)
    with socket.create_server((LOOPBACK, serve.port)), suppress(OSError):
        # Old Limnorias raise, and new ones log.
        pages.start()
    pages.stop()
    assert "process_request" not in vars(httpserver.RealSupyHTTPServer)
    pages.start()
    assert fetch(f"{serve.url}/undercut/").status == 200
