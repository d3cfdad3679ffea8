"""Makes Limnoria usable in tests, alone or in several processes, and marks the slower tests."""

import atexit
import os
import shutil
import tempfile
from fnmatch import fnmatch
from pathlib import Path

import pytest
from execnet import Channel
from supybot import registry
from supybot.dynamicScope import DynamicScope

# `make quick` leaves out both marks. A single test can also have `@pytest.mark.slow`.
MARKED_FILES = {
    "tests/irc/*": "sockets",
    "*/test_properties.py": "slow",
    "*/test_claims.py": "slow",
    "*/test_plugin.py": "slow",
    "tests/bot/runtime/test_storage.py": "slow",
    "tests/leviathan/test_commands.py": "slow",
    **{f"tests/{folder}/*": "slow" for folder in ("cli", "cpu", "i18n", "web")},
}
SOCKET_FIXTURES = {"start_server", "serve", "browser"}

# The registry has to be open before `supybot.conf` is imported.
_home = Path(tempfile.mkdtemp(prefix="gameroom-tests-"))
atexit.register(shutil.rmtree, _home, ignore_errors=True)
_settings = {
    **{f"directories.{name}": _home / name for name in ("conf", "data", "log", "backup")},
    **{f"directories.data.{name}": _home / name for name in ("tmp", "web")},
    "directories.plugins": Path(__file__).resolve().parents[1],
    "log.stdout": False,
    "nick": "bot",
    "protocols.irc.throttleTime": 0,
    "protocols.irc.ping": False,
    "servers.http.hosts4": "127.0.0.1",
    "servers.http.hosts6": "",
}
_config = _home / "bot.conf"
_config.write_text("".join(f"supybot.{name}: {value}\n" for name, value in _settings.items()))
registry.open_registry(str(_config))


def _blind_to_xdist(scope, name, search=DynamicScope.__getattr__):
    """Limnoria searches the stack for a variable `channel`, and hangs on pytest-xdist's."""
    found = search(scope, name)
    return None if isinstance(found, Channel) else found


DynamicScope.__getattr__ = _blind_to_xdist


def pytest_xdist_auto_num_workers(config):
    """A test with sockets mostly waits, so a core has time for several."""
    workers_a_core = 1 if "not sockets" in config.option.markexpr else 3
    return min(workers_a_core * (os.cpu_count() or 1), 8)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    staged = set()
    for item in items:
        # Each case starts a whole Limnoria, so the first has to stand for the others.
        if "stage" in item.fixturenames:
            if item.function in staged:
                item.add_marker("slow")
            staged.add(item.function)
        for pattern, mark in MARKED_FILES.items():
            if fnmatch(item.nodeid.partition("::")[0], pattern):
                item.add_marker(mark)
        if SOCKET_FIXTURES & set(item.fixturenames):
            item.add_marker("sockets")


@pytest.fixture
def stage(tmp_path):
    """A bot in this process, with a pretend server and clock. It must log no error."""
    from tests.stage import Stage

    with Stage(tmp_path) as stage:
        yield stage
        assert stage.errors == []


@pytest.fixture
def net(stage):
    return stage.net


@pytest.fixture
def alice(net):
    return net.user("alice")


@pytest.fixture
def bob(net):
    return net.user("bob")


@pytest.fixture
def carol(net):
    return net.user("carol")


@pytest.fixture
def owner(net):
    return net.user("owner")


@pytest.fixture
def services(stage):
    """A second network, which has accounts."""
    return stage.network("services", accounts=True)


@pytest.fixture
def night(stage):
    from tests.sessions.tournament.evening import Night

    return Night(stage)


@pytest.fixture
def op(net):
    user = net.user("zanzibar")
    net.mode("+o zanzibar")
    return user


@pytest.fixture(params=["nicks", "accounts"])
def people(request, stage):
    """Makes users, on a network without services and then, logged in, on one with them."""
    if request.param == "nicks":
        return stage.net.user
    net = stage.network("services", accounts=True)
    return lambda nick, mask=None, **options: net.user(nick, mask, nick, **options)


@pytest.fixture
def register(stage):
    from supybot import ircdb

    def register(name, hostmask):
        user = ircdb.users.newUser()
        user.name = name
        user.addHostmask(hostmask)
        ircdb.users.setUser(user)
        return user

    before = set(ircdb.users.users)
    yield register
    for user_id in set(ircdb.users.users) - before:
        ircdb.users.delUser(user_id)


@pytest.fixture
def no_tips(monkeypatch):
    monkeypatch.setattr("gameroom.bot.commands.own_seat._LEARNING_GAMES", 0)
