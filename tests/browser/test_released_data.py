"""What the releases stored in their own database opens whole. tests/app/test_released.py has the detail."""

import json
from pathlib import Path

from playwright.sync_api import expect

from player import click, go, listed_moves, pieces, press, saved, status, visit
from released import SECOND, recorded
from shared_database import BUILD

# The stores as commit 934126a left them, after a visit to every screen.
STORES = json.loads((Path(__file__).parents[1] / "data/stored/database-1.json").read_bytes())


def test_version_1_of_the_database_opens_whole(page):
    page.goto("./notices.html")
    page.evaluate(BUILD, STORES)
    visit(page, "#games")
    status(page).to_have_text("8 games")
    press(page, "More")
    items = [json.loads(line) for line in saved(page, "Back up everything").splitlines()[1:]]
    backed_up = {store: {item["key"]: item["value"] for item in items if item["store"] == store} for store in STORES}
    assert backed_up == STORES
    for name, value in {"theme": "dark", "set": "club", "numbers": "true"}.items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", value)

    go(page, "Play")
    expect(listed_moves(page)).to_have_text(STORES["state"]["game"]["moves"])
    expect(page.locator(".player.top .clock")).to_have_text("5:00")
    press(page, "Redo")
    expect(listed_moves(page).last).to_have_text("11-15")

    go(page, "Analyse")
    expect(page.locator(".move-tree [aria-current]")).to_have_text("1. 9-13!?")
    expect(page.locator(".move-tree .comment")).to_have_text("Edinburgh")
    expect(page.get_by_text("Saved in Games")).to_be_visible()

    page.goto("./#review")
    expect(page.locator(".review")).to_contain_text("Pip · level 1")
    page.goto("./#puzzles")
    expect(page.locator(".rating strong")).to_have_text(str(STORES["state"]["puzzles"]["ratings"]["english"]))
    go(page, "Learn")
    expect(page.locator("#guide-progress")).to_contain_text("1 of ")

    plies = {"Müller – Ng": 5, "Okoro – Smit": 4, "Letters": 4, "You lost": 2, "by link": 3, "Untitled study": 2}
    for title, count in plies.items():
        go(page, "Games")
        page.locator(".game-list .game", has_text=title).click()
        expect(page.locator(".move-tree button")).to_have_count(count)
    go(page, "Games")
    status(page).to_have_text("8 games")
    page.locator(".game-list .game", has_text="Two players").filter(has_text="Russian").click()
    expect(listed_moves(page)).to_have_count(3)
    click(page, 8, 15)
    expect(listed_moves(page)).to_have_count(4)
    assert len(pieces(page)) == 22
    expect(page.locator("#notices")).not_to_contain_text("could not")


def test_a_tab_of_the_second_release_keeps_its_board_and_its_far_game_takes_the_next_letter(page):
    ann = recorded(SECOND, "ann")
    del ann["database"]["state"]["form"]  # so that it can come only from the tab
    page.goto("./notices.html")
    page.evaluate(BUILD, ann["database"])
    page.evaluate("(values) => { Object.assign(sessionStorage, values) }", ann["session"])
    visit(page, "#analyse")
    expect(page.get_by_role("dialog").locator("textarea")).to_have_value("Half a thou")
    page.goto("./" + recorded(SECOND, "links")["far next"])
    expect(listed_moves(page)).to_have_text(["11-16", "24-20", "16-19", "23x16"])
    click(page, 12, 19)
    expect(listed_moves(page)).to_have_count(5)
    go(page, "Games")
    status(page).to_have_text("19 games")
