"""A plugin directory for games that only the tests load."""

from contextlib import suppress
from pathlib import Path

from supybot import conf, registry


def load(stage, name):
    """Load a game from here as the stage loads its own: allowed, plain and seeded."""
    stage.set(
        "directories.plugins", [*conf.supybot.directories.plugins(), str(Path(__file__).parent)]
    )
    with suppress(registry.NonExistentRegistryEntry):
        conf.supybot.plugins.unregister(name)
    plugin = stage.load(name)
    stage.set(f"plugins.{name}.allow_game", True)
    stage.set(f"plugins.{name}.color", False)
    service = stage.service(name)
    service.rng = stage.rng
    for runner in service.runners.values():
        runner.context.rng = stage.rng
    return plugin
