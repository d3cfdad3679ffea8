"""Every word on a page goes through a catalogue when the page is drawn."""

import re
from types import SimpleNamespace

import pytest

from gameroom.i18n import Catalog
from gameroom.rules import leviathan, undercut
from gameroom.web.markup import fill, tag
from gameroom.web.site import Site
from Leviathan.pages import PAGES as LEVIATHAN
from tests.store.games import ALICE, CAROL, HARD, RECORD, finished
from Undercut.pages import PAGES as UNDERCUT

from .pages import LEVIATHAN_GAMES, parse

NAMES = {"alice", "bob", "Bob", "carol", "libera", "Undercut", "Leviathan", "UTC"}
# What players type is the same in every language.
TYPED = {
    *" ".join((*leviathan.EXTRAS, *leviathan.VARIANTS, *undercut.VARIANTS)).split(),
    *(trigger for triggers in leviathan.TRIGGERS.values() for trigger in triggers),
    *("open", "mon", "goal", "hard", "flaunt"),
}


@pytest.fixture
def bracketed(monkeypatch):
    # Through the instances: the modules hold their bound methods.
    marked = SimpleNamespace(get=lambda text, english: f"⟦{text}⟧")
    monkeypatch.setattr(Catalog, "texts", property(lambda catalog: marked), raising=False)


def untranslated(response):
    page = re.sub(r"(?s)<style>.*</style>", "", response.body.decode())
    page = re.sub(r'<[^>]*aria-label="([^"]*)"[^>]*>|<[^>]*>', r" \1 ", page)
    count = 1
    while count:
        page, count = re.subn("⟦[^⟦⟧]*⟧", "", page)
    return set(re.findall("[A-Za-z]{2,}", page)) - NAMES - TYPED


@pytest.mark.parametrize(
    ("pages", "records"), [(UNDERCUT, [RECORD]), (LEVIATHAN, LEVIATHAN_GAMES[:20])]
)
def test_no_page_has_a_word_of_its_own(store, history, bracketed, pages, records):
    records = [*records, {**records[0], "moves": []}, {"moves": [[9, 9]]}]
    for record in records:
        history.add(finished(ALICE, CAROL, reason="timeout", record=record))
    history.add(finished(ALICE, HARD, record=records[0]))
    history.void(1)
    site = Site("x", lambda: history.public, pages)
    paths = ["", "rules", "players/1", "none", *(f"games/{n + 1}" for n in range(len(records)))]
    responses = [site.get(f"/x/{path}") for path in paths]
    store.close()
    responses += [site.get("/x/"), site.read_only("/x/"), site.failure("/x/")]
    for response in responses:
        assert untranslated(response) == set()
        assert '<html lang="⟦en⟧">' in response.body.decode()


def test_a_translation_may_move_the_markup_and_cannot_add_any():
    sentence = fill("<i>{second}</i> & {first}", first=tag("b", "{second}"), second="<")
    assert sentence == "&lt;i&gt;&lt;&lt;/i&gt; &amp; <b>{second}</b>"
    assert [part.tag for part in parse(sentence)] == ["b"]
