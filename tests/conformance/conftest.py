from importlib import import_module

import pytest

from gameroom.games import GAMES
from tests.stage import Stage


@pytest.fixture(params=sorted({*GAMES, "Nim"}))
def name(request):
    return request.param


@pytest.fixture
def stage(tmp_path, name):
    """A bot with this game alone."""
    with Stage(tmp_path, games=[name]) as stage:
        yield stage
        assert stage.errors == []


@pytest.fixture
def game(stage, name):
    return stage.plugin(name).game


@pytest.fixture
def wording(stage, name):
    return stage.plugin(name).wording


@pytest.fixture
def moves(name):
    return _known(name).moves


@pytest.fixture
def secrets(name):
    return getattr(_known(name), "secrets", lambda view: set())


def _known(name):
    return import_module(f"{__package__}.games.{name.lower()}")
