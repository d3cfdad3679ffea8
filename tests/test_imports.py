"""Imports run one way, each plugin stands alone, and each part keeps to its own attributes."""

import ast
import sys
from dataclasses import fields
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

from gameroom.games import GAMES
from gameroom.sessions.players.people import Seat
from gameroom.sessions.table.table import Table, Turn

CHECKOUT = Path(__file__).resolve().parents[1]

CORE = {"gameroom.rules", "gameroom.sessions", "gameroom.store", "gameroom.cpu"}
FOR_PLUGINS = {*CORE, "gameroom.web", "gameroom.bot", "supybot"}
# What each part may import, besides itself and the standard library.
MAY_IMPORT = {
    "gameroom": {"gameroom.cli"},
    "gameroom.rules": set(),
    "gameroom.cpu": {"gameroom.rules"},
    "gameroom.store": {"gameroom.rules"},
    "gameroom.sessions": {"gameroom.rules"},
    "gameroom.web": CORE,
    "gameroom.bot": {*CORE, "gameroom.web", "supybot"},
    "gameroom.cli": {"gameroom.rules", "gameroom.cpu", "prompt_toolkit"},
    **dict.fromkeys(GAMES, FOR_PLUGINS),
}
# These run only for `make tables`.
MAY_USE_NUMPY = {"gameroom/cpu/undercut/build.py", "gameroom/cpu/undercut/induction.py"}

# Of the standard library, what reads no clock and does no I/O. `random` is for the type of the
# source that is handed in, and `uuid` for a new table's id.
PURE = {
    *("__future__", "abc", "bisect", "collections", "contextlib", "copy", "dataclasses", "enum"),
    *("functools", "heapq", "itertools", "math", "operator", "random", "re", "string", "typing"),
    *("unicodedata", "uuid"),
}
TABLE_FIELDS = {field.name for kind in (Table, Turn, Seat) for field in fields(kind)}
NAMED_TUPLE_API = {"_asdict", "_fields", "_make", "_replace"}
INTERNALS = Path("gameroom/bot/limnoria/internals.py")

SOURCES = {
    path.relative_to(CHECKOUT): path.read_text(encoding="utf-8")
    for top in ("gameroom", *GAMES)
    for path in sorted((CHECKOUT / top).rglob("*.py"))
}

needs_stdlib_names = pytest.mark.skipif(
    sys.version_info < (3, 10), reason="3.9 has no list of the standard library"
)


@cache
def nodes(source):
    return list(ast.walk(ast.parse(source)))


def package_of(path):
    return ".".join(path.parent.parts)


def faults(check, paths=SOURCES):
    assert paths
    return {str(path): found for path in paths if (found := check(path, SOURCES[path]))}


def part_of(module):
    top, second, *_ = *module.split("."), ""
    is_subpackage = top == "gameroom" and second and (CHECKOUT / top / second).is_dir()
    return f"{top}.{second}" if is_subpackage else top


def imported_names(path, source):
    """In full, wherever the import stands: also in a function, or for the type checker alone."""
    for node in nodes(source):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package_of(path))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def forbidden_imports(path, source):
    part = part_of(package_of(path))
    allowed = {part, "gameroom", *MAY_IMPORT[part], *sys.stdlib_module_names}
    if path.as_posix() in MAY_USE_NUMPY:
        allowed.add("numpy")
    return set(map(part_of, imported_names(path, source))) - allowed


@needs_stdlib_names
def test_every_import_runs_the_right_way():
    assert {part_of(package_of(path)) for path in SOURCES} == set(MAY_IMPORT)
    assert faults(forbidden_imports) == {}


@needs_stdlib_names
@pytest.mark.parametrize(
    ("path", "source", "found"),
    [
        ("Undercut/plugin.py", "from Leviathan.plugin import Class", "Leviathan"),
        ("Leviathan/plugin.py", "import Undercut", "Undercut"),
        ("gameroom/rules/leviathan/deal.py", "from ... import cpu", "gameroom.cpu"),
        (
            "gameroom/sessions/table/table.py",
            "def late():\n from ...bot.text import size",
            "gameroom.bot",
        ),
        ("gameroom/cli/main.py", "import supybot.conf", "supybot"),
        ("gameroom/cpu/undercut/levels.py", "import numpy", "numpy"),
    ],
)
def test_a_wrong_import_is_noticed(path, source, found):
    assert forbidden_imports(Path(path), source) == {found}


def circle(sources):
    """The modules of one circle of imports, if there is one."""
    paths = {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): path for path in sources
    }
    graph = {module: set() for module in paths}
    for module, path in paths.items():
        for name in imported_names(path, sources[path]):
            run = [other for other in paths if f"{name}.".startswith(f"{other}.")]
            # The packages on the way are run too, but the importer's own have begun already.
            graph[module].update(other for other in run if not f"{module}.".startswith(f"{other}."))
            graph[module].update({max(run, key=len)} - {module} if run else ())
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_no_imports_run_in_a_circle():
    assert circle(SOURCES) == set()


@pytest.mark.parametrize(
    ("second", "found"),
    [
        ("from . import c", set()),
        ("from . import a", {"p.a", "p.b"}),
        ("if TYPE_CHECKING:\n from .a import A", {"p.a", "p.b"}),
        ("def late():\n import p.a", {"p.a", "p.b"}),
        ("from . import A", {"p", "p.a", "p.b"}),
        ("from .q.d import D", {"p.b", "p.q"}),
    ],
)
def test_a_circle_is_noticed(second, found):
    sources = {
        "p/__init__.py": "from .a import A",
        "p/a.py": "from .b import B",
        "p/b.py": second,
        "p/c.py": "",
        "p/q/__init__.py": "import p.b",
        "p/q/d.py": "",
    }
    assert circle({Path(path): source for path, source in sources.items()}) == found


