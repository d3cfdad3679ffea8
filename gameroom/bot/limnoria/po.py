"""Reads a .po file. Limnoria's reader knows no plurals, and Python's only compiled files."""

from __future__ import annotations

import gettext
import re
from collections.abc import Iterator
from string import Formatter
from typing import Callable

from ...i18n import Catalog, unwrapped

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[[0-9]\])?)?\s*"((?:[^"\\]|\\.)*)"')
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([0-9]+)\s*;\s*plural\s*=([^;\n]+)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def read(source: str) -> tuple[Catalog, list[str]]:
    """Return the translations, and the English of those left out as unfit. Raises ValueError."""
    catalog, unfit = Catalog(), []
    form_count, rule = 2, "n != 1"
    for entry in _entries(source):
        english = entry["msgid"]
        forms = [entry[key] for key in sorted(entry) if key.startswith("msgstr")]
        if not english:
            if found := _PLURAL_FORMS.search("".join(forms)):
                form_count, rule = int(found[1]), found[2]
        elif "fuzzy" in entry or not (forms and all(forms)):
            continue
        elif len(forms) != (form_count if "msgid_plural" in entry else 1) or not _fit(entry, forms):
            unfit.append(english)
        elif "msgid_plural" in entry:
            catalog.plurals[english] = _plural(forms, rule)
        else:
            catalog.texts[unwrapped(english) if "\n" in english else english] = forms[0]
    return catalog, unfit


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    """List a text's placeholders, each with its format and conversion. Raises ValueError for a
    stray brace."""
    fields = Formatter().parse(text)
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}


def _fit(entry: dict[str, str], forms: list[str]) -> bool:
    """Whether the translation's placeholders are known.

    A placeholder that the English lacks would raise an error in the middle of a game.
    """
    try:
        known = placeholders(entry["msgid"] + entry.get("msgid_plural", ""))
        return all(placeholders(form) <= known for form in forms)
    except ValueError:
        return False


def _plural(forms: list[str], rule: str) -> Callable[[int], str]:
    choose = gettext.c2py(rule.strip())
    return lambda count: forms[min(choose(count), len(forms) - 1)]


def _entries(source: str) -> Iterator[dict[str, str]]:
    """Yield each entry's strings by their keywords, with the key "fuzzy" if it is."""
    entry: dict[str, str] = {}
    key = ""
    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        if key.startswith("msgstr") and line.startswith(("#", "msgid", "msgctxt")):
            yield entry
            entry, key = {}, ""
        if line.startswith("#,") and "fuzzy" in line:
            entry["fuzzy"] = ""
        elif line.startswith("#~"):
            # The flag was that of this obsolete entry.
            entry.pop("fuzzy", None)
        elif line and not line.startswith("#"):
            found = _LINE.fullmatch(line)
            key = (found[1] or key) if found else ""
            if not (found and key) or (key.startswith("msgstr") and "msgid" not in entry):
                raise ValueError(f"line {number} is not part of an entry")
            text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), found[2])
            entry[key] = entry.get(key, "") + text
    if key.startswith("msgstr"):
        yield entry
