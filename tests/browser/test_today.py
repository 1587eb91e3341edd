"""Today's card, and the picture that is drawn while Python starts."""

import pytest
from playwright.sync_api import expect

from axe import violations
from player import click, listed_moves, press, ready, settle, visit

WATCH = """new MutationObserver(() => (window.sawEnding ||= Boolean(document.querySelector(".ending"))))
  .observe(document, { subtree: true, childList: true })"""


@pytest.mark.painted
def test_a_returning_player_never_sees_the_last_game_and_is_led_through_today(page):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page)
    click(page, 11, 15)
    expect(listed_moves(page)).to_have_count(2)
    press(page, "Resign")
    page.locator("dialog .primary").click()
    expect(page.locator(".ending")).to_be_visible()
    settle(page)
    context = page.context
    page.close()

    page = context.new_page()
    page.set_viewport_size({"width": 360, "height": 740})
    page.add_init_script(WATCH)
    page.goto("./")
    ready(page)
    expect(page.locator(".today li")).to_have_text(["Lessons from the guide", "A game against Echo"])
    assert not page.evaluate("window.sawEnding")
    assert page.locator("#masthead, .play").locator("a:visible, button:visible, select:visible").count() <= 12
    assert violations(page) == []
    press(page, "Start")
    press(page, "Skip this step")
    expect(page.locator(".player.top")).to_contain_text("Echo")
    expect(page.locator(".today")).to_have_count(0)
