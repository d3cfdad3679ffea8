"""The files keep up with the source. `make messages` updates them, and lists what is left."""

import pytest

from gameroom.bot.limnoria import po

from . import catalogues
from .strings import PACKAGES


def entries(catalog):
    """Without the wrapping and the flags, which change with Babel's version."""
    messages = (message for message in catalog if message.id)
    return {message.id: " ".join(message.auto_comments).split() for message in messages}


@pytest.mark.parametrize("package", PACKAGES)
def test_the_template_is_not_stale(package):
    fresh = catalogues.written(catalogues.template(package), catalogues.header(package))
    stored = catalogues.template_path(package).read_text(encoding="utf-8")
    assert entries(catalogues.parsed(stored)) == entries(catalogues.parsed(fresh))


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_the_translation_is_whole_and_the_bot_reads_all_of_it(package, language):
    text = catalogues.po_path(package, language).read_text(encoding="utf-8")
    assert [(why, found.english) for found, why in catalogues.faults(package, text)] == []
    catalog, unfit = po.read(text)
    assert unfit == []
    assert len(catalog.texts) + len(catalog.plurals) == len(catalogues.template(package))


def test_french_and_german_are_shipped():
    assert {"de", "fr"} <= set(catalogues.LANGUAGES)
