"""What a person does in the page, for the browser tests."""

import re
from pathlib import Path

from playwright.sync_api import expect

from crownhead import Game
from crownhead.coach.exercises.puzzles import puzzles_of
from positions import pieces_of


def visit(page, address=""):
    """Load the page afresh, even where only the fragment differs."""
    page.goto("about:blank")
    page.goto(f"./{address}")
    ready(page)


def follow(page, link):
    """Open a link in the running page, and wait until it has been used."""
    page.goto(f"./{link}")
    expect(page).to_have_url(re.compile("#play$"))


def ready(page):
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")


def settle(page):
    """Wait until Python has answered all that was sent. Before that, the board may show only its preview."""
    page.wait_for_function("() => allAnswered()")


def reload(page):
    settle(page)
    page.reload()
    ready(page)


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def click(page, *squares):
    for number in squares:
        square(page, number).click()


def centre(page, number):
    box = square(page, number).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def reach(page, name):
    """A button, after opening Play's drawer if it is in there."""
    inside = page.locator("#drawer").get_by_role("button", name=name, exact=True, include_hidden=True)
    if inside.count() and not inside.is_visible():
        settle(page)  # a dialog with a button of that name may be on its way
        if not page.get_by_role("dialog").count():
            page.locator("#more").click()
    return page.get_by_role("button", name=name, exact=True).last


def press(page, name):
    reach(page, name).click()


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def status(page):
    return expect(page.locator("#status"))


def listed_moves(page):
    return page.locator(".move-list li button")


def pieces(page):
    settle(page)
    squares = page.locator("[data-square][data-piece]")
    found = squares.evaluate_all("all => all.map(({dataset}) => [dataset.square, dataset.piece])")
    return {int(number): piece for number, piece in found}


def listed_game(page, rules=None, fen=None):
    settle(page)
    game = Game(rules, fen)
    for move in listed_moves(page).all_text_contents():
        game.play(move)
    return game


def solution_on_show(page):
    """The solver's moves in the English puzzle on the board."""
    expect(page.locator(".puzzles .movable").first).to_be_visible()
    shown = {number: (piece.split("-")[0], "king" in piece) for number, piece in pieces(page).items()}
    puzzle = next(puzzle for puzzle in puzzles_of("english") if pieces_of(puzzle.game()) == shown)
    game = puzzle.game()
    return [game.play(text) for text in puzzle.moves][::2]


def numbered_games(count, event="Round"):
    return "".join(f'[Event "{event} {number}"] [GameType "21"] 1. 11-15 *\n' for number in range(count)).encode()


def choose_file(page, data):
    press(page, "Import")
    page.locator("input[type=file]").set_input_files({"name": "club.pdn", "mimeType": "text/plain", "buffer": data})


def go(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen, exact=True).click()


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path()).read_bytes()
