"""Whatever goes wrong, the game is intact and the player is told."""

import random

import pytest
from playwright.sync_api import expect

from crownhead import Game, Rules
from crownhead.rules.variants import VARIANTS
from player import centre, choose_file, click, follow, go, listed_moves, numbered_games, press, ready, status, visit
from positions import pieces_of
from toy_site import is_interpreter

FRIEND = "#play?opponent=friend"
# The watchdog beats once a second. This makes a second a tenth as long, on request.
FAST_WATCHDOG = """
const realInterval = setInterval;
window.setInterval = (beat, ms) => {
  realInterval(() => window.hurry && beat(), ms / 10);
  return realInterval(beat, ms);
};
"""
FLAKY_DATABASE = """
Object.assign(window, { blocked: true, connections: [] });
const { open } = IDBFactory.prototype;
IDBFactory.prototype.open = function (...options) {
  if (blocked) throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
  const opening = open.apply(this, options);
  opening.addEventListener("success", () => connections.push(opening.result));
  return opening;
};
"""


def notice(page):
    return expect(page.locator("#notices"))


def lose_the_worker(page, fault):
    page.workers[0].evaluate(f"setTimeout(() => {{ {fault} }}) && 0")
    page.evaluate("window.hurry = true")
    page.wait_for_function("() => document.documentElement.dataset.engine === 'loading' && !(window.hurry = false)")


@pytest.mark.parametrize("fault", ["self.close()", "for (;;);"], ids=["dies", "hangs"])
def test_a_worker_lost_in_mid_search_is_started_again(page, fault):
    page.add_init_script(FAST_WATCHDOG)
    visit(page, "#play?opponent=10&fen=B:W21-31:B2-12")
    click(page, 11, 15)
    status(page).to_contain_text("thinking")
    lose_the_worker(page, fault)
    notice(page).to_contain_text("has been started again")
    status(page).to_contain_text("Your turn")
    expect(listed_moves(page)).to_have_count(2)
    expect(listed_moves(page).first).to_have_text("11-15")


def test_work_that_hung_is_held_after_a_reload(page):
    visit(page, "#play?opponent=friend")
    click(page, 11, 15)
    # The worker parses each of Python's replies, so this hangs it inside a tick of the analysis.
    page.workers[0].evaluate("""() => {
      const { parse } = JSON;
      let ticks = 0;
      JSON.parse = (text) => {
        if (text.includes("AnalyseScreen._think") && ++ticks > 20) for (;;);
        return parse(text);
      };
    }""")
    go(page, "Analyse")
    page.wait_for_function("() => Object.values(localStorage).join().includes('AnalyseScreen._think')")
    page.reload()
    notice(page).to_contain_text("has not been started again")
    press(page, "Try again")
    page.wait_for_function("() => !Object.values(localStorage).join().includes('AnalyseScreen._think')")
    go(page, "Play")
    expect(listed_moves(page)).to_have_text(["11-15"])


@pytest.mark.parametrize(
    "fault",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('blocked', 'SecurityError'); }",
        "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_play_goes_on_without_storage_and_says_so(page, fault):
    page.add_init_script(f"{fault}; Storage.prototype.setItem = () => {{ throw new Error('no'); }};")
    visit(page, FRIEND)
    click(page, 11, 15, 23, 19)
    expect(listed_moves(page)).to_have_count(2)
    notice(page).to_contain_text("not letting Crownhead save")


def test_saving_goes_on_after_a_failed_open_and_after_the_browser_closes_the_connection(page, context):
    page.add_init_script(FLAKY_DATABASE)
    visit(page, FRIEND)
    click(page, 11, 15)
    notice(page).to_contain_text("not letting Crownhead save")
    page.evaluate("blocked = false")
    notice(page).not_to_contain_text("not letting Crownhead save")
    other = context.new_page()
    visit(other)
    expect(listed_moves(other)).to_have_text(["11-15"])
    page.evaluate("connections.forEach((connection) => connection.close())")
    click(page, 23, 19)
    expect(listed_moves(other)).to_have_text(["11-15", "23-19"])


def test_two_tabs_take_turns_at_one_game_and_then_each_keeps_its_own(page, context):
    visit(page, FRIEND)
    click(page, 11, 15)
    expect(listed_moves(page)).to_have_count(1)
    other = context.new_page()
    visit(other)
    click(other, 23, 19)
    expect(listed_moves(page)).to_have_count(2)
    click(page, 8, 11)
    expect(listed_moves(other)).to_have_text(["11-15", "23-19", "8-11"])
    follow(other, FRIEND)
    click(other, 9, 13)
    expect(listed_moves(other)).to_have_text(["9-13"])
    visit(page)
    expect(listed_moves(page)).to_have_text(["11-15", "23-19", "8-11"])
    go(page, "Games")
    status(page).to_have_text("2 games")
    go(other, "Games")
    other.get_by_role("button", name="More about").first.click()
    press(other, "Delete")
    choose_file(other, numbered_games(1))
    expect(page.locator(".game-list .game strong")).to_have_text(["Round 0", "Two players"])


def test_a_worker_that_starts_again_keeps_the_moves_made_in_another_tab(page, context):
    page.add_init_script(FAST_WATCHDOG)
    visit(page, FRIEND)
    click(page, 11, 15)
    expect(listed_moves(page)).to_have_count(1)
    other = context.new_page()
    visit(other)
    click(other, 23, 19, 8, 11)
    expect(listed_moves(page)).to_have_count(3)
    lose_the_worker(page, "self.close()")
    ready(page)
    click(page, 22, 17)
    expect(listed_moves(page)).to_have_text(["11-15", "23-19", "8-11", "22-17"])


