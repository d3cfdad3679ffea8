"""A real Limnoria process, set up for tests and benchmarks."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from gameroom.cli.play.botconfig import (
    OWNER,
    PREFIX,
    PREFIX_SETTING,
    ServerAddress,
    bot_settings,
    create_databases,
)
from gameroom.cli.play.botprocess import BotProcess
from gameroom.cli.play.process import LOOPBACK, free_port
from gameroom.games import GAMES

from .client import BOT, CHANNEL, PASSWORD

CHECKOUT = Path(__file__).resolve().parents[2]
FAST = {
    "supybot.protocols.irc.throttleTime": 0.0,
    "supybot.drivers.poll": 0.05,
    "supybot.drivers.minReconnectWait": 0.2,
}


class Bot(BotProcess):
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
        super().__init__(Path(directory), str(python))
        by_name = servers if isinstance(servers, Mapping) else {"test": servers}
        self.nick = BOT
        self.networks = [
            ServerAddress(name, LOOPBACK, server.port, tuple(channels))
            for name, server in by_name.items()
        ]
        self.data = self.directory / "data"
        self.http_port = free_port()
        self.web_url = f"http://{LOOPBACK}:{self.http_port}"
        # The bot must find the project as an owner's bot would, not through our own path.
        self.environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        self.environment.update(environment or {})

        create_databases(self.directory, PASSWORD, hostmask=f"{OWNER}!*@*")
        self.configure(
            bot_settings(
                self.directory, BOT, self.networks, plugins, plugin_directories, self.http_port
            )
        )
        self.configure({PREFIX_SETTING: PREFIX})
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

    def start(self, wait=True):
        """Start on the files as they are; with `wait`, return once it is in its channels."""
        self.launch(self.environment)
        if wait:
            self.wait_until_joined(self.networks)
        return self

    def restart(self, kill=False):
        """Stop cleanly, or with `kill -9`, and start again in the same directory."""
        if kill:
            self.kill()
        else:
            self.stop()
        self.start()

    def wait_for_log(self, pattern, timeout=15.0):
        """Wait for a match in what has been logged since the last start."""
        self.wait_until(
            lambda: re.search(pattern, self.log_of_this_run), f"log {pattern!r}", timeout
        )

    @property
    def errors(self):
        """The lines of the log that report an error or an exception."""
        lines = re.findall(r"(?m)^(?:ERROR|CRITICAL|Traceback) .*", self.log)
        # Limnoria asks for the ban list on joining, and miniircd has none. And a line can cross
        # its reader's leaving.
        return [line for line in lines if not re.search("Unknown MODE flag|No such nick", line)]
