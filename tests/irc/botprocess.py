"""A real Limnoria process, set up for tests and benchmarks."""

import os
import re
import sys
from collections.abc import Mapping
from itertools import product
from pathlib import Path

from gameroom.cli.play import botconfig
from gameroom.cli.play.hosting import limnoria_command, wait_until_joined
from gameroom.cli.play.process import LOOPBACK, free_port
from gameroom.games import GAMES

from .client import BOT, CHANNEL, PASSWORD
from .program import Program

CHECKOUT = Path(__file__).resolve().parents[2]
FAST = {
    "supybot.protocols.irc.throttleTime": 0.0,
    "supybot.drivers.poll": 0.05,
    "supybot.drivers.minReconnectWait": 0.2,
}


class Bot(Program):
    """Its nick is `bot` and its prefix `.`; whoever has the nick `owner` owns it.

    `servers` is one server, whose network is named `test`, or a dict of them by network name.
    Games are allowed everywhere, with full commentary, unless `allow_games` is false. Without
    `fast`, the throttle and the poll are Limnoria's defaults. `settings` are registry values by
    full name, and win.
    """

    def __init__(
        self,
        directory,
        servers,
        *,
        plugins=GAMES,
        channels=(CHANNEL,),
        settings=None,
        allow_games=True,
        fast=True,
        python=sys.executable,
        plugin_directories=(CHECKOUT,),
        environment=None,
    ):
        super().__init__("Limnoria", directory, "logs/messages.log")
        self.python = str(python)
        self.config_file = self.directory / botconfig.CONFIG_FILE
        by_name = servers if isinstance(servers, Mapping) else {"test": servers}
        self.nick = BOT
        self.channels = tuple(channels)
        self.networks = [
            botconfig.Network(name, LOOPBACK, server.port, " ".join(channels))
            for name, server in by_name.items()
        ]
        self.data = self.directory / "data"
        self.http_port = free_port()
        self.web_url = f"http://{LOOPBACK}:{self.http_port}"
        # The bot must find the project as an owner's bot would, not through our own path.
        self.environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        self.environment.update(environment or {})

        botconfig.create_databases(self.directory, PASSWORD)
        users = self.directory / "conf" / "users.conf"
        if "hostmask" not in (text := users.read_text()):
            users.write_text(f"{text.rstrip()}\n  hostmask {botconfig.OWNER}!*@*\n\n")
        for network in self.networks:
            self.configure(botconfig.bot_settings(self.directory, BOT, network, self.http_port))
        self.configure(
            {
                "supybot.networks": " ".join(by_name),
                "supybot.directories.plugins": ", ".join(map(str, plugin_directories)),
                botconfig.PREFIX_SETTING: botconfig.PREFIX,
                **{f"supybot.plugins.{plugin}": True for plugin in plugins},
            }
        )
        if fast:
            self.configure(FAST)
        if allow_games:
            games = [game for game in GAMES if game in plugins]
            self.configure({f"supybot.plugins.{game}.allow_game": True for game in games})
            self.configure({f"supybot.plugins.{game}.commentary": "full" for game in games})
        self.configure(settings or {})

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *exception):
        self.kill()

    def configure(self, settings):
        """Set registry values for the next start. A running bot would overwrite them."""
        botconfig.configure(self.directory, settings)

    def start(self, wait=True):
        """Start on the files as they are; with `wait`, return once it is in its channels."""
        self.spawn(limnoria_command(self.directory, self.python), self.environment)
        if wait:
            for network, channel in product(self.networks, self.channels):
                wait_until_joined(self.process, network._replace(channel=channel))
        return self

    def restart(self, kill=False):
        """Stop cleanly, or with `kill -9`, and start again in the same directory."""
        if kill:
            self.kill()
        else:
            self.stop()
        self.start()

    def wait_for_log(self, pattern):
        """Wait for a match in what has been logged since the last start."""
        self.process.wait_until(lambda: re.search(pattern, self.process.log), f"log {pattern!r}")

    @property
    def errors(self):
        """The lines of the log that report an error or an exception."""
        lines = re.findall(r"(?m)^(?:ERROR|CRITICAL|Traceback) .*", self.log)
        # Limnoria asks for the ban list on joining, and miniircd has none. And a line can cross
        # its reader's leaving.
        return [line for line in lines if not re.search("Unknown MODE flag|No such nick", line)]
