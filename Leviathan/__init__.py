"""Leviathan: John Edward Hall's duel of sea creatures, laid in one long snake."""

import importlib.util
import sys
from pathlib import Path

# Limnoria puts no plugin directory on sys.path, so a bare checkout's gameroom is loaded by hand.
_beside = Path(__file__).resolve().parents[1] / "gameroom" / "__init__.py"
if "gameroom" not in sys.modules and _beside.is_file():
    _spec = importlib.util.spec_from_file_location("gameroom", _beside)
    assert _spec and _spec.loader
    sys.modules["gameroom"] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["gameroom"])
elif "gameroom" not in sys.modules and not importlib.util.find_spec("gameroom"):
    raise ImportError(
        "this plugin needs the gameroom package: run `pip install .` in a clone of the whole"
        " project, or add that clone to supybot.directories.plugins"
    )

from supybot import Author, world  # noqa: E402

import gameroom  # noqa: E402

from . import config, plugin  # noqa: E402

if world.testing:
    from . import test  # noqa: F401

__version__ = gameroom.__version__
__author__ = Author(gameroom.__author__)

Class = plugin.Leviathan
configure = config.configure
