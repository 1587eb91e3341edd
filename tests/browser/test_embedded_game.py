"""The line of code that Share gives, pasted into another site's page."""

from pathlib import Path

from playwright.sync_api import expect

from crownhead import Engine, Game, Rules
from player import click, listed_moves, press, status, visit
from sitebuild.hosting import Host

WATCH_STORAGE = """
window.touched = [];
for (const name of ["indexedDB", "localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { touched.push(name); } });
"""


def test_a_visitor_plays_a_whole_game_in_a_small_frame_and_nothing_is_read_or_kept(page, new_context, problems):
    visit(page, "#play?opponent=1&rules=flying_kings")
    press(page, "Share this game")
    code = page.locator("[name=embed_play]").input_value().replace('"400"', '"300"').replace('"600"', '"420"')
    page.close()

    reader = new_context(reduced_motion="reduce").new_page()
    reader.add_init_script(WATCH_STORAGE)
    reader.add_init_script(path=Path(__file__).with_name("layout.js"))
    with Host({"index.html": f'<!doctype html><link rel="icon" href="data:,">{code}'.encode()}) as club:
        reader.goto(club.url)
        problems.remove(f"request to another origin: {club.url}")
        frame = reader.frames[1]
        status(frame).to_contain_text("Your turn")
        game = Game(Rules(flying_kings=True))
        while not game.outcome:
            click(frame, *game.play(Engine().search(game, nodes=20_000).move).path)
            if not game.outcome:
                expect(listed_moves(frame)).to_have_count(len(game.moves) + 1)
                game.play(listed_moves(frame).last.text_content())
        expect(frame.get_by_role("heading", name="You won!")).to_be_visible()
        assert frame.evaluate("layout.overflowing()") == []
        expect(frame.locator("a:not([target])")).to_have_count(0)
        assert frame.evaluate("async () => [touched, await caches.keys(), document.cookie]") == [[], [], ""]
