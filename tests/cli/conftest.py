import json
from typing import NamedTuple

import pytest

from gameroom.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def gameroom(tmp_path, capsys):
    """`gameroom(command, content, *options)` on a file of these bytes, this text or records."""

    def run(command, content, *options):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / "records.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([command, str(path), *options])
        return Run(status, *capsys.readouterr())

    return run
