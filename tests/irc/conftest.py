"""Fixtures for tests over real sockets. All that they start is stopped after the test."""

from contextlib import ExitStack
from itertools import count

import pytest

from .botprocess import Bot
from .relay import Relay
from .servers import SERVERS


@pytest.fixture
def start_server(tmp_path):
    """`start_server(kind, **options)`; skips the test if that server is not installed."""
    numbers = count(1)
    with ExitStack() as stack:

        def start(kind="miniircd", **options):
            missing = SERVERS[kind].missing()
            if missing:
                pytest.skip(f"not installed: {', '.join(missing)}")
            return stack.enter_context(
                SERVERS[kind](tmp_path / f"{kind}{next(numbers)}", **options)
            )

        yield start


@pytest.fixture
def start_bot(tmp_path, start_server):
    """`start_bot(server, **options)`, with the options of `Bot`. A failed test shows its log."""
    bots = []
    with ExitStack() as stack:

        def start(servers, **options):
            bots.append(Bot(tmp_path / f"bot{len(bots) + 1}", servers, **options))
            return stack.enter_context(bots[-1])

        yield start
    for bot in bots:
        print(bot.log)


@pytest.fixture
def server(request, start_server):
    """miniircd, or the kinds given with `parametrize("server", [...], indirect=True)`."""
    return start_server(getattr(request, "param", "miniircd"))


@pytest.fixture(params=["miniircd", "ngircd", "inspircd"])
def any_server(request, start_server):
    return start_server(request.param)


@pytest.fixture
def relay(server):
    """A relay to `server`, for `start_bot(relay)`."""
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def bot(server, start_bot):
    """A bot with both games, in #games on `server`."""
    return start_bot(server)
