"""The templates and the .po files, through Babel."""

import re
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from gameroom.bot.limnoria.po import placeholders

from .strings import CHECKOUT, PACKAGES, strings

LANGUAGES = sorted(
    {path.stem for package in PACKAGES for path in (CHECKOUT / package).glob("locales/*.po")}
)
# Commands, characters, option names and whatever stands in backticks.
TYPED = re.compile(
    r"`[^`]+`|\b(?:uc|lv)[a-z]{3,}\b|\b[AEPRS][0-9]+[XY]\b|\b[a-z]+_[a-z_]+\b|/(?:msg|mode|accept)\b"
)


def template_path(package):
    return CHECKOUT / package / "messages.pot"


def po_path(package, language):
    return CHECKOUT / package / "locales" / f"{language}.po"


def template(package):
    catalog = Catalog()
    for found in strings(package):
        catalog.add(found.english, auto_comments=found.notes)
    return catalog


def header(package, language=None):
    """Babel's own has dates, and would change when no string has."""
    fields = [f"Project-Id-Version: {package}", "Content-Type: text/plain; charset=UTF-8"]
    if language:
        # Babel's French has a third form, for whole millions.
        rule = "nplurals=2; plural=(n > 1);" if language == "fr" else Catalog(language).plural_forms
        fields += [f"Language: {language}", f"Plural-Forms: {rule}"]
    return "\n".join(['msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)])


def written(catalog, head):
    output = BytesIO()
    write_po(output, catalog, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
    return f"{head}\n\n{output.getvalue().decode().strip()}\n"


def parsed(text):
    return read_po(BytesIO(text.encode()), abort_invalid=True)


def updated(package, text):
    """A .po file with the strings of the source. A reworded one keeps its translation, as fuzzy."""
    catalog = parsed(text)
    catalog.update(template(package))
    return written(catalog, text.split("\n\n")[0].strip())


def forms(text):
    return list(text) if isinstance(text, (tuple, list)) else [text]


def faults(package, text):
    """What a .po file lacks or has wrong, as (the string in the source, why)."""
    catalog = parsed(text)
    unique = {found.english: found for found in strings(package)}
    return [
        (found, why)
        for english, found in unique.items()
        if (why := fault(english, catalog.get(english), catalog.num_plurals))
    ]


def fault(english, message, form_count):
    if message is None or forms(message.id) != forms(english) or not all(forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    originals, translations = forms(english), forms(message.string)
    if message.pluralizable and len(translations) != form_count:
        return "wrong number of plural forms"
    for index, text in enumerate(translations):
        # Only the first form may do without a placeholder that the English singular lacks.
        models = originals[-1:] if index else originals
        try:
            if placeholders(text) not in map(placeholders, models):
                return "changed placeholder"
        except ValueError:
            return "stray brace"
        if re.findall("\n+", text) != re.findall("\n+", originals[0]):
            return "changed line breaks"
        if lost := [word for word in TYPED.findall(originals[0]) if word not in text]:
            return f"must keep {lost[0]}"
    return None
