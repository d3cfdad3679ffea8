"""Starts the IRC server and the bot that `gameroom play` runs."""

from __future__ import annotations

import os
import re
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

from ...games import GAMES
from ..errors import CommandError
from . import botconfig
from .botconfig import Network, Settings
from .home import Home
from .process import LOOPBACK, Process, is_listening

_TURNED_AWAY = re.compile(
    r'Error connecting to|Certificate validation failed|Disconnect from|command="(403|47[13457])"'
)
# Local players share a host, which the flood guard takes for one person, and the server is ours.
_LOCAL: Settings = {
    "supybot.abuse.flood.command": False,
    "supybot.abuse.flood.command.invalid": False,
    "supybot.protocols.irc.throttleTime": 0.0,
}


def web_url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


def miniircd_command(port: int) -> list[str]:
    command = [sys.executable, "-m", "miniircd", "--listen", LOOPBACK, "--ports", str(port)]
    return [*command, "--setuid", "nobody"] if os.getuid() == 0 else command


def limnoria_command(directory: Path, python: str = sys.executable) -> list[str]:
    # Old releases have no module to run, and only this name for the script.
    places = [str(Path(python).parent), *os.get_exec_path()]
    script = shutil.which("supybot", path=os.pathsep.join(places))
    if script is None:
        raise CommandError(f"Limnoria is missing. Run: {python} -m pip install limnoria")
    return [python, script, "--allow-root", str(directory / botconfig.CONFIG_FILE)]


def start_server(stack: ExitStack, directory: Path, port: int) -> None:
    """Start miniircd, and wait until it listens. Closing `stack` stops it."""
    server = Process("miniircd", miniircd_command(port), directory, directory / "miniircd.out")
    stack.callback(server.close)
    server.wait_until(lambda: is_listening(port), f"listen on port {port}")


def start_bot(
    stack: ExitStack, home: Home, nick: str, network: Network, http_port: int, *, local: bool
) -> Process:
    """Start Limnoria, and wait until it is in its channel. Closing `stack` stops it."""
    directory = home.directory
    botconfig.create_databases(directory, home.owner_password())
    settings = botconfig.bot_settings(directory, nick, network, http_port)
    settings["supybot.directories.plugins"] = _checkout()
    for game in GAMES:
        settings[f"supybot.plugins.{game}"] = True
    if local:
        settings.update(_LOCAL)
        # A link to this machine is of use only here.
        settings.update({f"supybot.plugins.{game}.web_url": web_url(http_port) for game in GAMES})
    botconfig.configure(directory, settings)
    # The local greeting counts on all of these. On a network, the owner's choices stay.
    botconfig.configure(directory, _game_settings(network.channel), overwrite=local)
    log_file = directory / "logs" / "messages.log"
    bot = Process("Limnoria", limnoria_command(directory), directory, log_file)
    stack.callback(bot.close)
    wait_until_joined(bot, network)
    if any(f"Failed to load {game}" in bot.log for game in GAMES):
        raise bot.failure("could not load the games")
    return bot


def wait_until_joined(bot: Process, network: Network) -> None:
    """Wait for the bot to join, or say why it cannot. Limnoria itself would retry for ever."""
    joined = f"Join to {network.channel} on {network.name} synced".lower()
    bot.wait_until(
        lambda: joined in bot.log.lower() or _TURNED_AWAY.search(bot.log), "join its channel"
    )
    if joined not in bot.log.lower():
        raise bot.failure("could not connect and join its channel")


def _game_settings(channel: str) -> Settings:
    settings: Settings = {
        botconfig.PREFIX_SETTING: botconfig.PREFIX,
        "supybot.commands.allowShell": False,
        "supybot.drivers.poll": 0.05,
        "supybot.protocols.ssl.verifyCertificates": True,
    }
    for game in GAMES:
        group = f"supybot.plugins.{game}"
        settings[f"{group}.private_games"] = True
        settings[f"{group}.web"] = True
        settings[botconfig.channel_key(f"{group}.allow_game", channel)] = True
    return settings


def _checkout() -> str:
    """Return the plugin directory of a checkout. An installed copy has entry points instead."""
    root = Path(__file__).resolve().parents[3]
    return str(root) if (root / "setup.py").exists() else ""
