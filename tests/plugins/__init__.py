"""A plugin directory for games that only the tests load."""

import importlib
import sys
from contextlib import suppress
from pathlib import Path

from supybot import conf, plugin, registry


def load(stage, name):
    """Load a game from here or from the checkout: with fresh options, allowed, plain and seeded."""
    stage.set(
        "directories.plugins", [*conf.supybot.directories.plugins(), str(Path(__file__).parent)]
    )
    module = plugin.loadPluginModule(name)
    with suppress(registry.NonExistentRegistryEntry):
        conf.supybot.plugins.unregister(name)
    if config := sys.modules.get(f"{module.__name__}.config"):
        importlib.reload(config)
    loaded = stage.load(name)
    stage.set(f"plugins.{name}.allow_game", True)
    stage.set(f"plugins.{name}.color", False)
    service = stage.service(name)
    service.rng = stage.rng
    for runner in service.runners.values():
        runner.context.rng = stage.rng
    return loaded
