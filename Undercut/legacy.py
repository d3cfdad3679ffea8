"""Imports the options that the old Undercut plugin kept in pickles."""

from __future__ import annotations

import pickletools
import re
from pathlib import Path
from urllib.parse import quote

from supybot import conf, log

from gameroom.bot.options import Options, can_hold_options

_FILE_NAME = re.compile(r"(?P<network>.+?)\.(?P<channel>[#&!].*)\.options", re.DOTALL)
_MAX_BYTES = 65536
_CONSTANTS = {"NEWTRUE": True, "NEWFALSE": False, "NONE": None}
_LITERAL = re.compile(r"(SHORT_)?(BIN)?(UNICODE8?|STRING|INT[12]?|LONG[14]?|FLOAT)")
_STRUCTURE = {"PROTO", "FRAME", "EMPTY_DICT", "DICT", "MARK", "SETITEM", "SETITEMS", "STOP"}


def read_options(data: bytes) -> dict[object, object]:
    """Read a pickled flat dict from its opcodes. Nothing is unpickled, so nothing can run."""
    items: list[object] = []
    memo: dict[object, object] = {}
    for opcode, argument, _ in pickletools.genops(data):
        if opcode.name in _CONSTANTS:
            items.append(_CONSTANTS[opcode.name])
        elif _LITERAL.fullmatch(opcode.name):
            items.append(argument)
        elif opcode.name == "MEMOIZE" or opcode.name.endswith("PUT"):
            memo[len(memo) if argument is None else argument] = items[-1] if items else None
        elif opcode.name.endswith("GET") and argument in memo:
            items.append(memo[argument])
        elif opcode.name not in _STRUCTURE or (items and opcode.name.endswith("DICT")):
            raise ValueError("it holds more than plain options")
    return dict(zip(items[::2], items[1::2]))


def import_options(options: Options) -> None:
    """Import each file once. The files stay as they are, and so does any value set since."""
    imported = options.group.imported_files
    done = set(imported())
    for path in sorted(Path(conf.supybot.directories.data(), "undercut").glob("*.options")):
        name = _FILE_NAME.fullmatch(path.name)
        mark = quote(path.name, safe="#", errors="surrogateescape")
        if not name or mark in done or not can_hold_options(name["channel"]):
            continue
        try:
            with path.open("rb") as file:
                values = read_options(file.read(_MAX_BYTES))
        except (OSError, ValueError) as error:
            log.warning("Undercut cannot import %s: %s", path, error)
            continue
        _apply(options, values, name["network"], name["channel"])
        log.info("Undercut has imported %s.", path)
        done.add(mark)
    if done != set(imported()):
        # The mark is in the registry too, so that a crash keeps or loses it with the values.
        imported.setValue(done)


def _apply(options: Options, values: dict[object, object], network: str, channel: str) -> None:
    for name, option in options.by_channel.items():
        if values.get(name) is None or options.is_set(name, network, channel):
            continue
        value = option.read(str(values[name]).strip())
        if value is None:
            log.warning("Undercut skips the old %s of %s, which is not valid.", name, channel)
        else:
            options.set(name, value, network, channel)
