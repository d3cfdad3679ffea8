"""Limnoria's configuration files, written without importing it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import LOOPBACK, read_text

STOCK_PLUGINS = ("Admin", "Channel", "Config", "Misc", "User")
PREFIX = "."
PREFIX_SETTING = "supybot.reply.whenAddressedBy.chars"
OWNER = "owner"

Settings = dict[str, object]


@dataclass(frozen=True)
class ServerAddress:
    name: str
    host: str
    port: int
    channels: tuple[str, ...]
    tls: bool = False


def channel_key(name: str, channel: str) -> str:
    """The registry name of the setting `name` for one channel."""
    return name + "." + _escape(channel).replace(":", r"\:").replace(".", r"\.")


def bot_settings(
    directory: Path,
    nick: str,
    networks: Sequence[ServerAddress],
    plugins: Iterable[str],
    plugin_directories: Iterable[Path],
    http_port: int,
) -> Settings:
    """What a bot needs to connect and load `plugins`, with all its files in `directory`."""
    settings: Settings = {
        "supybot.nick": nick,
        "supybot.ident": "limnoria",
        "supybot.directories.backup": directory / "backup",
        "supybot.directories.conf": directory / "conf",
        "supybot.directories.data": directory / "data",
        "supybot.directories.data.tmp": directory / "tmp",
        "supybot.directories.data.web": directory / "web",
        "supybot.directories.log": directory / "logs",
        "supybot.directories.plugins": ", ".join(map(str, plugin_directories)),
        "supybot.log.stdout": False,
        "supybot.servers.http.hosts4": LOOPBACK,
        "supybot.servers.http.hosts6": "",
        "supybot.servers.http.port": http_port,
        "supybot.networks": " ".join(network.name for network in networks),
    }
    for network in networks:
        group = f"supybot.networks.{network.name}"
        host = f"[{network.host}]" if ":" in network.host else network.host
        settings[f"{group}.servers"] = f"{host}:{network.port}"
        settings[f"{group}.channels"] = " ".join(network.channels)
        settings[f"{group}.ssl"] = network.tls
    for plugin in (*STOCK_PLUGINS, *plugins):
        settings[f"supybot.plugins.{plugin}"] = True
    return settings


def append_settings(path: Path, settings: Mapping[str, object]) -> None:
    """Of two lines for one name Limnoria takes the last, so what is there can stay."""
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{name}: {_escape(str(value))}\n" for name, value in settings.items())


def names_set(path: Path) -> set[str]:
    """The registry names that have a line in the file, in lower case."""
    return {line.partition(": ")[0].lower() for line in read_text(path).splitlines()}


def create_databases(directory: Path, password: str, hostmask: str | None = None) -> None:
    """Give a new bot its owner, and the empty files whose absence it logs as errors."""
    path = directory / "conf" / "users.conf"
    if path.exists():
        return
    fields = [f"name {OWNER}", "hashed False", f"password {password}", "capability owner"]
    if hostmask:
        fields.append(f"hostmask {hostmask}")
    path.parent.mkdir(parents=True, exist_ok=True)
    for name in ("channels.conf", "ignores.conf", "networks.conf"):
        path.with_name(name).touch()
    path.write_text("user 1\n" + "".join(f"  {field}\n" for field in fields) + "\n")


def _escape(text: str) -> str:
    return text.encode("unicode_escape").decode()
