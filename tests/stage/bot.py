"""The bot: its plugins, its settings and its clock."""

import importlib
import logging
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from unittest import mock

from supybot import callbacks, conf, ircdb, log, plugin, registry, schedule, world

from gameroom.bot.lifecycle import room_for
from gameroom.bot.plugin import GamePlugin
from gameroom.bot.runtime.room import rooms_of
from gameroom.games import GAMES

from .network import Network

# Has the games that only the tests load.
TEST_PLUGINS = Path(__file__).parents[1] / "plugins"


class _Log(logging.Handler):
    def __init__(self):
        super().__init__(logging.INFO)
        self.lines = []
        self.errors = []

    def emit(self, record):
        self.lines.append(self.format(record))
        # Limnoria logs every numeric that it has no use for as an error.
        if record.levelno >= logging.ERROR and "Unhandled error message" not in self.lines[-1]:
            self.errors.append(self.lines[-1])


class Stage:
    """The games are allowed, with full commentary and no colour. `owner!*@*` owns the bot.

    Limnoria is not in its testing mode, so capabilities count. Its flood guard is off until a test
    turns it on.
    """

    def __init__(self, directory, games=GAMES, seed=0):
        self.data = directory / "data"
        self.data.mkdir(exist_ok=True)
        self.callbacks = []
        self.networks = []
        self.rng = Random(seed)
        self.waits_for_computer = True
        self._games = games
        self._log = _Log()
        self.log, self.errors = self._log.lines, self._log.errors
        self._now = time.time()
        self._steps = 0
        self._undo = ExitStack()

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def _start(self):
        self._undo.enter_context(mock.patch("time.time", self._tick))
        uptime = mock.patch("gameroom.bot.uptime.seconds", lambda: self._now - self._steps)
        self._undo.enter_context(uptime)
        # Limnoria's start-up script sets this, and SedRegex reads it.
        world.disableMultiprocessing = True
        log._logger.addHandler(self._log)
        self._undo.callback(log._logger.removeHandler, self._log)
        self.set("directories.data", str(self.data))
        self.set("directories.plugins", [*conf.supybot.directories.plugins(), str(TEST_PLUGINS)])
        self.set("reply.whenAddressedBy.chars", ".")
        self.set("abuse.flood.command", False)
        self.set("abuse.flood.command.invalid", False)
        user = ircdb.users.newUser()
        self._undo.callback(ircdb.users.delUser, user.id)
        user.name = "owner"
        user.addCapability("owner")
        user.addHostmask("owner!*@*")
        ircdb.users.setUser(user)
        self.net = self.network("test", connect=False)
        for name in ("Owner", "Misc", "Config"):
            self.load(name)
        for name in self._games:
            self.load(name, fresh_options=True)
        self.net.connect()

    def __exit__(self, *exception):
        for callback in self.callbacks:
            callback.die()
        world.ircs.clear()
        schedule.schedule.reset()
        ircdb.ignores.hostmasks.clear()
        ircdb.channels.channels.clear()
        self._undo.close()

    def network(self, name, connect=True, **options):
        self.networks.append(Network(self, name, **options))
        if connect:
            self.networks[-1].connect()
        return self.networks[-1]

    def set(self, name, value):
        """Set `supybot.<name>` until the end of the test."""
        node = conf.supybot
        for part in registry.split(name):
            node = node.get(part)
        self._undo.callback(node.setValue, node())
        node.setValue(value)

    def load(self, name, fresh_options=False):
        module = plugin.loadPluginModule(name)
        if fresh_options:
            with suppress(registry.NonExistentRegistryEntry):
                conf.supybot.plugins.unregister(name)
            if config := sys.modules.get(f"{module.__name__}.config"):
                importlib.reload(config)
        loaded = plugin.loadPluginClass(self.net.irc, module)
        if fresh_options:
            self.set(f"plugins.{name}.allow_game", True)
            self.set(f"plugins.{name}.color", False)
            self.set(f"plugins.{name}.commentary", "full")
        if isinstance(loaded, GamePlugin) and self.rng:
            self.plugin(name).rng = self.rng
        self.settle()
        return loaded

    def unload(self, name):
        for callback in self.net.irc.removeCallback(name):
            callback.die()
        self.settle()

    def reload(self, name):
        self.unload(name)
        self.load(name)

    def plugin(self, name="Undercut"):
        return self.net.irc.getCallback(name)._loaded

    def room(self, name="Undercut", network="test"):
        return room_for(self.plugin(name), network)

    def rooms(self, name="Undercut"):
        return rooms_of(self.plugin(name))

    def tables(self, name="Undercut"):
        return [table for room in self.rooms(name) for table in room.lobby]

    def settle(self):
        """Let the bot send all that it has to say, and wait for its computer players."""
        while True:
            for thread in threading.enumerate():
                if isinstance(thread, callbacks.CommandThread):
                    thread.join()
            schedule.schedule.run()
            for network in self.networks:
                network.flow()
            games = [each._loaded for each in self.callbacks if isinstance(each, GamePlugin)]
            if not (self.waits_for_computer and any(game.thinker._jobs for game in games)):
                return
            time.sleep(0.001)

    def wait(self, seconds):
        """Let time pass, one timer after another. Returns what the first network heard."""
        start, end = len(self.net.said), self._now + seconds
        while schedule.schedule.schedule and schedule.schedule.schedule[0][0] < end:
            self._now = max(self._now, schedule.schedule.schedule[0][0])
            self.settle()
        self._now = max(self._now, end)
        return self.net.said[start:]

    def jump(self, seconds):
        """Move the clock as if the bot had been frozen."""
        self._now += seconds

    def step_system_clock(self, seconds):
        """Set the clock, though no time passes."""
        self._now += seconds
        self._steps += seconds

    def _tick(self):
        self._now += 1e-6
        return self._now
