"""`gameroom play` as a person runs it."""

import contextlib
import os
import pty
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from gameroom.cli.play.process import free_port, is_listening

from .botprocess import CHECKOUT
from .client import Client

BOT = "gamebot"


def eventually(condition, describe):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return found


class Play:
    """The command, on pipes or on a terminal, with all that it has printed."""

    def __init__(self, arguments, environment, terminal=False, stdin=subprocess.PIPE):
        screen, device = pty.openpty() if terminal else os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "gameroom", "play", *arguments],
            cwd=CHECKOUT,
            env={**os.environ, "TERM": "xterm", **environment},
            stdin=device if terminal else stdin,
            stdout=device,
            stderr=device,
        )
        os.close(device)
        self.output = ""
        self._screen = screen
        self._cursor = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with contextlib.suppress(OSError):
            while data := os.read(self._screen, 65536):
                self.output += data.decode(errors="replace")

    def press(self, keys):
        os.write(self.process.stdin.fileno() if self.process.stdin else self._screen, keys.encode())

    def type(self, line):
        self.press(line + "\n")

    def expect(self, pattern):
        found = eventually(
            lambda: re.compile(pattern).search(self.output, self._cursor),
            lambda: f"no {pattern!r} in:\n{self.output}",
        )
        self._cursor = found.end()
        return found

    def wait_for_room(self):
        self.port = int(self.expect(r"127\.0\.0\.1:(\d+)")[1])
        self.page = self.expect(r"http://127\.0\.0\.1:(\d+)/undercut/")
        self.expect(f"Here: .*{BOT}")
        return self

    def exit_status(self):
        status = self.process.wait(30)
        self._reader.join(30)
        return status

    def close(self):
        self.process.terminate()
        try:
            self.exit_status()
        finally:
            self.process.kill()
        os.close(self._screen)
        if self.process.stdin:
            self.process.stdin.close()

    @property
    def serves_nothing(self):
        return not is_listening(self.port) and not is_listening(int(self.page[1]))


@pytest.fixture
def play(tmp_path):
    with contextlib.ExitStack() as stack:

        def start(*arguments, environment=(), **options):
            environment = {"XDG_DATA_HOME": str(tmp_path), **dict(environment)}
            return stack.enter_context(contextlib.closing(Play(arguments, environment, **options)))

        yield start


def test_two_people_play_a_game_and_the_first_to_come_closes_the_room(play):
    alice = play("--nick", "alice").wait_for_room()
    bob = play("--nick", "bob").wait_for_room()
    assert bob.port == alice.port
    alice.type(".ucstart 5")
    bob.expect(f"<{BOT}> .*ucjoin")
    bob.type(".ucjoin")
    for player, move in ((alice, "3"), (bob, f"/msg {BOT} 4")):
        player.expect(rf"\(private\) <{BOT}>")
        player.type(move)
    for player in (alice, bob):
        player.expect(r"Total: alice\(7\), bob\(0\)\..*alice wins")
    assert "<alice> 3" not in bob.output
    alice.type(".ucstats")
    alice.expect("rating 1662")
    assert alice.output.count("alice wins") == 1

    alice.type("/quit")
    assert (alice.exit_status(), bob.exit_status()) == (0, 0)
    assert "The server has stopped." in bob.output
    assert alice.serves_nothing


def test_a_lone_player_can_do_all_that_the_greeting_says(play):
    alice = play("--nick", "alice").wait_for_room()
    with build_opener(ProxyHandler({})).open(alice.page[0]) as page:
        assert b"Undercut" in page.read()
    undercut, leviathan = re.findall(r"\.\w+start cpu", alice.output)
    alice.type(undercut)
    alice.expect(rf"\(private\) <{BOT}>")
    alice.type("3")
    alice.expect("Total: ")
    alice.type(leviathan)
    alice.expect("Your hand:")


def test_only_the_first_player_owns_the_bot_and_each_has_an_ident(play):
    first = play("--nick", "alice").wait_for_room()
    second = play("--nick", "alice").wait_for_room()
    assert "You are alice2" in second.output
    for player, answer in ((first, "owner"), (second, "I don't recognize you")):
        player.type(f"/msg {BOT} whoami")
        player.expect(f"<{BOT}> {answer}")
    with Client(first.port, "visitor") as visitor:
        visitor.join()
        for player in (first, second):
            player.type("hello")
        sources = [visitor.expect("hello").source for _ in range(2)]
        assert len({source.partition("!")[2] for source in sources}) == 2
        second.type("/quit")
        assert second.exit_status() == 0
        visitor.say(".ping")
        visitor.expect("pong")


