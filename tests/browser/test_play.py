"""The play screen, as a person uses it."""

import re

import pytest
from playwright.sync_api import expect

from crownhead import Engine, Game, Rules
from crownhead.rules.variants import VARIANTS
from player import (
    centre,
    click,
    follow,
    listed_game,
    listed_moves,
    pieces,
    press,
    reload,
    square,
    status,
    unfold,
    visit,
)
from positions import pieces_of

FRIEND = "#play?opponent=friend"


def assert_board_shows(page, game):
    assert pieces(page) == {
        number: f"{side}-{'king' if king else 'man'}" for number, (side, king) in pieces_of(game).items()
    }


def test_a_whole_game_against_the_computer_with_the_server_gone(page, site):
    visit(page)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    visit(page, "#play?opponent=1")
    game = Game()
    while not game.outcome:
        move = Engine().search(game, nodes=20_000).move
        click(page, *move.path)
        game.play(move)
        if not game.outcome:
            expect(listed_moves(page)).to_have_count(len(game.moves) + 1)
            game = listed_game(page)
        assert_board_shows(page, game)
    status(page).to_contain_text("Dark wins")
    press(page, "Rematch")
    expect(listed_moves(page)).to_have_count(0)


def test_a_whole_game_in_each_variant(page, subtests):
    visit(page)
    for variant in VARIANTS:
        with subtests.test(variant):
            play_a_whole_game(page, Rules.named(variant))


def play_a_whole_game(page, rules):
    follow(page, "#play?opponent=1&variant=english")
    press(page, "New game")
    page.get_by_label("A friend here").check()
    page.get_by_role("dialog").get_by_role("combobox", name="Game").select_option(label=rules.label)
    press(page, "Start game")
    expect(page.locator(".game-switch span")).to_have_text(rules.label)
    status(page).to_have_text(f"{rules.first.label} to move.")
    centres = {number: centre(page, number) for number in rules.board.squares}
    expect(page.locator(".shield")).to_have_count(0)  # unlike a locator's click, the mouse does not wait for it
    game = Game(rules)
    while not game.outcome:
        strong = game.turn == rules.first
        move = Engine().search(game, nodes=20_000).move if strong else game.legal_moves[0]
        for number in game.play(move).path:
            page.mouse.click(*centres[number])
    status(page).to_contain_text(f"{rules.first.label} wins")
    assert listed_game(page, rules).moves == game.moves
    assert_board_shows(page, game)


@pytest.mark.parametrize(
    ("label", "switch", "fen", "path", "refusal"),
    [
        ("Optional captures", "captures_optional", "B:W14,32:B9", (9, 13), "You must jump"),
        ("Men capture backwards", "men_capture_backwards", "B:W11,32:B15", (15, 8), "Men cannot jump backwards"),
        ("Flying kings", "flying_kings", "B:W18,32:BK4", (4, 29), "land just behind it"),
    ],
    ids=["optional", "backwards", "flying"],
)
def test_each_house_rule_allows_what_is_otherwise_refused(page, label, switch, fen, path, refusal):
    visit(page, f"{FRIEND}&fen={fen}")
    click(page, *path)
    status(page).to_contain_text(refusal)

    follow(page, f"{FRIEND}&fen={fen}&rules={switch}")
    click(page, *path)
    expect(listed_moves(page)).to_have_count(1)

    follow(page, FRIEND)
    press(page, "New game")
    unfold(page, "House rules")
    page.get_by_label(label).check()
    press(page, "Start game")
    expect(page.locator(".game-switch span")).to_have_text(f"English draughts · {label}")


def drag(page, start, end):
    page.mouse.move(*centre(page, start))
    page.mouse.down()
    page.mouse.move(*centre(page, end), steps=4)
    page.mouse.up()


def test_dragging_with_a_mouse_hop_by_hop(page):
    visit(page, f"{FRIEND}&fen=B:W14,23,32:B9,1")
    drag(page, 1, 5)
    status(page).to_contain_text("You must jump when you can")
    drag(page, 9, 18)
    status(page).to_contain_text("must keep jumping")
    drag(page, 18, 27)
    expect(listed_moves(page)).to_have_text(["9x18x27"])


@pytest.mark.parametrize(("width", "height"), [(360, 740), (740, 360)])
def test_touch_on_the_large_board_of_a_phone_never_scrolls(new_context, width, height):
    page = new_context(viewport={"width": width, "height": height}, has_touch=True).new_page()
    visit(page, f"{FRIEND}&variant=international")
    page.evaluate("document.body.style.paddingBottom = '100vh'")  # so that there is somewhere to scroll to
    screen = page.context.new_cdp_session(page)
    for kind, numbers in [("touchStart", [32]), ("touchMove", [22]), ("touchMove", [28]), ("touchEnd", [])]:
        points = [dict(zip("xy", centre(page, number), strict=True)) for number in numbers]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    status(page).to_have_text("Dark to move.")
    assert page.evaluate("scrollY") == 0
    square(page, 19).tap()
    square(page, 23).tap()
    expect(listed_moves(page)).to_have_text(["32-28", "19-23"])


