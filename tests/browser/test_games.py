"""The library, the analysis board and sharing, in the real page."""

import re

import pytest
from playwright.sync_api import expect

from axe import violations
from crownhead import read_pdn
from player import choose_file, click, go, listed_moves, numbered_games, pieces, press, ready, saved, status, visit

MARKUP = "<img src=x onerror=alert(1)>"
PDN = f"""
[Event "Open"][Black "Müller"][White "{MARKUP}"] 1. 11-15 {{{MARKUP}}} 22-18 (1... 23-19) 2. 15x22 25x18 1-0
[Event "Cup"][Black "Ng"][White "Okoro"] 1. 11-15 23-19 2. 1-2 1/2-1/2
"""


def rows(page):
    return page.locator(".game-list .game")


def test_import_search_replay_export_and_delete(page):
    visit(page, "#games")
    choose_file(page, PDN.encode("cp1252"))
    expect(page.locator(".report")).to_contain_text("Line 3, game 2, move 2: 1-2 is not legal here")
    page.reload()
    page.get_by_role("searchbox").fill("muller")
    expect(rows(page)).to_contain_text([f"Müller – {MARKUP}"])
    status(page).to_have_text("1 of 2")

    rows(page).click()
    expect(page.locator(".move-tree .comment")).to_have_text(MARKUP)
    for key in ("End", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".move-tree [aria-current]")).to_have_text("1... 23-19")
    assert (pieces(page)[19], page.locator("main img").count()) == ("light-man", 0)
    press(page, "In your games")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".explorer .played strong")).to_have_text(["22-18", "23-19"])

    page.go_back()
    press(page, "More")
    [record] = read_pdn(saved(page, "Export this game"))
    assert (record.tags["White"], len(record.game.moves)) == (MARKUP, 4)
    page.get_by_role("button", name="More about").click()
    press(page, "Delete")
    expect(rows(page)).to_have_count(0)
    press(page, "Undo")
    expect(rows(page)).to_have_count(1)


def test_dropping_and_pasting(page):
    visit(page, "#games")
    expect(page.get_by_text("No games yet")).to_be_visible()
    page.evaluate(
        """() => {
          const dataTransfer = new DataTransfer();
          for (const move of ["11-15", "9-13"]) dataTransfer.items.add(new File([`1. ${move} *`], `${move}.pdn`));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", "1. 32-28 *");
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(rows(page)).to_have_count(3)
    press(page, "Import")
    page.get_by_label("Or paste").fill("1. c3-d4 *")
    press(page, "Import")
    expect(rows(page)).to_have_count(4)
    expect(page.locator(".job")).to_have_count(0)
    page.get_by_label("Rules, as guessed").last.select_option("brazilian")
    expect(rows(page).first).to_contain_text("Brazilian")
    expect(rows(page)).to_have_count(4)


def test_a_long_import_can_be_cancelled_and_a_long_list_scrolls(page):
    visit(page, "#games")
    choose_file(page, numbered_games(1200))
    status(page).to_have_text("1,200 games")
    choose_file(page, numbered_games(10_000, "Final"))
    status(page).not_to_have_text(re.compile("1,200|Loading"))
    expect(page.locator(".job progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    press(page, "Cancel")
    expect(page.locator(".job")).to_have_count(0)
    page.reload()
    status(page).to_have_text("1,200 games")
    page.keyboard.press("End")
    expect(page.get_by_text("Round 1199")).to_be_in_viewport()
    assert rows(page).count() < 50


def test_a_backup_moves_everything_to_another_browser(page, new_context):
    visit(page, "#play?opponent=friend")
    click(page, 11, 15)
    go(page, "Games")
    choose_file(page, PDN.encode("utf-16"))
    status(page).to_have_text("3 games")
    press(page, "More")
    backup = saved(page, "Back up everything")

    other = new_context().new_page()
    visit(other, "#games")
    choose_file(other, backup)
    expect(other.locator(".report")).to_contain_text("3 games were restored.")
    other.get_by_role("button", name="Resume").click()
    expect(listed_moves(other)).to_have_text(["11-15"])


def test_two_friends_play_by_link(page, new_context):
    def link_from(player, button):
        press(player, button)
        address = player.get_by_role("textbox", name=re.compile("Play by link|Link for your friend")).input_value()
        press(player, "Close")
        return address

    visit(page, "#play?opponent=friend")
    click(page, 11, 15)
    friend = new_context().new_page()
    friend.goto(link_from(page, "Share this game"))
    expect(listed_moves(friend)).to_have_count(1)
    click(friend, 23, 19)
    page.goto(link_from(friend, "Send link"))
    expect(listed_moves(page)).to_have_text(["11-15", "23-19"])
    go(page, "Games")
    expect(rows(page)).to_contain_text(["With a friend, by link"])
    status(page).to_have_text("One game")


@pytest.mark.tables
def test_set_up_analyse_annotate_share_and_play_on(page, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "#analyse")
    press(page, "Set up")
    press(page, "Clear")
    click(page, 1, 2, 30)
    status(page).to_contain_text("man on 30 is on its crowning row")
    page.get_by_label("Light king").check()
    click(page, 30)
    press(page, "Analyse")
    expect(page.locator(".lines button")).to_have_count(3)
    expect(page.locator(".advice .route")).to_have_count(3)
    expect(page.locator(".known")).to_contain_text("Endgame tables")

    click(page, 1, 5)
    press(page, "Comment on this move")
    page.get_by_role("textbox", name="Comment").fill("To the {side}")
    page.keyboard.press("Escape")
    expect(page.locator(".move-tree .comment")).to_have_text("To the {side}")
    press(page, "Share")
    page.get_by_text("More ways to share").click()
    assert b"<title>W:WK30:B2,5</title>" in saved(page, "Save: SVG")
    assert saved(page, "Save: PNG").startswith(b"\x89PNG")
    press(page, "Copy: Link to this game")
    expect(page.get_by_text("Copied")).to_be_visible()
    address = page.evaluate("navigator.clipboard.readText()")
    press(page, "Close")
    press(page, "New")
    expect(page.locator(".move-tree .comment")).to_have_count(0)
    page.goto(address)
    expect(page.locator(".move-tree .comment")).to_have_text("To the {side}")

    press(page, "Play on")
    page.get_by_label("Opponent").select_option("5")
    page.get_by_role("radio", name="Light").check()
    press(page, "Play")
    expect(listed_moves(page)).to_have_count(1)
    expect(page.locator(".player.top")).to_contain_text("level 5")
    page.go_back()
    expect(page.locator(".move-tree")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
@pytest.mark.painted
def test_the_screens_and_their_dialogs_are_accessible_and_fit(page, scheme, width):
    def check():
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    def check_dialog(button):
        page.get_by_role("button", name=button).last.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        check()
        press(page, "Close")
        expect(page.get_by_role("dialog")).to_have_count(0)

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 740})
    page.goto("./#games")
    ready(page)
    choose_file(page, PDN.encode())
    expect(page.locator(".report")).to_be_visible()
    check()
    for button in ("Import", re.compile("^More$"), "More about"):
        check_dialog(button)
    rows(page).first.click()
    expect(page.locator(".lines button")).to_have_count(3)
    if width < 540:
        page.get_by_role("button", name="Engine").click()
    page.get_by_label("Engine").uncheck()
    press(page, "Next move")
    check()
    for button in ("Comment on this move", "Game details", "Play on", "Share"):
        check_dialog(button)
    for button, shown in (("In your games", ".played"), ("Set up", ".editor")):
        press(page, button)
        expect(page.locator(shown).first).to_be_visible()
        check()