def test_a_game_goes_on_in_the_next_run(play):
    alice = play("--nick", "alice").wait_for_room()
    alice.type(".ucstart cpu")
    alice.expect(rf"\(private\) <{BOT}>")
    alice.type("/quit")
    assert alice.exit_status() == 0
    again = play("--nick", "alice").wait_for_room()
    assert again.port == alice.port
    again.type("3")
    again.expect("Total: ")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_nothing_running(play, name):
    room = play(stdin=subprocess.DEVNULL).wait_for_room()
    assert is_listening(int(room.page[1]))
    room.process.send_signal(getattr(signal, name))
    if name == "SIGKILL":
        eventually(lambda: room.serves_nothing, lambda: "the server or the bot still runs")
    else:
        assert room.exit_status() == 0
        assert room.serves_nothing
    assert "Traceback" not in room.output


def test_a_script_gets_its_answers_before_the_end(play):
    room = play()
    room.type(".ping")
    room.process.stdin.close()
    assert room.exit_status() == 0
    assert "pong" in room.output


def test_on_a_terminal_a_half_typed_line_outlives_incoming_ones(play):
    alice = play("--nick", "alice", terminal=True).wait_for_room()
    with Client(alice.port, "bob") as bob:
        bob.join()
        alice.press("good ")
        alice.expect("good")
        bob.say("\x0304interruption")
        alice.expect(r"(?s)<bob> \x1b\[0;91minterruption.*alice> good")
        alice.press("morning\r")
        assert bob.expect("PRIVMSG", sender="alice").text == "good morning"
    guest = play("--nick", "carol", terminal=True).wait_for_room()
    guest.expect("carol>")
    alice.press("\x03")
    assert (alice.exit_status(), guest.exit_status()) == (0, 0)
    assert "The server has stopped." in guest.output
    assert "Traceback" not in alice.output + guest.output
    assert alice.serves_nothing


@pytest.mark.parametrize("keys", ["/quit\r", "\x04", None], ids=["quit", "Ctrl-D", "SIGTERM"])
def test_leaving_on_a_terminal(play, keys):
    alice = play("--nick", "alice", terminal=True).wait_for_room()
    alice.expect("alice>")
    if keys:
        alice.press(keys)
    else:
        alice.process.terminate()
    assert alice.exit_status() == 0
    assert alice.serves_nothing
    assert "Traceback" not in alice.output


def test_a_port_that_is_taken_is_refused(play):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        room = play("--port", str(taken.getsockname()[1]))
        assert room.exit_status() == 1
    assert "is not free" in room.output


def on_network(port, *more):
    return "--server", f"127.0.0.1:{port}", "--channel", "#g.é", "--nick", "dealer", *more


def test_on_a_network_the_bot_keeps_its_data_between_runs(play, server):
    alice = server.client("alice", channel="#g.é")
    first = play(*on_network(server.port, "--no-tls"))
    with open(first.expect(r"see (\S+)\)")[1]) as password:
        alice.whisper(f"identify owner {password.read().strip()}", to="dealer")
    alice.expect("succeeded")
    alice.whisper("config supybot.reply.whenAddressedBy.chars !", to="dealer")
    alice.expect("succeeded")
    twin = play(*on_network(server.port, "--no-tls"))
    assert twin.exit_status() == 1
    assert "already runs" in twin.output
    first.process.terminate()
    assert first.exit_status() == 0
    alice.expect("QUIT", sender="dealer")

    play(*on_network(server.port, "--no-tls")).expect("dealer is in")
    alice.say("!ucstart")
    alice.expect("!ucjoin", sender="dealer")


@pytest.mark.skipif(not shutil.which("openssl"), reason="not installed: openssl")
def test_tls_is_the_default_and_the_certificate_is_checked(play, start_server, tmp_path):
    pem = tmp_path / "server.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-keyout", pem, "-out", pem]
    subprocess.run(command, check=True, capture_output=True)
    server = start_server(tls=pem)
    stranger = play(*on_network(server.port))
    assert stranger.exit_status() == 1
    assert "certificate" in stranger.output.lower()
    play(*on_network(server.port), environment={"SSL_CERT_FILE": str(pem)}).expect("dealer is in")


def test_a_network_that_cannot_be_reached_is_reported(play):
    run = play(*on_network(free_port()))
    assert run.exit_status() == 1
    assert "Connection refused" in run.output


def test_a_channel_that_turns_the_bot_away_is_reported(play, server):
    alice = server.client("alice", channel="#g.é")
    alice.raw("MODE #g.é +k secret")
    alice.sync()
    run = play(*on_network(server.port, "--no-tls"))
    assert run.exit_status() == 1
    assert "Cannot join channel" in run.output