def parts_of_bot(sources):
    """Each folder of `bot/` as one module, with all the imports of its files."""
    merged = {}
    for path, source in sources.items():
        if path.parts[:2] == ("gameroom", "bot") and path.parts[2] != "__init__.py":
            names = (name.split(".") for name in imported_names(path, source))
            lines = [f"import {name[2]}" for name in names if name[:2] == ["gameroom", "bot"]]
            merged.setdefault(Path(path.parts[2]).with_suffix(".py"), []).extend(lines)
    return {path: "\n".join(lines) for path, lines in merged.items()}


def test_no_imports_run_in_a_circle_between_the_folders_of_the_bot():
    assert circle(parts_of_bot(SOURCES)) == set()
    wrong = {**SOURCES, Path("gameroom/bot/commands/new.py"): "from ..incoming import routing"}
    assert {"commands", "incoming"} <= circle(parts_of_bot(wrong))


def games_imported(path, source):
    words = {word for name in imported_names(path, source) for word in name.lower().split(".")}
    return words & {game.lower() for game in GAMES}


def test_the_shared_layers_import_no_game():
    shared = {f"gameroom.{name}" for name in ("store", "sessions", "bot", "web")}
    assert faults(games_imported, [p for p in SOURCES if part_of(package_of(p)) in shared]) == {}
    wrong = "from ..rules.leviathan.settings import Settings"
    assert games_imported(Path("gameroom/store/reading.py"), wrong) == {"leviathan"}


def impurities(path, source):
    imported = {name.partition(".")[0] for name in imported_names(path, source)}
    used = {node.id for node in nodes(source) if isinstance(node, ast.Name)}
    return (imported - {"gameroom", *PURE}) | (used & {"open", "print", "input"})


def test_the_sessions_use_no_limnoria_clock_or_io():
    beneath = [Path("gameroom/text.py"), Path("gameroom/i18n.py")]
    tables = [path for path in SOURCES if part_of(package_of(path)) == "gameroom.sessions"]
    assert faults(impurities, tables + beneath) == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [("from time import time", "time"), ("import supybot.log", "supybot"), ("open('f')", "open")],
)
def test_an_impurity_is_noticed(source, found):
    assert impurities(Path("gameroom/sessions/table/play.py"), source) == {found}


def attributes(source):
    """(owner, name, whether it is changed), also through `getattr` and its kin."""
    for node in nodes(source):
        if isinstance(node, ast.Attribute):
            yield node.value, node.attr, not isinstance(node.ctx, ast.Load)
        elif isinstance(node, ast.Call) and len(node.args) > 1:
            function, name = getattr(node.func, "id", ""), node.args[1]
            if function.endswith("attr") and isinstance(name, ast.Constant):
                yield node.args[0], name.value, function in ("setattr", "delattr")


def is_self(node):
    return isinstance(node, ast.Name) and node.id in ("self", "cls")


def table_changes(path, source):
    """It goes by the attribute's name, whatever the type of its owner."""
    return {
        f"{ast.unparse(owner)}.{name}"
        for owner, name, is_changed in attributes(source)
        if is_changed and name in TABLE_FIELDS and not is_self(owner)
    }


def test_only_the_machine_changes_a_table():
    users = [
        path for path in SOURCES if "gameroom.sessions" in MAY_IMPORT[part_of(package_of(path))]
    ]
    # These are IRC messages.
    assert faults(table_changes, users) == {
        str(INTERNALS): {"copy.channel"},
        "gameroom/bot/limnoria/permissions.py": {"msg.channel"},
    }


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("self.table.phase = None", "self.table.phase"),
        ("table.turn.used += 1", "table.turn.used"),
        ("count, seat.presence = 1, 'x'", "seat.presence"),
        ("setattr(seat, 'knows_turn', True)", "seat.knows_turn"),
    ],
)
def test_a_change_to_a_table_is_noticed(source, found):
    assert table_changes(Path("gameroom/bot/plugin.py"), source) == {found}


@cache
def our_members():
    """The names that the project's own classes define."""
    names = set()
    for source in SOURCES.values():
        names |= {name for owner, name, is_set in attributes(source) if is_set and is_self(owner)}
        classes = (node for node in nodes(source) if isinstance(node, ast.ClassDef))
        for member in (member for node in classes for member in node.body):
            targets = getattr(member, "targets", [getattr(member, "target", None)])
            names |= {getattr(member, "name", ""), *(getattr(each, "id", "") for each in targets)}
    return names


def others_private_names(path, source):
    used = {name for _, name, _ in attributes(source)} - our_members() - NAMED_TUPLE_API
    imported = (name for name in imported_names(path, source) if name.startswith("supybot."))
    used.update(word for name in imported for word in name.split("."))
    return {name for name in used if name.startswith("_") and not name.endswith("_")}


def test_limnorias_private_parts_are_used_in_one_module():
    users = [path for path in SOURCES if "supybot" in MAY_IMPORT[part_of(package_of(path))]]
    found = faults(others_private_names, users)
    assert list(found) == [str(INTERNALS)], found


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("node._children", "_children"),
        ("self._setValue(1)", "_setValue"),
        ("getattr(node, '_wasSet')", "_wasSet"),
        ("from supybot.log import _logger", "_logger"),
    ],
)
def test_a_private_part_is_noticed(source, found):
    assert others_private_names(Path("gameroom/bot/options.py"), source) == {found}
