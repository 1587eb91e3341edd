"""Keyboard, screen reader and WCAG checks across the whole app."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from axe import violations
from player import click, follow, listed_moves, press, settle, status, visit


def tour(page):
    """Visit every screen and dialog, and yield its name."""

    def dialog(*buttons):
        for name in buttons:
            press(page, name)
        expect(page.get_by_role("dialog")).to_be_visible()
        yield buttons[-1]
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)

    def screen(name, sign):
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page.locator(sign).first).to_be_visible()
        yield name

    yield "first visit"
    for name in ["Settings", "New game", "Show the rules", "Resign"]:
        yield from dialog(name)
    press(page, "Hint")
    press(page, "Which move?")
    press(page, "Why?")
    yield "a hint"
    click(page, 11, 15)
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    status(page).to_contain_text("resigned")
    follow(page, "#play?opponent=1&fen=B:W17,22,25:B1,6,11")
    click(page, 6, 9)
    expect(page.get_by_role("button", name="Take it back")).to_be_visible()
    yield "the coach after a blunder"
    follow(page, "#play?opponent=friend&fen=B:W17,22,25:B1,6,11")
    click(page, 6, 9, 17, 14, 1)
    status(page).to_contain_text("must jump")
    yield "a refusal"
    click(page, 9, 18, 22, 8)
    yield from dialog("Share this game")
    press(page, "Offer a draw")
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "a draw offer"
    press(page, "Accept")
    status(page).to_contain_text("A draw")
    expect(page.locator(".ending")).to_be_visible()
    yield "an ending"
    press(page, "Review the game")
    press(page, "Go through them")
    expect(page.locator(".card.blunder")).to_be_visible()
    yield "review"
    press(page, "Try again")
    expect(page.locator("[main] .movable").first).to_be_visible()
    yield "trying again"
    yield from screen("Practise", ".practise")
    page.get_by_role("button", name="Set homework").click()
    expect(page.locator(".homework .qr-code")).to_be_visible()
    yield "homework"
    page.keyboard.press("Escape")
    yield from screen("Progress: 0 stars", ".ladder")
    yield from screen("Practise", ".practise")
    page.get_by_role("link", name="Solve puzzles").click()
    expect(page.locator(".puzzles")).to_be_visible()
    yield "a puzzle"
    page.goto("./#openings")
    expect(page.locator(".book-lines button").first).to_be_visible()
    yield "ballots"
    press(page, "Drill as Light")
    expect(page.locator(".exercise")).to_be_visible()
    yield "an exercise"
    yield from screen("Learn", ".next-lesson")
    yield from screen("Start", ".task.live draughts-board")
    page.goto("./#course?lesson=two_for_one")
    expect(page.locator(".course")).to_be_visible()
    yield "a lesson of the course"
    yield from screen("Analyse", ".analyse")
    press(page, "Arrows")
    click(page, 14)
    expect(page.locator(".shape:not(.sketch)")).to_be_visible()
    yield "drawing"
    page.goto("./#practise")
    page.get_by_role("button", name="Untitled study").click()
    page.get_by_text("Share or print").click()
    yield "a set"
    page.get_by_role("button", name="Worksheet", exact=True).click()
    expect(page.locator(".answers")).to_be_visible()
    yield "a worksheet"
    page.goto("./#analyse")
    press(page, "Set up")
    expect(page.locator(".editor")).to_be_visible()
    yield "editor"
    yield from screen("Games", ".game-list .game")
    yield from dialog("Import")
    yield from dialog("More")
    press(page, "More")
    page.get_by_role("button", name="Results against the computer").click()
    expect(page.locator("table.results")).to_be_visible()
    yield "results"


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 360, 740), ("dark", 1440, 900)])
@pytest.mark.tables
@pytest.mark.painted
def test_axe_finds_nothing_on_any_screen(page, scheme, width, height):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": height})
    visit(page)
    assert {name: found for name in tour(page) if (found := violations(page))} == {}


# Phones both ways round, a tablet, a desktop, and that desktop at 200% zoom.
SIZES = [(320, 568), (360, 740), (740, 360), (768, 1024), (1440, 900), (720, 450)]
FIND_FAULTS = """async () => {
  await new Promise(requestAnimationFrame); // by when the page has heard of its new size
  for (const part of [document.documentElement, ...document.querySelectorAll(".panel, .editor")]) part.scrollTo(0, 0);
  const faults = [...layout.underNotices(), ...layout.breakableMoves()];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  const within = ["dialog[open]", ".ending", "main"].map((each) => document.querySelector(each)).find(Boolean);
  for (const part of within.querySelectorAll("[data-square], button, select, summary")) {
    if (!part.checkVisibility() || part.closest(".aids")) continue;
    part.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = part.getBoundingClientRect();
    const reached = document.elementFromPoint(x + width / 2, y + height / 2);
    if (part.contains(reached) || reached?.closest(".shield")) continue;
    faults.push(`${part.outerHTML.slice(0, 90)} is covered`);
  }
  return faults.slice(0, 3);
}"""


@pytest.mark.tables
def test_nothing_is_covered_or_off_the_side_at_any_size(page):
    page.emulate_media(reduced_motion="reduce", forced_colors="active")
    page.add_init_script(path=Path(__file__).with_name("layout.js"))
    visit(page)
    settle(page)
    page.evaluate("layout.post({text: 'A new version of Crownhead is ready.', stays: true})")
    faults = {}
    for name in tour(page):
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(FIND_FAULTS):
                faults[name, width] = found
    assert faults == {}


def test_a_game_by_typing_with_every_move_announced(page):
    visit(page, "#play?opponent=5&fen=B:W22:B11,15")
    page.locator('[data-square][tabindex="0"]').focus()
    page.keyboard.type("15-18\n")
    log = expect(page.get_by_role("log"))
    log.to_contain_text("22 jumps to 8, taking 18 and 11.")
    status(page).to_have_text("Light wins: Dark has no pieces left.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    log.to_contain_text("Dark has no pieces. Light has a man on 8.")
    expect(page.get_by_role("button", name="8, light man", exact=True)).to_have_count(1)
    expect(listed_moves(page)).to_have_count(2)


def test_the_keyboard_keeps_its_place_and_finds_its_help(page):
    visit(page, "#play?opponent=5")
    page.get_by_role("button", name="Hint").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hint")).to_be_focused()
    page.get_by_role("button", name="Which move?").focus()
    for name in ["Which move?", "Why?"]:
        expect(page.get_by_role("button", name=name)).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator('[data-square][tabindex="0"]')).to_be_focused()
    page.keyboard.press("?")
    expect(page.get_by_text("Show this list")).to_be_in_viewport()


@pytest.mark.tables
def test_a_lesson_by_typing_with_the_squares_numbered(page):
    visit(page, "#learn/two-kings-against-one")
    board = page.locator("[id='learn/two-kings-against-one'] .live draughts-board")
    expect(board.locator(".movable").first).to_be_visible()
    board.locator('[tabindex="0"]').focus()
    page.keyboard.type("15-19\n")
    expect(board.locator('[data-cell="19"]')).to_have_attribute("data-piece", "dark-king")
    expect(board.locator(".number").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(board.locator('[tabindex="0"]')).to_be_focused()


@pytest.mark.painted
def test_the_set_is_chosen_in_the_settings(page):
    visit(page)
    press(page, "Settings")
    piece = page.locator(".brand .piece-icon")
    wooden = piece.screenshot()
    page.get_by_role("radio", name="Contrast").check()
    expect(page.locator("[data-square]").first).to_have_css("fill", "rgb(102, 102, 102)")
    assert piece.screenshot() != wooden
