"""Makes Limnoria importable: its registry has to be open before `supybot.conf` is imported."""

import atexit
import shutil
import tempfile
from pathlib import Path

import pytest
from supybot import registry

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