def test_a_fork_is_drawn_and_a_half_entered_jump_is_cancelled(page):
    visit(page, f"{FRIEND}&variant=international&fen=W:WK4:B13,20,32,37")
    click(page, 4, 15)
    expect(page.locator("[main] .route")).to_have_count(2)
    click(page, 27)
    expect(page.locator(".piece.jumped")).to_have_attribute("data-at", "13")
    press(page, "Cancel")
    expect(square(page, 4)).to_have_attribute("data-piece", "light-king")
    click(page, 4, 31, 15)
    expect(listed_moves(page)).to_have_text(["4x31x42x15"])


def test_the_keyboard_plays_a_move(page):
    visit(page, FRIEND)
    page.locator('[data-square][tabindex="0"]').focus()
    for key in ["Enter", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(listed_moves(page)).to_have_text(["9-13"])


def test_undo_new_game_and_move_now_interrupt_a_long_think(page):
    visit(page)
    press(page, "New game")
    page.get_by_role("radio", name="Crownhead the Lion").check()
    unfold(page, "More options")
    page.get_by_role("radio", name="30 s").check()
    press(page, "Start game")
    # A set-up position, so that no book move or forced move ends the think early.
    for interrupt, moves in [(["Undo"], 0), (["Move now"], 2), (["New game", "Start game"], 0)]:
        follow(page, "#play?opponent=10&fen=B:W21-31:B2-12")
        click(page, 11, 15)
        page.wait_for_timeout(1200)
        status(page).to_contain_text("thinking")
        for name in interrupt:
            press(page, name)
        status(page).to_contain_text("Your turn", timeout=10_000)
        expect(listed_moves(page)).to_have_count(moves)


def test_the_game_and_the_settings_survive_a_closed_tab(page, context):
    visit(page, FRIEND)
    expect(page).to_have_url(re.compile("#play$"))
    click(page, 11, 15, 23, 19)
    press(page, "Settings")
    page.get_by_role("group", name="Square names").get_by_label("Always").check()
    page.get_by_role("radio", name="Dark").check()
    press(page, "Close")
    press(page, "Undo")
    status(page).to_have_text("Light to move.")
    page.evaluate("localStorage.clear()")
    page.close()

    page = context.new_page()
    visit(page)
    expect(listed_moves(page)).to_have_text(["11-15"])
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("[main] .number").first).to_be_visible()
    press(page, "Redo")
    expect(listed_moves(page)).to_have_text(["11-15", "23-19"])


def test_stepping_flipping_and_resigning(page):
    visit(page, FRIEND)
    click(page, 11, 15, 23, 19)
    listed_moves(page).first.click()
    expect(square(page, 23)).to_have_attribute("data-piece", "light-man")
    press(page, "First position")
    expect(square(page, 11)).to_have_attribute("data-piece", "dark-man")
    press(page, "Back to game")
    expect(square(page, 19)).to_have_attribute("data-piece", "light-man")
    assert centre(page, 1)[1] > centre(page, 32)[1]
    press(page, "Flip the board")
    expect(page.locator(".player.bottom")).to_contain_text("Light")
    assert centre(page, 1)[1] < centre(page, 32)[1]
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Dark resigns").click()
    status(page).to_have_text("Light wins: Dark resigned.")


def test_a_ballot_and_a_clock_from_the_dialog(page):
    visit(page)
    press(page, "New game")
    page.get_by_label("A friend here").check()
    unfold(page, "More options")
    press(page, "Choose a ballot…")
    press(page, "Play")
    unfold(page, "More options")
    page.get_by_role("radio", name="3 + 2").check()
    press(page, "Start game")
    expect(page.locator(".opening")).to_have_text("Ballot 1 · Opening: Edinburgh")
    click(page, 25, 21)
    clock = expect(page.locator(".player.bottom .clock"))
    clock.to_have_text(re.compile("2:5[0-7]"))
    reload(page)
    clock.to_have_text(re.compile("2:[45]"))


def test_markup_in_a_bad_link_is_shown_as_text(page):
    visit(page, "#play?variant=<img src=x>")
    status(page).to_contain_text("no variant called “<img src=x>”")
    expect(page.locator("[data-square][data-piece]")).to_have_count(24)


def test_the_board_and_the_controls_fit_every_screen(page):
    visit(page, "#play?rules=flying_kings,captures_optional,men_capture_backwards")
    for width, height in [(320, 568), (360, 640), (360, 740), (740, 360), (768, 1024), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ["draughts-board[main]", "#status", ".controls"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99, timeout=2000)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_moves_leave_nothing_behind_in_the_page(page):
    page.emulate_media(reduced_motion="reduce")
    visit(page, FRIEND)
    sizes = []
    for _ in range(4):
        click(page, 11, 15)
        expect(listed_moves(page)).to_have_count(1)
        press(page, "Undo")
        expect(listed_moves(page)).to_have_count(0)
        sizes.append(page.locator("draughts-board[main]").evaluate("board => board.innerHTML.length"))
    assert len(set(sizes)) == 1


def test_the_switch_changes_the_game_but_not_at_a_stray_key(page):
    visit(page)
    switch, name = page.get_by_role("combobox", name="Game"), page.locator(".game-switch span")
    switch.select_option("international")
    expect(page.locator("[data-square][data-piece]")).to_have_count(40)
    switch.press("ArrowDown")
    page.keyboard.press("Escape")
    reload(page)
    expect(name).to_have_text("International draughts")
