"""The guide, as a newcomer uses it."""

import re

import pytest
from playwright.sync_api import expect

from crownhead.coach.course.answers import lines_of
from guide import LESSONS, TO_DO, perfect_move, readers_moves
from player import click, press, ready, status, visit

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def lesson_on(page, name):
    return page.locator(f'[id="learn/{name}"]')


def cell(lesson, number):
    return lesson.locator(f'[data-cell="{number}"]')


def reaches(lesson, state):
    expect(lesson.locator(".live .reply")).to_have_attribute("data-state", state)


def on_show(lesson):
    """It is the only one, and fits the screen above the navigation."""
    expect(lesson.locator("h4")).to_be_in_viewport()
    expect(lesson.page.locator(".lesson:visible")).to_have_count(1)
    assert lesson.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def swipe(page, start, end):
    """Move one finger from the middle of one element to the middle of another."""
    session = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = (
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for box in (start.bounding_box(), end.bounding_box())
    )
    for step in range(11):
        point = {"x": x + (to_x - x) * step / 10, "y": y + (to_y - y) * step / 10}
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture
def phone(new_context):
    return new_context(**PHONE).new_page()


def test_the_whole_guide_on_a_phone_with_the_server_gone(phone, site):
    visit(phone)
    expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    visit(phone, "#learn")
    expect(phone.locator(".next-lesson .diagram")).to_be_in_viewport(ratio=1)
    for data in TO_DO:
        phone.locator(f'nav [href="#learn/{data.name}"]').tap()
        lesson = lesson_on(phone, data.name)
        on_show(lesson)
        for index, task in enumerate(data.tasks):
            line = lines_of(task)[0]
            if index:
                lesson.get_by_role("button", name="Next", exact=True).tap()
            expect(lesson.locator(".live .ask")).to_contain_text(task.ask)
            if not line.handover:
                lesson.get_by_role("button", name="Watch").tap()
            for move in readers_moves(line):
                expect(lesson.locator(f'[data-at="{move.start}"].movable')).to_be_attached()
                for number in move.path:
                    cell(lesson, number).tap()
            expect(lesson.locator(".live .reply p")).to_have_text(line.said)
            expect(lesson.locator(".live .reply")).to_be_in_viewport(ratio=1)
        expect(lesson.locator(".onward")).to_be_visible()
        phone.go_back()
    visit(phone, "#learn")
    expect(phone.locator("#guide-progress")).to_contain_text("All done. You are ready to play!")
    expect(phone.locator("nav .finished")).to_have_count(len(TO_DO))
    expect(phone.locator("[data-square], #status")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.tables
def test_a_drill_with_the_server_gone(phone, site):
    visit(phone, "#learn/two-kings-against-one")
    lesson = lesson_on(phone, "two-kings-against-one")
    reaches(lesson, "asking")
    expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    visit(phone, "#learn/two-kings-against-one")
    reply = lesson.locator(".live .reply")
    for _ in range(10):
        reaches(lesson, "asking")
        shown = lesson.locator("[data-piece]").evaluate_all("all => all.map(({dataset}) => ({...dataset}))")
        move = perfect_move({square["cell"]: square["piece"] for square in shown})
        for number in move.path:
            cell(lesson, number).tap()
        expect(reply).not_to_have_attribute("data-state", "asking")
    expect(reply).to_contain_text("Caught!")


def test_the_guide_can_be_read_without_javascript(new_context):
    page = new_context(java_script_enabled=False).new_page()
    page.goto("./")
    for data in LESSONS.values():
        lesson = lesson_on(page, data.name)
        words = re.sub(r"\*\*|\[|\]\(.*?\)|^- ", "", data.text, flags=re.MULTILINE)
        assert lesson.locator(".lesson-text").inner_text().split() == f"{data.title} {words}".split()
        expect(lesson.get_by_role("img")).to_be_visible()
    expect(page.get_by_text("You took it!")).to_be_visible()
    page.get_by_role("navigation").get_by_role("link", name="Draws").click()
    expect(lesson_on(page, "draws")).to_be_in_viewport()


def test_the_text_comes_before_python_and_stays_put_when_the_boards_come_alive(phone):
    held = []
    phone.route("**/worker-*.js", lambda route: held.append(route))
    phone.goto("./#learn/kings")
    lesson = lesson_on(phone, "kings")
    on_show(lesson)
    expect(lesson.get_by_text("The board is getting ready")).to_be_visible()
    expect(lesson.locator(".answer")).to_be_hidden()
    phone.evaluate("document.fonts.ready")
    before = lesson.locator(".diagram").bounding_box(), phone.evaluate("document.body.scrollHeight")
    held[0].continue_()
    ready(phone)
    assert (lesson.locator("draughts-board").bounding_box(), phone.evaluate("document.body.scrollHeight")) == before


def test_on_one_page_and_on_paper_each_lesson_has_its_diagram_and_answer(page):
    visit(page, "#learn")
    page.get_by_role("link", name="whole guide").click()
    expect(page.locator(".answer:visible")).to_have_count(len(TO_DO))
    page.goto("./#learn/kings")
    reaches(lesson_on(page, "kings"), "asking")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".diagram:visible")).to_have_count(len(LESSONS))
    expect(page.locator(".answer:visible")).to_have_count(len(TO_DO))
    expect(page.locator(":is(draughts-board, button, nav):visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("color", "rgb(43, 36, 30)")


def test_a_finger_drags_a_piece_and_next_leads_on(phone):
    visit(phone, "#learn/support")
    lesson = lesson_on(phone, "support")
    on_show(lesson)
    swipe(phone, cell(lesson, 15), cell(lesson, 18))
    reaches(lesson, "wrong")
    expect(cell(lesson, 14)).to_have_attribute("data-piece", "light-man")

    lesson.get_by_role("button", name="Try again").tap()
    reaches(lesson, "asking")
    phone.get_by_role("link", name="Skip to the next lesson").tap()
    on_show(lesson_on(phone, "two-for-one"))
    phone.goto("./#learn/can-i-decline-a-jump")
    phone.get_by_role("link", name="Next lesson", exact=True).tap()
    on_show(lesson_on(phone, "can-men-jump-backwards"))


def test_a_lesson_by_keyboard(page):
    visit(page, "#learn/jumping")
    lesson = lesson_on(page, "jumping")
    reaches(lesson, "asking")
    cell(lesson, 14).focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    reaches(lesson, "right")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(lesson.locator(".live .reply")).to_contain_text("2 of 2")


def test_a_refused_move_leads_to_its_lesson_and_back(phone):
    visit(phone, "#play?opponent=friend&fen=B:W18,32:B12,14")
    expect(phone.locator(".guide")).to_be_hidden()
    expect(phone.locator(".guide draughts-board")).to_have_count(0)
    click(phone, 12)
    phone.get_by_role("link", name="See the rule").tap()
    expect(phone).to_have_url(re.compile("#learn/must_jump$"))
    on_show(lesson_on(phone, "must-jump"))
    phone.go_back()
    status(phone).to_have_text("You must jump when you can.")
    expect(phone.locator("draughts-board[main]")).to_be_in_viewport(ratio=1)


def test_a_link_opens_another_games_guide_and_one_tap_changes_it(phone):
    held = []
    phone.route("**/worker-*.js", lambda route: held.append(route))
    phone.goto("./#learn?variant=international")
    expect(phone.locator(".guide")).to_be_visible()
    expect(phone.locator(".guide h2")).to_be_hidden()  # the page's own guide is to another game
    held[0].continue_()
    expect(lesson_on(phone, "board").locator("[data-cell]")).to_have_count(50)
    expect(phone).to_have_url(re.compile("#learn/board$"))
    on_show(lesson_on(phone, "board"))
    phone.get_by_role("link", name="Lessons", exact=True).tap()
    switch = phone.locator("#guide-game select")
    for variant, title in ("czech", "Which jump comes first?"), ("english", "First Position"):
        switch.focus()
        switch.select_option(variant)
        expect(phone.locator(".guide")).to_have_attribute("data-edition", f"en/{variant}")
        expect(phone.get_by_role("navigation", name="Contents").get_by_role("link", name=title)).to_be_visible()
        expect(switch).to_be_focused()


def test_a_variation_starts_its_game_and_back_returns_to_it(phone):
    visit(phone, "#learn/international")
    phone.get_by_role("link", name="Play on the 10×10 board").tap()
    expect(phone.locator("[data-square]")).to_have_count(50)
    expect(phone.locator("draughts-board[main]")).to_be_in_viewport(ratio=1)
    phone.go_back()
    expect(lesson_on(phone, "international").locator("draughts-board")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 740)])
def test_the_invitation_takes_no_room_and_can_be_dismissed(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page)
    invitation = page.get_by_role("link", name="New to checkers?")
    expect(invitation).to_have_attribute("href", "#learn/board")
    expect(page.locator(".controls")).to_be_in_viewport(ratio=1)
    page.evaluate("document.fonts.ready")
    controls = page.locator(".controls").bounding_box()
    press(page, "Hide this invitation")
    expect(invitation).to_have_count(0)
    assert page.locator(".controls").bounding_box() == controls
    visit(page)
    expect(invitation).to_have_count(0)
