from contextlib import ExitStack

import pytest
from supybot import conf, httpserver

from gameroom.bot.limnoria.web import WebPages
from gameroom.cli.play.process import LOOPBACK, free_port
from tests.irc.conftest import server, start_bot, start_server
from tests.store.conftest import history, path, store

__all__ = ["history", "path", "server", "start_bot", "start_server", "store"]


@pytest.fixture
def serve(monkeypatch):
    """`serve(name, history, pages)` gives WebPages that use a real server, at `serve.url`."""
    monkeypatch.setattr(httpserver, "SupyHTTPServer", httpserver.RealSupyHTTPServer)
    monkeypatch.setattr(httpserver, "http_servers", [])
    options = conf.supybot.servers.http
    with ExitStack() as stack:

        def serve(name, history, pages):
            pages = WebPages(name, lambda: history, pages)
            stack.callback(pages.stop)
            return pages

        serve.port = free_port()
        serve.url = f"http://{LOOPBACK}:{serve.port}"
        stack.enter_context(options.hosts4.context([LOOPBACK]))
        stack.enter_context(options.hosts6.context([]))
        stack.enter_context(options.port.context(serve.port))
        yield serve
    left_running = list(httpserver.http_servers)
    httpserver.stopServer()
    assert left_running == [], "its thread would keep Python from exiting"