def test_a_first_download_that_is_cut_off_starts_again_when_the_network_is_back(page, site):
    site.cut_off = lambda name: is_interpreter(name)
    page.goto("./")
    click(page, 11, 15)
    notice(page).to_contain_text("The download was cut off.")
    site.cut_off = lambda name: False
    page.context.set_offline(True)
    page.context.set_offline(False)
    notice(page).not_to_contain_text("cut off", timeout=10_000)
    expect(listed_moves(page)).to_have_count(2)
    expect(listed_moves(page).first).to_have_text("11-15")


def test_the_page_runs_no_inline_script(page, problems):
    visit(page)
    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'self.ran = 1'}))")
    assert page.evaluate("self.ran") is None
    assert "Content Security Policy" in problems.pop()


def test_a_link_to_another_screen_leaves_the_next_visit_its_pieces(page):
    visit(page, "#analyse?v=1&pdn=damaged")
    status(page).to_contain_text("link")
    page.add_init_script("Worker = class { postMessage() {} addEventListener() {} }")
    page.goto("about:blank")
    page.goto("./")
    expect(page.locator("[data-square][data-piece]")).to_have_count(24)


def test_a_tab_closed_in_mid_jump_opens_before_that_jump(page, context):
    visit(page, f"{FRIEND}&fen=W:W14,23,32:B9,5")
    click(page, 32, 28, 9, 18)
    status(page).to_contain_text("keep jumping")
    page.close()
    page = context.new_page()
    visit(page)
    expect(listed_moves(page)).to_have_text(["32-28"])
    expect(page.locator('[data-square="9"]')).to_have_attribute("data-piece", "dark-man")


def test_persistent_storage_is_asked_for_once_there_is_a_game(page):
    page.add_init_script(
        "window.asked = 0; if (navigator.storage) navigator.storage.persist = async () => ++window.asked"
    )
    visit(page, FRIEND)
    assert page.evaluate("window.asked") == 0
    click(page, 11, 15, 23, 19)
    page.wait_for_function("() => window.asked === 1")


def test_a_browser_without_simd_is_told_that_it_is_too_old(page, site):
    page.add_init_script(
        "WebAssembly.validate = () => false; Worker = class extends Worker { constructor() { super('none.js'); } }"
    )
    page.goto("./")
    expect(page.get_by_text("This browser is too old")).to_be_visible()


SNAPSHOT = """() => ({
  still: !document.querySelector(".trail, .imagined") && document.querySelector('[aria-label="Next move"]').disabled,
  moves: [...document.querySelectorAll(".move-list li button")].map((move) => move.textContent),
  pieces: [...document.querySelectorAll("[data-square][data-piece]")]
    .map(({dataset}) => [+dataset.square, dataset.piece]),
})"""

# The middles of the main board's squares, and of the places where a click would do something.
SPOTS = """() => ["[data-square]", document.querySelector("[main] .destination") ? ".destination" : ".movable"]
  .map((selector) => [...document.querySelectorAll(`[main] ${selector}`)]
    .map((part) => part.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]))"""


def assert_board_settles_on_the_game(page, rules):
    """The board may be a preview for a moment, so it has a few seconds to agree with Python's list of moves."""
    for _ in range(200):
        page.keyboard.press("Escape")
        shown, game = page.evaluate(SNAPSHOT), Game(rules)
        for move in shown["moves"]:
            game.play(move)
        expected = [[at, f"{side}-{'king' if king else 'man'}"] for at, (side, king) in sorted(pieces_of(game).items())]
        if shown["still"] and shown["pieces"] == expected:
            return game
        page.wait_for_timeout(50)
    pytest.fail(f"the board shows {shown}")


def wander(page, chance):
    """Go to another screen, perhaps click about on its board, and say how many clicks that was."""
    name = chance.choice(["learn", "puzzles", "games", "analyse"])
    page.evaluate("name => { location.hash = name; }", name)
    if name not in ("puzzles", "analyse") or chance.random() < 0.3:
        return 0
    expect(page.locator(f".{name} [data-square]").first).to_be_visible()
    for _ in range(12):
        spots = page.evaluate(SPOTS)
        page.mouse.click(*chance.choice(spots[chance.random() < 0.7] or spots[0]))
    return 12


def test_5000_random_inputs_raise_no_error_and_keep_the_board_true(page):
    chance = random.Random(9)
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page)
    inputs = played = 0
    while inputs < 5000:
        rules = Rules.named(chance.choice(list(VARIANTS)))
        follow(page, f"#play?variant={rules.variant}&opponent={chance.choice(['friend', 'friend', 1, 6])}")
        ready(page)
        expect(page.locator(".play .caption span")).to_have_text(rules.label)
        centres = {number: centre(page, number) for number in rules.board.squares}
        for _ in range(40):
            game = assert_board_settles_on_the_game(page, rules)
            played = max(played, len(game.moves))
            route = chance.choice(game.legal_moves).path if game.legal_moves else ()
            for number in (*route, *chance.sample(rules.board.squares, 6)):
                if chance.random() < 0.2:
                    page.mouse.move(*centres[number])
                    page.mouse.down()
                    page.mouse.move(*centres[chance.choice(rules.board.squares)])
                    page.mouse.up()
                else:
                    page.mouse.click(*centres[number])
                inputs += 1
            for key in chance.choices(["Control+z", "Control+y", "ArrowLeft", "Escape", "Escape"], k=2):
                page.keyboard.press(key)
                inputs += 1
            if chance.random() < 0.1:
                inputs += wander(page, chance)
                page.go_back()
                expect(page.locator(".play")).to_be_visible()
                inputs += 2
    assert played > 10
