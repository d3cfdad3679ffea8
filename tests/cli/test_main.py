"""The command as a process."""

import json
import select
import subprocess
import sys

import pytest

from gameroom import __version__
from gameroom.cli.main import main

from .samples import CHECKOUT, LEVIATHAN, OPENING, UNDERCUT

COMMAND = [sys.executable, "-m", "gameroom"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_a_program_can_play_through_a_pipe(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [*COMMAND, "advise", "-", "--json", "--seed", "1"]
    with subprocess.Popen(command, cwd=CHECKOUT, text=True, **PIPES) as adviser:

        def ask(text):
            print(text, file=adviser.stdin, flush=True)
            assert select.select([adviser.stdout], [], [], 30)[0], f"no answer to {text[:80]}"
            return json.loads(adviser.stdout.readline())

        for junk in ("x", "{junk", '{"game": "und', "[" * 40):
            assert "error" in ask(junk)
        moves = []
        while "error" not in (advice := ask(json.dumps({"game": "undercut", "moves": moves}))):
            moves.append([advice["move"], 5])
        assert "The game is over" in advice["error"]
        assert len(moves) >= 5
        assert "move" in ask(json.dumps(UNDERCUT, indent=2))
        assert adviser.communicate() == ("", "")
        assert adviser.returncode == 1


def test_a_reader_that_stops_early_causes_no_traceback():
    with subprocess.Popen([*COMMAND, "replay", "-"], cwd=CHECKOUT, text=True, **PIPES) as replay:
        replay.stdout.close()
        assert replay.communicate(json.dumps(LEVIATHAN))[1] == ""


def test_records_are_read_without_limnoria():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "advise", "-", "--level", "easy"]
    records = "\n".join(map(json.dumps, [UNDERCUT, OPENING]))
    run = subprocess.run(
        command, cwd=CHECKOUT, input=records, text=True, capture_output=True, check=True
    )
    assert "gameroom.rules" in run.stderr
    assert "supybot" not in run.stderr


def test_a_missing_file(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "lost.json")]) == 1
    assert capsys.readouterr().err.endswith("lost.json: No such file or directory.\n")


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"gameroom {__version__}\n"
