"""Each way to put the plugins on a bot, tried in an environment that has nothing else."""

import json
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from email import message_from_string
from importlib.metadata import version

import pytest

from gameroom.games import GAMES
from tests.i18n import pseudo

from .botprocess import CHECKOUT

NOT_IN_A_CLONE = (".*", "__pycache__", "*.egg-info", "build", "dist")
PACKAGES = ("gameroom", *sorted(GAMES))


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(directory, *requirements):
    """The Python of a new virtual environment with our version of Limnoria."""
    venv.create(directory, symlinks=True)
    python = directory / "bin" / "python"
    limnoria = [f"limnoria=={version('limnoria')}"]
    if version("limnoria").startswith("2023.1."):
        limnoria.append("setuptools<81")  # It finds entry points through pkg_resources.
    pip = [sys.executable, "-m", "pip", "--python", python, "--disable-pip-version-check"]
    run(*pip, "install", "--no-compile", *limnoria, *requirements)
    return python


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository of its own, so that building leaves nothing in ours."""
    path = tmp_path_factory.mktemp("clone") / "games"
    shutil.copytree(CHECKOUT, path, ignore=shutil.ignore_patterns(*NOT_IN_A_CLONE))
    shutil.copy(CHECKOUT / ".gitignore", path)
    for package in PACKAGES:
        (path / package / "locales").mkdir(exist_ok=True)
        translation = path / package / "locales" / f"{pseudo.CODE}.po"
        translation.write_text(pseudo.po_file(package), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built from the source distribution, which must therefore be whole too."""
    output = tmp_path_factory.mktemp("dist")
    source = shutil.copytree(clone, output / "source")
    run(sys.executable, "-m", "build", "--outdir", output, source)
    (built,) = output.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("bare"))


@pytest.fixture
def load_and_play(server, start_bot):
    """Do what an owner does on a running bot, then play a whole game of Undercut."""

    def check(python, plugin_directories=(), plugins=("Undercut", "Leviathan")):
        bot = start_bot(server, python=python, plugins=(), plugin_directories=plugin_directories)
        owner, alice, bob = map(server.client, ("owner", "alice", "bob"))
        for plugin in plugins:
            owner.whisper(f"load {plugin}")
            assert "succeeded" in owner.expect("", sender="bot", to="owner").text
        owner.say(".ucsetoption allow_game on")
        alice.expect("allow_game", sender="bot")
        alice.say(".ucstart 5")
        bob.expect("ucjoin", sender="bot")
        bob.say(".ucjoin")
        for player, pick in ((alice, "3"), (bob, "4")):
            player.expect("PRIVMSG", sender="bot", to=player.nick)
            player.whisper(pick)
        last_line = owner.expect(r"Total: alice\(7\), bob\(0\)\.", to="#games")
        assert "alice wins" in last_line.text
        owner.whisper(f"config supybot.language {pseudo.CODE}")
        owner.say(".ucstart 0")
        refusal = pseudo.translate("Error: The goal is a whole number")
        owner.expect(refusal, sender="bot", to="#games")
        assert bot.errors == []

    return check


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(clone, wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    files = (path for name in PACKAGES for path in (clone / name).rglob("*") if path.is_file())
    source = {path.relative_to(clone).as_posix() for path in files}
    assert packed == {name for name in source if "__pycache__" not in name}


def test_the_distributions_describe_themselves_and_hold_no_tests(clone, wheel):
    (source,) = wheel.parent.glob("*.tar.gz")
    with tarfile.open(source) as archive:
        assert [name for name in archive.getnames() if "/tests" in name] == []
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        metadata = message_from_string(archive.read(name).decode())
    assert metadata["Description-Content-Type"] == "text/markdown"
    assert metadata.get_payload().strip() == (clone / "README.md").read_text("utf-8").strip()


def test_installed_from_a_wheel(wheel, tmp_path, load_and_play):
    python = environment(tmp_path / "venv", wheel)
    load_and_play(python)

    command = python.with_name("gameroom")
    record = json.dumps({"game": "undercut", "variant": "flaunt1"})
    advice = json.loads(run(command, "advise", "-", "--json", input=record, cwd=tmp_path))
    assert (advice["exact"], advice["value"]) == (True, pytest.approx(0.5, abs=0.001))
    refusal = subprocess.run([command, "play"], capture_output=True, text=True, cwd=tmp_path)
    assert (refusal.returncode, 'pip install ".[play]"' in refusal.stderr) == (1, True)


@pytest.mark.skipif(not shutil.which("git"), reason="not installed: git")
def test_installed_from_a_git_url(clone, tmp_path, load_and_play):
    repository = shutil.copytree(clone, tmp_path / "repository")
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Everything")
    load_and_play(environment(tmp_path / "venv", f"git+{repository.as_uri()}"))


def test_the_checkout_as_a_plugin_directory(clone, bare_python, load_and_play):
    load_and_play(bare_python, [clone])


def test_a_clone_inside_the_plugin_directory(clone, bare_python, tmp_path, load_and_play):
    directory = tmp_path / "plugins"
    shutil.copytree(clone, directory / "games")
    for plugin in GAMES:
        (directory / plugin).symlink_to(f"games/{plugin}")
    load_and_play(bare_python, [directory])


def test_a_symlink_to_one_plugin_folder(clone, bare_python, tmp_path, load_and_play):
    directory = tmp_path / "plugins"
    directory.mkdir()
    (directory / "Undercut").symlink_to(clone / "Undercut")
    load_and_play(bare_python, [directory], plugins=["Undercut"])
