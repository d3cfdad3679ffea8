"""Setting up and starting the bot that `gameroom play` runs."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

from ...games import GAMES
from .botconfig import (
    PREFIX,
    PREFIX_SETTING,
    ServerAddress,
    Settings,
    bot_settings,
    channel_key,
    create_databases,
    names_set,
)
from .botprocess import BotProcess
from .home import Home
from .process import LOOPBACK

# Local players share a host, which the flood guard takes for one person, and the server is ours.
_LOCAL: Settings = {
    "supybot.abuse.flood.command": False,
    "supybot.abuse.flood.command.invalid": False,
    "supybot.protocols.irc.throttleTime": 0.0,
}


def web_url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


def start_bot(
    stack: ExitStack, home: Home, nick: str, network: ServerAddress, http_port: int, *, local: bool
) -> BotProcess:
    """Return once it is in its channel. Closing `stack` stops it."""
    bot = BotProcess(home.directory)
    create_databases(home.directory, home.owner_password())
    settings = _game_settings(network)
    if local:
        # The greeting counts on all of these. A link to this machine is of use only here.
        settings.update(_LOCAL)
        settings.update({f"supybot.plugins.{game}.web_url": web_url(http_port) for game in GAMES})
    else:
        chosen = names_set(bot.config_file)
        settings = {name: value for name, value in settings.items() if name.lower() not in chosen}
    bot.configure(bot_settings(home.directory, nick, [network], GAMES, _checkout(), http_port))
    bot.configure(settings)
    stack.callback(bot.stop)
    bot.launch()
    bot.wait_until_joined([network])
    if any(f"Failed to load {game}" in bot.log_of_this_run for game in GAMES):
        raise bot.failure("could not load the games")
    return bot


def _game_settings(network: ServerAddress) -> Settings:
    settings: Settings = {
        PREFIX_SETTING: PREFIX,
        "supybot.commands.allowShell": False,
        "supybot.drivers.poll": 0.05,
        "supybot.protocols.ssl.verifyCertificates": True,
    }
    for game in GAMES:
        group = f"supybot.plugins.{game}"
        settings[f"{group}.private_games"] = True
        settings[f"{group}.web"] = True
        for channel in network.channels:
            settings[channel_key(f"{group}.allow_game", channel)] = True
    return settings


def _checkout() -> list[Path]:
    """The plugin directory when we run from a checkout; once installed there are entry points."""
    root = Path(__file__).resolve().parents[3]
    return [root] if (root / "setup.py").exists() else []
