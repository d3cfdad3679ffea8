"""Finds the strings for people in the source."""

import ast
import re
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from gameroom.games import GAMES
from gameroom.i18n import unwrapped

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = ("gameroom", *GAMES)
HELP_NOTE = "A command's help: its syntax, a blank line, and the text."


class Found(NamedTuple):
    # For a plural, the pair of forms.
    english: object
    place: str
    notes: list


@cache
def modules(package):
    """(path, lines, tree) of each module. The `gameroom` command is English."""
    paths = sorted((CHECKOUT / package).rglob("*.py"))
    sources = {path.relative_to(CHECKOUT): path.read_text(encoding="utf-8") for path in paths}
    return [
        (path, source.split("\n"), ast.parse(source))
        for path, source in sources.items()
        if path.parts[1] != "cli"
    ]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def _markers():
    """How many strings each marking function takes. GameError and its subclasses take one."""
    trees = [tree for package in PACKAGES for _, _, tree in modules(package)]
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    errors, found = set(), {"GameError"}
    while found - errors:
        errors |= found
        found = {node.name for node in classes if errors & set(map(name_of, node.bases))}
    return {**dict.fromkeys(("_", "N_", *errors), 1), "ngettext": 2}


def _english(node):
    if isinstance(node, ast.Call) and (count := _markers().get(name_of(node.func))):
        texts = [arg.value for arg in node.args[:count] if isinstance(arg, ast.Constant)]
        if len(texts) == count:
            return tuple(texts) if count > 1 else texts[0]
    elif isinstance(node, ast.ClassDef) and "GamePlugin" in map(name_of, node.bases):
        return ast.get_docstring(node)
    elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
        doc = ast.get_docstring(node) or ""
        # A help text begins with the command's syntax, which is no sentence.
        is_help = "\n\n" in doc and not doc.partition("\n")[0].endswith(".")
        if [name_of(arg.annotation) for arg in node.args.args] == ["Call"] and is_help:
            return doc
    return None


def _notes(lines, node):
    """A `Translators:` comment that ends on the line above."""
    above = map(str.strip, reversed(lines[: node.lineno - 1]))
    comment = [line[1:].strip() for line in takewhile(lambda line: line.startswith("#"), above)]
    return re.findall("Translators: (.*)", " ".join(reversed(comment)))


@cache
def strings(package):
    """In the order of the source."""
    found = []
    for path, lines, tree in modules(package):
        marked = [(node, english) for node in ast.walk(tree) if (english := _english(node))]
        for node, english in sorted(marked, key=lambda pair: pair[0].lineno):
            notes = _notes(lines, node)
            if isinstance(english, str) and "\n" in english:
                english = unwrapped(english)
                notes += [HELP_NOTE] * ("\n" in english)
            if not re.fullmatch(r"\{\w+\}", str(english)):
                found.append(Found(english, f"{path}:{node.lineno}", notes))
    return found
