"""The three ways to run: host a room on this machine, join that room, or serve a network."""

from __future__ import annotations

import argparse
import getpass
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from importlib.util import find_spec

from ...games import GAMES
from ...text import listed
from ..errors import CommandError
from ..games import MODULES
from .botconfig import OWNER, PREFIX, Network
from .chat import HELP, Chat
from .home import Home, Ports, default_directory
from .hosting import start_bot, start_server, web_url
from .options import BOT_NICK, DEFAULT_CHANNEL, NICK
from .process import LOOPBACK, free_port
from .signals import ignore_signals, interrupt, on_stop_signal, stop_main_thread


def play(options: argparse.Namespace) -> int:
    _check(options)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            on_stop_signal(interrupt)
            if options.server:
                _serve_network(stack, options)
            else:
                _play_here(stack, options)
        finally:
            ignore_signals()
    return 0


def _check(options: argparse.Namespace) -> None:
    if options.server:
        if not options.channel:
            raise CommandError("--server needs a channel too, such as --channel '#games'.")
        if options.port:
            raise CommandError("--port is for the local server. Write --server HOST:PORT.")
    elif options.channel or options.no_tls:
        raise CommandError("--channel and --no-tls go with --server HOST:PORT.")
    elif not (find_spec("miniircd") and find_spec("prompt_toolkit")):
        raise CommandError(
            "Playing here needs the `play` extra. In the project's folder, run: "
            f'{sys.executable} -m pip install ".[play]"'
        )


def _serve_network(stack: ExitStack, options: argparse.Namespace) -> None:
    host, port = options.server
    name = re.sub(r"[^a-z0-9]", "-", host.lower())
    home = stack.enter_context(closing(Home(options.data or default_directory(name))))
    last = home.claim()
    if last is None:
        raise CommandError(f"A bot already runs in {home.directory}. Stop it, or give --data DIR.")
    nick = options.nick or BOT_NICK
    network = Network(name, host, port, options.channel, tls=not options.no_tls)
    ports = Ports(http=free_port(last.http))
    print(f"Connecting to {host}:{port} {'with' if network.tls else 'without'} TLS...", flush=True)
    bot = start_bot(stack, home, nick, network, ports.http, local=False)
    home.announce(ports)
    print(
        f"{nick} is in {options.channel}. Its settings, games and log are in {home.directory}.",
        f"To be its owner: /msg {nick} identify {OWNER} PASSWORD (see {home.password_file}).",
        f"Web pages, on this machine only: {_pages(ports)}",
        "Ctrl-C stops it.",
        sep="\n",
        flush=True,
    )
    if bot.child.wait():
        raise bot.failure("has stopped")


def _play_here(stack: ExitStack, options: argparse.Namespace) -> None:
    from .terminal import Terminal  # --server runs without the extra that this needs.

    home = stack.enter_context(closing(Home(options.data or default_directory("local"))))
    last = home.claim()
    is_host = last is not None
    ports = (
        _find_room(home, options.port) if last is None else _host(stack, home, options.port, last)
    )

    terminal = Terminal()
    stack.callback(terminal.flush)
    chat = stack.enter_context(closing(Chat(ports.irc, terminal.show)))
    chat.log_in(options.nick or _login_name())
    is_owner = is_host and chat.identify(home.owner_password())
    for line in _greeting(chat.nick, ports, is_host, is_owner):
        terminal.show(line)
    chat.join(on_lost=stop_main_thread)

    if is_host and terminal.has_no_input:
        terminal.show("-- There is no input, so the room stays open until this is stopped.")
        while True:
            signal.pause()
    if terminal.read(chat.nick, chat.type):
        chat.linger()


def _host(stack: ExitStack, home: Home, port: int | None, last: Ports) -> Ports:
    irc_port = free_port(port or last.irc)
    if port and irc_port != port:
        raise CommandError(f"Port {port} is not free. Give another, or leave out --port.")
    start_server(stack, home.directory, irc_port)
    ports = Ports(irc_port, free_port(last.http))
    network = Network("local", LOOPBACK, ports.irc, DEFAULT_CHANNEL)
    start_bot(stack, home, BOT_NICK, network, ports.http, local=True)
    home.announce(ports)
    return ports


def _find_room(home: Home, port: int | None) -> Ports:
    ports = home.wait_for_ports()
    if not ports.irc:
        raise CommandError(f"The bot in {home.directory} is on a network. Give another --data DIR.")
    if port and port != ports.irc:
        raise CommandError(
            f"A room is already open on port {ports.irc}. Leave out --port to join it, "
            "or give --data DIR to open another."
        )
    return ports


def _login_name() -> str:
    with suppress(KeyError, OSError):
        if NICK.fullmatch(name := getpass.getuser()):
            return name
    return "player"


def _pages(ports: Ports) -> str:
    return listed([f"{web_url(ports.http)}/{name}/" for name in MODULES])


def _ways_to_start() -> Iterator[str]:
    commands = {name: PREFIX + prefix for name, prefix in GAMES.items()}
    for name, game in commands.items():
        if name.lower() in MODULES:
            yield f"  \x02{game}start cpu\x02   play {name} against the computer ({game}rules)"
        else:
            yield f"  \x02{game}start\x02       open a table of {name} ({game}rules)"
    first = next(iter(commands.values()))
    yield f"  \x02{first}start\x02       open a table for a person, who types {first}join"


def _greeting(nick: str, ports: Ports, is_host: bool, is_owner: bool) -> list[str]:
    owner = f", and the owner of {BOT_NICK}" if is_owner else ""
    return [
        f"You are {nick} in {DEFAULT_CHANNEL}{owner}. The IRC server is {LOOPBACK}:{ports.irc}.",
        "A second player can join with any IRC client, or by running this command again.",
        "",
        *_ways_to_start(),
        "",
        *HELP,
        *(["When you leave, the server and the bot stop. Games are kept."] if is_host else []),
        f"Ratings and replays: {_pages(ports)}",
        "",
    ]
