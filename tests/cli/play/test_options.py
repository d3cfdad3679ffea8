import pytest

from gameroom.cli.main import main

SERVER = ["--server", "127.0.0.1:1"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--nick", "two words"], "such as alice"),
        (["--port", "70000"], "from 1 to 65535"),
        (["--server", "127.0.0.1"], "give a host and a port"),
        ([*SERVER, "--channel", "games"], "starts with #"),
        ([*SERVER, "--channel", "#games\\"], "does not end in a backslash"),
        (SERVER, "needs a channel"),
        ([*SERVER, "--channel", "#games", "--port", "2"], "--port is for the local server"),
        (["--no-tls"], "go with --server"),
    ],
)
def test_bad_options_say_what_would_work_and_start_nothing(arguments, advice, tmp_path, capsys):
    with pytest.raises(SystemExit) as stopped:
        raise SystemExit(main(["play", "--data", str(tmp_path / "data"), *arguments]))
    assert stopped.value.code != 0
    assert advice in capsys.readouterr().err
    assert not (tmp_path / "data").exists()
