"""Reading .po files, and finding what is wrong with one."""

import ast

import pytest
from babel.messages import Message

from gameroom.bot.limnoria import po
from gameroom.rules.errors import BadRecord, GameError

from . import catalogues, pseudo
from .strings import PACKAGES, modules, name_of, strings

DAYS = ("{count} day", "{count} days")
RUSSIAN = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} день"
msgstr[1] "{count} дня"
msgstr[2] "{count} дней"
"""


def test_a_plural_follows_the_files_rule_also_in_an_error_within_an_error():
    catalog, _ = po.read(RUSSIAN)
    forms = [catalog.ngettext(*DAYS, count).split()[1] for count in (1, 2, 5, 11, 21)]
    assert forms == ["день", "дня", "дней", "дней", "день"]
    error = BadRecord("{why}!", why=GameError("{count} days", count=21))
    catalog.texts["{count} days"] = "{count} день"
    assert (str(error), error.translated(catalog.gettext)) == ("21 days!", "21 день!")


@pytest.mark.parametrize(
    ("entry", "read", "is_unfit"),
    [
        ('msgid "a {b}"\nmsgstr ""\n"\\"{b}\\" "\r\n"\\\\n"', '"{b}" \\n', False),
        ('#, fuzzy\n#~ msgid "x"\n#~ msgstr "y"\n\nmsgid "a {b}"\nmsgstr "c"', "c", False),
        ('#, fuzzy, python-brace-format\nmsgid "a {b}"\nmsgstr "c {b}"', "a {b}", False),
        ('msgid "a {b}"\nmsgstr ""', "a {b}", False),
        ('msgid "a {b}"\nmsgstr "{c}"', "a {b}", True),
        ('msgid "a {b}"\nmsgstr "{b:d}"', "a {b}", True),
        ('msgid "a {b}"\nmsgstr "{b"', "a {b}", True),
        ('msgid "a {b}"\nmsgid_plural "c"\nmsgstr[0] "d"', "a {b}", True),
    ],
)
def test_only_a_sound_translation_is_used(entry, read, is_unfit):
    catalog, unfit = po.read(f'{entry}\nmsgid "next"\nmsgstr "suivant"')
    assert (catalog.gettext("a {b}"), bool(unfit)) == (read, is_unfit)
    assert catalog.gettext("next") == "suivant"


@pytest.mark.parametrize(
    ("english", "translation", "why"),
    [
        (DAYS, ("{count} jour", "{count} jours"), None),
        (DAYS, ("{count} jour", ""), "missing"),
        (DAYS, ("{count} jour", "des jours"), "changed placeholder"),
        (DAYS, ("{count} jour",), "wrong number of plural forms"),
        ("{name} wins!", "{nom} gagne !", "changed placeholder"),
        ("{name} wins!", "{name gagne !", "stray brace"),
        ("<a>\n\nb", "<a> b", "changed line breaks"),
        ("Type lvhand.", "Tapez lvmain.", "must keep lvhand"),
    ],
)
def test_a_fault_is_noticed(english, translation, why):
    assert catalogues.fault(english, Message(english, translation), 2) == why


def test_an_update_keeps_the_translations_and_marks_a_reworded_one():
    whole = pseudo.po_file("Undercut")
    assert catalogues.faults("Undercut", whole) == []
    text = catalogues.updated("Undercut", whole.replace('"(undercut!)"', '"(undercut!!)"'))
    faults = [(found.english, why) for found, why in catalogues.faults("Undercut", text)]
    assert faults == [("(undercut!)", "fuzzy")]
    assert catalogues.updated("Undercut", text) == text


@pytest.mark.parametrize("package", PACKAGES)
def test_placeholders_have_names_and_no_string_is_half_of_another(package):
    for found in strings(package):
        for text in catalogues.forms(found.english):
            assert text == text.strip(), found.place
            assert all(name.isidentifier() for name, _, _ in po.placeholders(text)), found.place


def translated_at_import(node):
    if isinstance(node, ast.Call) and name_of(node.func) in ("_", "ngettext"):
        yield node.lineno
    elif not isinstance(node, (ast.FunctionDef, ast.Lambda)):
        for child in ast.iter_child_nodes(node):
            yield from translated_at_import(child)


@pytest.mark.parametrize("package", PACKAGES)
def test_nothing_is_translated_at_import(package):
    assert list(translated_at_import(ast.parse("class A:\n b = [_('c')]"))) == [2]
    trees = modules(package)
    assert [(path, line) for path, _, tree in trees for line in translated_at_import(tree)] == []
