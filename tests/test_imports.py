"""Imports run one way, and each plugin stands alone."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]

CORE = {"gameroom.rules", "gameroom.tables", "gameroom.store", "gameroom.cpu"}
FOR_PLUGINS = {*CORE, "gameroom.web", "gameroom.bot", "supybot"}
# What each part may import, besides itself and the standard library.
MAY_IMPORT = {
    "gameroom": {"gameroom.cli"},
    "gameroom.rules": set(),
    "gameroom.cpu": {"gameroom.rules"},
    "gameroom.store": {"gameroom.rules"},
    "gameroom.tables": {"gameroom.rules"},
    "gameroom.web": CORE,
    "gameroom.bot": {*CORE, "gameroom.web", "supybot"},
    "gameroom.cli": {"gameroom.rules", "gameroom.cpu", "prompt_toolkit"},
    "Undercut": FOR_PLUGINS,
    "Leviathan": FOR_PLUGINS,
}
# These run only for `make tables`.
MAY_USE_NUMPY = {"gameroom/cpu/undercut/build.py", "gameroom/cpu/undercut/induction.py"}

SOURCES = sorted(
    path.relative_to(CHECKOUT)
    for top in ("gameroom", "Undercut", "Leviathan")
    for path in (CHECKOUT / top).rglob("*.py")
)


def part_of(module):
    top, second, *_ = *module.split("."), ""
    is_subpackage = top == "gameroom" and second and (CHECKOUT / top / second).is_dir()
    return f"{top}.{second}" if is_subpackage else top


def imported_parts(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (part_of(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (part_of(f"{module}.{alias.name}") for alias in node.names)


def forbidden_imports(path, source):
    package = ".".join(path.parent.parts)
    part = part_of(package)
    allowed = {part, "gameroom", *MAY_IMPORT[part], *sys.stdlib_module_names}
    if path.as_posix() in MAY_USE_NUMPY:
        allowed.add("numpy")
    return set(imported_parts(source, package)) - allowed


pytestmark = pytest.mark.skipif(
    sys.version_info < (3, 10), reason="3.9 has no list of the standard library"
)


def test_every_import_runs_the_right_way():
    assert {part_of(".".join(path.parent.parts)) for path in SOURCES} == set(MAY_IMPORT)
    wrong = {
        str(path): parts
        for path in SOURCES
        if (parts := forbidden_imports(path, (CHECKOUT / path).read_text(encoding="utf-8")))
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("path", "source", "found"),
    [
        ("Undercut/plugin.py", "from Leviathan.plugin import Class", "Leviathan"),
        ("Leviathan/plugin.py", "import Undercut", "Undercut"),
        ("gameroom/rules/leviathan/deal.py", "from ... import cpu", "gameroom.cpu"),
        ("gameroom/tables/table.py", "def late():\n from ..bot.text import size", "gameroom.bot"),
        ("gameroom/cli/main.py", "import supybot.conf", "supybot"),
        ("gameroom/cpu/undercut/levels.py", "import numpy", "numpy"),
    ],
)
def test_a_wrong_import_is_noticed(path, source, found):
    assert forbidden_imports(Path(path), source) == {found}
