"""Several players in one browser: their databases, their tabs, and a backup between two browsers."""

import pytest
from playwright.sync_api import expect

from axe import violations
from player import choose_file, click, follow, go, listed_moves, press, ready, reload, saved, status, visit

BEN = "<i>Ben</i>"


def open_settings(page, name):
    press(page, f"{name}: settings and players")


def switch_to(page, name):
    with page.expect_event("load"):
        press(page, name)
    ready(page)


def databases(page):
    return page.evaluate("async () => (await indexedDB.databases()).length")


@pytest.mark.painted
def test_two_players_keep_their_own_games_in_their_own_tabs_and_in_a_backup(page, new_context):
    visit(page, "#play?opponent=friend")
    click(page, 11, 15)
    assert databases(page) == 1
    press(page, "Settings")
    press(page, "Add a player")
    page.get_by_label("Your name").fill("Anna")
    page.get_by_label("The new player’s name").fill(BEN)
    page.keyboard.press("Enter")
    annas_tab = page.context.new_page()
    visit(annas_tab)
    switch_to(page, BEN)
    expect(listed_moves(page)).to_have_count(0)
    follow(page, "#play?opponent=friend")
    click(page, 9, 13)
    reload(annas_tab)
    expect(listed_moves(annas_tab)).to_have_text(["11-15"])

    go(page, "Games")
    status(page).to_have_text("One game")
    press(page, "More")
    backup = saved(page, "Back up everything")
    open_settings(page, BEN)
    press(page, "Add, rename or remove")
    expect(page.locator(".people-list")).to_be_visible()
    assert violations(page) == []
    press(page, "Remove Anna")
    with annas_tab.expect_event("load"):
        press(page, "Remove")
    expect(listed_moves(annas_tab)).to_have_text(["9-13"])
    expect(annas_tab.get_by_role("button", name="Settings", exact=True)).to_be_visible()
    page.context.close()

    other = new_context().new_page()
    visit(other, "#games")
    choose_file(other, backup)
    expect(other.get_by_text(f"2 games were restored. Restored for: Anna, {BEN}.")).to_be_visible()
    open_settings(other, "Anna")
    switch_to(other, BEN)
    expect(listed_moves(other)).to_have_text(["9-13"])
