"""Writes Limnoria's configuration files, without importing Limnoria."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from .process import LOOPBACK, read_text

STOCK_PLUGINS = ("Admin", "Channel", "Config", "Misc", "User")
PREFIX = "."
PREFIX_SETTING = "supybot.reply.whenAddressedBy.chars"
OWNER = "owner"
CONFIG_FILE = "bot.conf"

Settings = dict[str, object]


class Network(NamedTuple):
    name: str
    host: str
    port: int
    channel: str
    tls: bool = False


def channel_key(name: str, channel: str) -> str:
    """Return the registry name of the setting `name` for one channel."""
    return name + "." + _escape(channel).replace(":", r"\:").replace(".", r"\.")


def bot_settings(directory: Path, nick: str, network: Network, http_port: int) -> Settings:
    """Return what a bot needs to connect to `network`, with all its files in `directory`."""
    group = f"supybot.networks.{network.name}"
    host = f"[{network.host}]" if ":" in network.host else network.host
    return {
        "supybot.nick": nick,
        "supybot.ident": "limnoria",
        "supybot.directories.backup": directory / "backup",
        "supybot.directories.conf": directory / "conf",
        "supybot.directories.data": directory / "data",
        "supybot.directories.data.tmp": directory / "tmp",
        "supybot.directories.data.web": directory / "web",
        "supybot.directories.log": directory / "logs",
        "supybot.log.stdout": False,
        "supybot.servers.http.hosts4": LOOPBACK,
        "supybot.servers.http.hosts6": "",
        "supybot.servers.http.port": http_port,
        "supybot.networks": network.name,
        f"{group}.servers": f"{host}:{network.port}",
        f"{group}.channels": network.channel,
        f"{group}.ssl": network.tls,
        **{f"supybot.plugins.{plugin}": True for plugin in STOCK_PLUGINS},
    }


def configure(directory: Path, settings: Settings, *, overwrite: bool = True) -> None:
    """Set registry values for the next start. Of two lines for a name, Limnoria takes the last."""
    path = directory / CONFIG_FILE
    names_set = {line.partition(": ")[0].lower() for line in read_text(path).splitlines()}
    with path.open("a", encoding="utf-8") as file:
        for name, value in settings.items():
            if overwrite or name.lower() not in names_set:
                file.write(f"{name}: {_escape(str(value))}\n")


def create_databases(directory: Path, password: str) -> None:
    """Give a new bot its owner, and the empty files whose absence it logs as errors."""
    path = directory / "conf" / "users.conf"
    if path.exists():
        return
    fields = [f"name {OWNER}", "hashed False", f"password {password}", "capability owner"]
    path.parent.mkdir(parents=True, exist_ok=True)
    for name in ("channels.conf", "ignores.conf", "networks.conf"):
        path.with_name(name).touch()
    path.write_text("user 1\n" + "".join(f"  {field}\n" for field in fields) + "\n")


def _escape(text: str) -> str:
    return text.encode("unicode_escape").decode()
