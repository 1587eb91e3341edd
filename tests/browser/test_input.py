"""Taps and keys just off the usual path."""

import pytest
from playwright.sync_api import expect

from player import click, follow, go, listed_moves, press, reach, settle, square, status, visit

FRIEND = "#play?opponent=friend"
IOS_AUDIO = """
window.resumed = 0;
window.AudioContext = class { state = "interrupted"; async resume() { resumed++; } };
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(page, target, shown, tap):
    """The second tap comes as soon as the first has changed the page, and within the time of a double tap."""
    spot = middle(reach(page, target) if isinstance(target, str) else target)
    expect(page.locator(".shield")).to_have_count(0)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    tap(*spot)
    expect(shown).to_be_visible()
    tap(*spot)
    page.clock.resume()
    expect(page.locator(".shield")).to_have_count(0)


@pytest.mark.parametrize(("width", "height", "touch"), [(360, 740, True), (1440, 900, False)])
def test_a_double_tap_does_one_thing(new_context, width, height, touch):
    page = new_context(viewport={"width": width, "height": height}, has_touch=touch).new_page()
    page.clock.install()
    tap, dialog = page.touchscreen.tap if touch else page.mouse.click, page.get_by_role("dialog")
    visit(page, "#play?opponent=5")
    twice(page, "New game", dialog, tap)
    expect(dialog).to_be_visible()
    expect(dialog.locator("[type=checkbox]:checked")).to_have_count(0)
    press(page, "Close")
    twice(page, "Resign", dialog, tap)
    expect(dialog).to_be_visible()
    twice(page, "Resign", page.get_by_role("button", name="Rematch"), tap)
    twice(page, "Rematch", page.get_by_role("link", name="New to checkers?"), tap)
    status(page).to_have_text("Your turn, Dark.")
    expect(page.locator(".hinted, [data-square][aria-pressed]")).to_have_count(0)

    follow(page, "#play?opponent=5&fen=B:W14:B10")
    click(page, 10)
    twice(page, square(page, 17), page.locator(".ending"), tap)
    settle(page)
    expect(page.locator(".ending")).to_be_visible()

    page.goto("./#learn/board")
    lesson = page.locator(".lesson.current")
    for number in (11, 15):
        lesson.locator(f'[data-cell="{number}"]').click()
    twice(page, lesson.get_by_role("link", name="Next lesson"), lesson.get_by_role("button", name="Show me"), tap)
    settle(page)
    expect(lesson.locator(".route")).to_have_count(0)


def test_back_leaves_no_dialog_to_come_back_to(page):
    visit(page, "#games")
    go(page, "Play")
    press(page, "New game")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    go(page, "Play")
    click(page, 11, 15)
    expect(listed_moves(page).first).to_have_text("11-15")


def test_keys_go_where_they_are_meant(page):
    page.add_init_script(IOS_AUDIO)
    visit(page, f"{FRIEND}&variant=russian&fen=B:Wa1,c1,e1:Bc7,e7,h8")
    page.locator('[data-square][tabindex="0"]').focus()
    page.keyboard.type("C7-D6\n")
    expect(listed_moves(page)).to_have_text(["c7-d6"])
    assert page.evaluate("resumed") > 0
    page.keyboard.press("Control+z")
    expect(listed_moves(page)).to_have_count(0)
    page.keyboard.press("?")
    expect(page.get_by_text("Show this list")).to_be_in_viewport()
    page.keyboard.press("Escape")

    follow(page, "#play?opponent=5&fen=B:W17:B14")
    click(page, 14, 21)
    page.get_by_role("button", name="Rematch").press("Enter")
    status(page).to_contain_text("Your turn")
    expect(page.locator('[data-square][tabindex="0"]')).to_be_focused()
    page.keyboard.type("14x21\n")
    status(page).to_contain_text("Dark wins")


def test_a_form_outlasts_a_dragged_selection_and_a_reload_and_enter_completes_it(page):
    visit(page, "#analyse")
    press(page, "Game details")
    title = page.get_by_label("Title or event")
    title.press_sequentially("Club night")
    page.mouse.move(*middle(title))
    page.mouse.down()
    page.mouse.move(5, 300)
    page.mouse.up()
    page.wait_for_function("() => sessionStorage[`crownhead:${location.pathname}:own:form`]?.includes('Club night')")
    page.reload()
    expect(title).to_have_value("Club night")
    title.press("Enter")
    expect(page.get_by_role("heading", name="Club night")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Game details")
    expect(page.locator("dialog[open]")).to_be_visible()
    page.mouse.click(5, 300)  # which closes only a sheet with nothing to type in
    press(page, "Close")
    press(page, "Settings")
    expect(page.locator("dialog[open]")).to_be_visible()
    page.mouse.click(5, 300)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_closed_dialog_stays_closed_when_another_opens_before_python_answers(page):
    visit(page, "#analyse")
    settings = page.get_by_role("button", name="Settings", exact=True).last.element_handle()
    press(page, "Game details")
    titles = page.get_by_role("button", name="Close", exact=True).evaluate(
        """async (close, settings) => {
          close.click();
          settings.click();
          await Promise.resolve();
          return [...document.querySelectorAll("dialog[open] > header h2")].map((title) => title.textContent);
        }""",
        settings,
    )
    assert titles == ["Settings"]


def test_a_finger_that_taps_a_square_twice_has_tapped_it_once(new_context):
    page = new_context(viewport={"width": 360, "height": 740}, has_touch=True).new_page()
    visit(page, FRIEND)
    touch = page.context.new_cdp_session(page)

    def tap(number, *seconds):
        x, y = middle(square(page, number))
        for second in seconds:
            for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                touch.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + second}
                )
        settle(page)

    began, selected = page.evaluate("Date.now() / 1000"), page.locator("[data-square][aria-pressed]")
    tap(11, 0, 0.2)
    expect(selected).to_have_count(1)
    tap(11, 1)
    expect(selected).to_have_count(0)
    tap(11, 2)
    tap(15, 3, 3.2)
    status(page).to_have_text("Light to move.")
