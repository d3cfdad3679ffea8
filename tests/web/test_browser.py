"""The pages in headless Chromium, served by Limnoria's own HTTP server."""

import json
import shutil
from contextlib import ExitStack

import pytest
from supybot import i18n

from gameroom.bot.limnoria.i18n import CATALOGS
from gameroom.store import Store
from Leviathan.pages import PAGES as LEVIATHAN
from tests.store.games import RECORD, finished
from Undercut.pages import PAGES as UNDERCUT

from .pages import LEVIATHAN_GAMES, MARKUP, ODD_CHANNEL, ODD_NETWORK, QUOTES, unverified

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="not installed: chromium")

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
GAMES = {"undercut": (UNDERCUT, RECORD), "leviathan": (LEVIATHAN, LEVIATHAN_GAMES[0])}
LONG = unverified("W" * 30)

# Anything wider than the screen, or than a box that would then have to scroll sideways.
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll('.scroll')]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText.slice(0, 60))"""
COLOURS = """() => ['backgroundColor', 'color'].map(
    name => getComputedStyle(document.body)[name].match(/\\d+/g).map(Number))"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def language(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(i18n, "currentLocale", request.param)
        CATALOGS.load()
        yield
    CATALOGS.load()


@pytest.fixture
def base(tmp_path, serve):
    with ExitStack() as stack:
        for name, (pages, record) in GAMES.items():
            store = Store(tmp_path / name)
            stack.callback(store.close)
            for players in ((MARKUP, QUOTES), (LONG, MARKUP)):
                store.history.add(
                    finished(*players, record=record, channel=ODD_CHANNEL, network=ODD_NETWORK)
                )
            serve(name, store.history, pages).start()
        yield serve.url


@pytest.mark.parametrize(
    ("width", "scheme", "language"),
    [(320, "dark", "en"), (320, "light", "fr"), (320, "light", "de"), (1100, "light", "en")],
    indirect=["language"],
)
def test_every_page_fits_is_styled_and_asks_for_nothing_else(
    browser, base, width, scheme, language
):
    with browser.new_context(viewport={"width": width, "height": 700}, color_scheme=scheme) as tab:
        page = tab.new_page()
        complaints, requests, visited = [], [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        for name in GAMES:
            for path in ("", "rules", "players/3", "games/2"):
                visited.append(f"{base}/{name}/{path}")
                page.goto(visited[-1])
                assert page.evaluate(OVERFLOWING) == [], visited[-1]
                background, ink = map(sum, page.evaluate(COLOURS))
                assert (ink - background if scheme == "dark" else background - ink) > 500
                assert page.locator("script, img, i").count() == 0
        assert page.locator(".snake[role=img]:visible").count() == 1
        assert (complaints, requests) == ([], visited)


def test_from_the_leaderboard_to_a_downloaded_record(browser, base):
    with browser.new_context() as tab:
        page = tab.new_page()
        page.goto(f"{base}/undercut")
        page.get_by_role("link", name=QUOTES.name).click()
        page.get_by_role("link", name="#1").click()
        assert page.locator("h1").inner_text() == f"{MARKUP.name} wins"
        assert ODD_CHANNEL in page.locator(".lede").inner_text()
        assert page.title() == f"{MARKUP.name} v {QUOTES.name} · Undercut"
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the record").click()
        assert json.loads(download.value.path().read_bytes())["moves"] == RECORD["moves"]
