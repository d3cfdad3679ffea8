"""A running tournament's page in headless Chromium."""

import pytest

from tests.web import test_browser as web

browser, pytestmark = web.browser, web.pytestmark


@pytest.mark.parametrize("width", [320, 390, 820, 1280])
def test_nothing_scrolls_sideways_and_a_finger_can_hit_a_game(browser, night, width):
    night.begin(" ".join(f"{'n' * 28}{number:02}" for number in range(12)))
    for _ in range(8):
        night.play(*night.games[0])
    with browser.new_context(viewport={"width": width, "height": 700}) as tab:
        page = tab.new_page()
        page.set_content(night.page().body.decode())
        assert page.evaluate(web.OVERFLOWING) == []
        boxes = [link.bounding_box() for link in page.locator("a.game").all()]
        assert len(boxes) == 16
        assert min(min(box["width"], box["height"]) for box in boxes) >= 40
