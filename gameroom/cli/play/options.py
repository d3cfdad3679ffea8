"""The command line of `gameroom play`."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

DEFAULT_CHANNEL = "#games"
BOT_NICK = "gamebot"
NICK = re.compile(r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,29}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--nick",
        type=_nick,
        help=f"your nick (default: your login name); with --server, the bot's ({BOT_NICK})",
    )
    parser.add_argument(
        "--port",
        type=_port,
        help="the local IRC server's port (default: that of the last run, or any free one)",
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="where the bot keeps its settings and games (default: in ~/.local/share/gameroom)",
    )
    remote = parser.add_argument_group("running the bot on an existing network")
    remote.add_argument("--server", type=_server, metavar="HOST:PORT", help="the IRC server")
    remote.add_argument("--channel", type=_channel, help="the channel to join and allow games in")
    remote.add_argument("--no-tls", action="store_true", help="connect without encryption")


def _nick(text: str) -> str:
    if not NICK.fullmatch(text):
        raise argparse.ArgumentTypeError(
            "a nick is up to 30 ASCII letters, digits and []\\`_^{|}-, such as alice"
        )
    return text


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _server(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([A-Za-z0-9.-]+)):(.*)", text)
    if not found:
        raise argparse.ArgumentTypeError("give a host and a port, such as irc.example.org:6697")
    return found[1] or found[2], _port(found[3])


def _channel(text: str) -> str:
    # Limnoria cannot read back its settings for a +channel, or one that ends in a backslash.
    if not re.fullmatch(r"[#&][^\s,\x00-\x1f]{1,49}", text) or text.endswith("\\"):
        raise argparse.ArgumentTypeError(
            "a channel starts with #, has no space or comma and does not end in a backslash, "
            "such as '#games' (quote it for the shell)"
        )
    return text
