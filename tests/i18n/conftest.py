import pytest
from supybot import i18n as limnoria

from gameroom.bot.limnoria import i18n

from . import pseudo
from .strings import PACKAGES


@pytest.fixture
def locales(tmp_path, monkeypatch):
    """The pseudo-language's files, by package. They are read when the bot changes to it."""
    paths = {package: tmp_path / f"{package}.po" for package in PACKAGES}
    for package, path in paths.items():
        path.write_text(pseudo.po_file(package), encoding="utf-8")
    shipped = i18n.po_path

    def po_path(package, language):
        return paths[package.name] if language == pseudo.CODE else shipped(package, language)

    monkeypatch.setattr(i18n, "po_path", po_path)
    return paths


@pytest.fixture
def speak(stage, locales):
    if limnoria.conf is None:
        # Limnoria's start-up script does this, which registers supybot.language.
        limnoria.import_conf()
    return lambda language: stage.set("language", pseudo.CODE if language == "pseudo" else language)
