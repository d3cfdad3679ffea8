"""Real IRC servers on 127.0.0.1, by default without flood limits. A restart keeps the port."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from string import Template

from gameroom.cli.play.hosting import miniircd_command
from gameroom.cli.play.process import free_port, is_listening

from .client import BOT, CHANNEL, PASSWORD, Client
from .program import Program

TEMPLATES = Path(__file__).parent / "configs"
NOBODY = 65534
# Of InspIRCd's <connect> block.
STOCK_LIMITS = 'fakelag="yes" threshold="10" commandrate="1000" recvq="8192"'
NO_LIMITS = 'fakelag="no" threshold="100000000" commandrate="100000000" recvq="10M"'


def find_program(name):
    """On the PATH, or in the `sbin` beside one of its folders, where servers are installed."""
    folders = os.get_exec_path()
    beside = [str(Path(folder).parent / "sbin") for folder in folders]
    return shutil.which(name, path=os.pathsep.join(folders + beside))


class Server(Program):
    programs = ()

    def __init__(self, directory):
        super().__init__(type(self).__name__, directory)
        self.port = free_port()
        self.clients = []

    @classmethod
    def missing(cls):
        """The programs that it needs and that are not installed."""
        return [name for name in cls.programs if not find_program(name)]

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *exception):
        self.stop()

    def command(self):
        raise NotImplementedError

    def start(self):
        self.spawn(self.command())
        self.process.wait_until(lambda: is_listening(self.port), f"listen on port {self.port}")
        return self

    def stop(self):
        # These servers have nothing to save, and some take a second to say goodbye.
        self.kill()
        for client in self.clients:
            client.close()

    def restart(self):
        self.stop()
        self.start()

    def client(self, nick, channel=CHANNEL, **options):
        """A new user, in `channel` unless that is None. It is closed when the server stops."""
        client = Client(self.port, nick, **options)
        self.clients.append(client)
        return client.join(channel) if channel else client

    def write_config(self, *names, edit=str, **values):
        """Join the named templates into one file, named after the first."""
        text = edit("".join((TEMPLATES / name).read_text() for name in names))
        path = self.directory / names[0]
        values.update(port=self.port, directory=self.directory, password=PASSWORD)
        path.write_text(Template(text).substitute(values))
        return path


class Miniircd(Server):
    """No +o, KICK, capabilities or 005 line; all share one host. `tls` is a PEM file."""

    def __init__(self, directory, tls=None):
        super().__init__(directory)
        self.tls = tls

    def command(self):
        return miniircd_command(self.port) + (["--ssl-pem-file", str(self.tls)] if self.tls else [])


class Ngircd(Server):
    """CASEMAPPING=ascii, no accounts, one host for all. The first to join a channel has +o."""

    programs = ("ngircd",)

    def command(self):
        return [find_program("ngircd"), "--nodaemon", "--config", self.write_config("ngircd.conf")]


class Inspircd(Server):
    """IRCv3, user modes +g and +R, and CHGHOST. The first to join a channel has +o.

    With `host_per_nick` a user's host is `<first nick>.users.test`; otherwise all share one.
    It loads the `modules` beside those of its config, and leaves out those in `without`. With
    `stock_limits` it reads each client as slowly as its example config does.
    """

    programs = ("inspircd",)

    def __init__(self, directory, host_per_nick=False, modules=(), without=(), stock_limits=False):
        super().__init__(directory)
        self.modules, self.without = modules, without
        self.limits = STOCK_LIMITS if stock_limits else NO_LIMITS
        self.templates = ["inspircd.conf", *(["inspircd-hosts.conf"] if host_per_nick else [])]
        self.link_port = free_port()

    def command(self):
        values = {"link_port": self.link_port, "limits": self.limits}
        config = self.write_config(*self.templates, edit=self._choose, **values)
        return [find_program("inspircd"), "--nofork", "--nopid", "--runasroot", "--config", config]

    def _choose(self, config):
        for name in self.without:
            assert _module(name) in config, f"{name} is not loaded anyway"
            config = config.replace(_module(name), "")
        return config + "".join(map(_module, self.modules))


def _module(name):
    return f'<module name="{name}">\n'


class InspircdWithServices(Inspircd):
    """InspIRCd with Anope's NickServ. Accounts outlive a restart, and own no nick."""

    programs = ("inspircd", "anope")

    def __init__(self, directory, host_per_nick=False):
        super().__init__(directory, host_per_nick)
        self.templates.append("inspircd-link.conf")
        self.services = Program("Anope", self.directory)

    def start(self):
        super().start()
        # Anope pauses for three seconds as root unless it is told which user to be.
        user = 'user = "root"' if os.getuid() == 0 else ""
        config = self.write_config("anope.conf", link_port=self.link_port, user=user)
        self.services.spawn(
            [
                find_program("anope"),
                "--nofork",
                f"--config={config.name}",
                *(f"--{kind}dir={self.directory}" for kind in ("conf", "db", "log")),
                "--modulesdir=/usr/lib/anope",
            ]
        )
        anope = self.services.process
        anope.wait_until(lambda: "is done syncing" in anope.log, "link to InspIRCd")
        return self

    def stop(self):
        self.services.stop()
        super().stop()


class Znc(Server):
    """A bouncer in front of `server`, perhaps `through` a relay. A bot needs LOGIN's settings.

    It replays its channels' last lines at every login, and private lines that it held once.
    """

    programs = ("znc",)
    LOGIN = (("supybot.networks.test.password", f"bot/test:{PASSWORD}"),)
    # As root ZNC sleeps for 30 seconds.
    _AS_NOBODY = f"import os, sys; os.setuid({NOBODY}); os.execv(sys.argv[1], sys.argv[1:])"

    def __init__(self, directory, server, through=None):
        super().__init__(directory)
        self.server, self.uplink = server, through or server
        # A test's own directory is closed to other users.
        self._home = tempfile.TemporaryDirectory()

    def __exit__(self, *exception):
        super().__exit__(*exception)
        self._home.cleanup()

    def command(self):
        configs = Path(self._home.name, "configs")
        configs.mkdir(exist_ok=True)
        config = shutil.copy(self.write_config("znc.conf", server_port=self.uplink.port), configs)
        command = [find_program("znc"), "--foreground", "--datadir", self._home.name]
        if os.getuid() != 0:
            return command
        for path in (self._home.name, configs, config):
            os.chown(path, NOBODY, -1)
        return [sys.executable, "-c", self._AS_NOBODY, *command]

    def start(self):
        super().start()
        with self.server.client("watcher", None) as watcher:
            self.process.wait_until(lambda: watcher.sees(BOT), "connect to the server")
        return self


SERVERS = {
    "miniircd": Miniircd,
    "ngircd": Ngircd,
    "inspircd": Inspircd,
    "services": InspircdWithServices,
    "znc": Znc,
}
