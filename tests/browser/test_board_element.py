"""The board on a page that has nothing else."""

import pytest
from playwright.sync_api import expect

from crownhead import Game, Side
from crownhead.app.board.entry import MoveEntry
from crownhead.app.board.view import board_view

PAGE = b'<!doctype html><link rel="icon" href="data:,"><script type="module" src="draughts-board.js"></script>'
PUT_BOARD = """([view, inShadow]) => {
  const holder = document.body.appendChild(document.createElement("div"));
  const board = Object.assign(document.createElement("draughts-board"), { view });
  board.addEventListener("square", ({ detail }) => (window.heard ??= []).push(detail.square));
  (inShadow ? holder.attachShadow({ mode: "open" }) : holder).append(board);
}"""
# The colour at the middle of a part of the page.
COLOUR = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  context.drawImage(picture, 0, 0);
  return [...context.getImageData(picture.width / 2, picture.height / 2, 1, 1).data].slice(0, 3);
}"""


@pytest.mark.parametrize("in_shadow", [False, True])
@pytest.mark.painted
def test_it_draws_speaks_and_takes_a_move(page, site, in_shadow):
    site.files = {"index.html": PAGE, "draughts-board.js": site.files["draughts-board.js"]}
    page.set_viewport_size({"width": 500, "height": 500})
    page.goto("./")
    game = Game()
    page.evaluate(PUT_BOARD, [board_view(game.rules, game.position, Side.DARK) | MoveEntry(game).marks(), in_shadow])

    def brightness(name):
        return sum(page.evaluate(COLOUR, list(page.get_by_role("button", name=name, exact=True).screenshot()))) / 3

    assert 20 < brightness("1, dark man") < 70 < brightness("15, empty") < 140 < brightness("32, light man")
    for name in ("11, dark man", "15, empty"):
        page.get_by_role("button", name=name).click()
    expect(page.get_by_role("button", name="15, dark man")).to_be_visible()
    assert page.evaluate("heard") == [11, 15]
