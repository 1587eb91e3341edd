"""Files at the edges, in the real page. WebAssembly has far less stack than the same Python has natively."""

import pytest
from playwright.sync_api import expect

from crownhead.pdn.limits import DEEPEST_NESTING, LONGEST_TAG
from player import choose_file, pieces, press, reload, status, visit

KINGS = '[GameType "21"] [FEN "B:WK32,K31:BK1,K2"] '
SHUFFLE = "1-5 32-28 5-1 28-32 "
NESTED = ["1-5 (1-6 ", "32-28 (32-27 ", "6-10 (6-1 ", "27-23 (27-32 "]
GAMES = {
    "long": KINGS + SHUFFLE * 750,
    "deep": KINGS + "".join(NESTED * (DEEPEST_NESTING // 4)) + ")" * DEEPEST_NESTING,
    "wordy": f'[Event "{"e" * LONGEST_TAG}"] 11-15 ' + "{a few words} $1 " * 20_000 + "22-18 " + "(1-9) " * 30,
}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_at_a_limit_is_imported_opened_reviewed_and_deleted(page, name):
    visit(page, "#games")
    choose_file(page, f'{GAMES[name]} *\n[Event "After"] 11-15 *'.encode())
    expect(page.locator(".report")).to_contain_text("2 games were imported.")
    page.locator(".game-list .game").first.click()
    expect(page.locator(".move-tree")).to_be_visible()
    for key in ["ArrowRight", "ArrowDown"] * (25 if name == "deep" else 1) + ["End", "ArrowLeft"]:
        page.keyboard.press(key)
    page.get_by_role("button", name="Comment on this move").click()
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)
    current, before = page.locator(".move-tree [aria-current]").inner_text(), pieces(page)
    if name == "long":
        reload(page)
    expect(page.locator(".move-tree [aria-current]")).to_have_text(current)
    assert pieces(page) == before

    press(page, "Review this variation" if name == "deep" else "Review the game")
    expect(page.locator("html")).to_have_attribute("data-screen", "review")
    page.goto("./#games")
    page.get_by_role("button", name="More about").first.click()
    press(page, "Delete")
    status(page).to_have_text("One game")
    expect(page.get_by_text("has been started again")).to_have_count(0)


def test_chardet_is_fetched_only_for_a_file_and_works_offline(page, site):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, "#games")
    assert any("/library-" in url for url in fetched)
    assert not any("/extras-" in url for url in fetched)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    visit(page, "#games")
    names = {"cp1250": "Łukasz Wałęsa", "cp1257": "Kęstutis Jankūnas", "cp1251": "Блиндер", "utf-16": "Bjørn"}
    for encoding, name in names.items():
        choose_file(page, f'[White "{name}"] 1. 11-15 *'.encode(encoding))
        expect(page.locator(".game-list")).to_contain_text(name)


def test_a_file_that_cannot_be_decoded_for_want_of_a_network_says_so(new_context):
    context = new_context(service_workers="block")
    page = context.new_page()
    visit(page, "#games")
    context.route("**/extras-*", lambda route: route.abort())
    choose_file(page, b"1. 11-15 *")
    expect(page.locator(".report")).to_contain_text("could not be downloaded")
    context.unroute("**/extras-*")
    choose_file(page, b"1. 11-15 *")
    expect(page.locator(".report")).to_contain_text("One game was imported.")
