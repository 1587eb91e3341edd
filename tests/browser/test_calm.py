"""Play on a phone: how much is in view, what fits, what stays still, and what is heard and felt."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from player import click, follow, press, settle, square, status, unfold, visit

PHONE, SMALL_PHONE = {"width": 360, "height": 740}, {"width": 320, "height": 568}
BLUNDER = "#play?opponent=1&fen=B:W17,22,25:B1,6,11"
LONG_BLUNDER = "#play?opponent=1&fen=B:W18,21,23,28:B6,9,14,17", (6, 10)
LISTEN = """
window.heard = [];
window.felt = [];
navigator.vibrate = (pattern) => felt.push(pattern);
AudioBufferSourceNode.prototype.start = function () {
  const samples = this.buffer.getChannelData(0).slice(0, 4000);
  heard.push({ seconds: this.buffer.duration, crossings: samples.filter((x, i) => x * samples[i + 1] < 0).length });
};
"""


@pytest.fixture
def page(new_context):
    context = new_context(viewport=PHONE, has_touch=True)
    context.add_init_script(path=Path(__file__).with_name("layout.js"))
    return context.new_page()


def middle_games(page):
    """Each thing that the status may have to offer. No step depends on the language."""
    follow(page, BLUNDER)
    click(page, 6, 9)
    expect(page.locator(".status-actions .button")).to_have_count(2)
    yield "the coach shows a blunder"
    page.locator(".status-actions .button").last.click()
    expect(page.locator(".coach .link")).to_be_visible()
    yield "and offers it back"
    follow(page, "#play?opponent=friend&variant=international&fen=W:W32,33,46:B18,19,5,9&moves=32-27.19-23")
    yield "the player's turn"
    click(page, 46, 37)
    expect(page.locator(".refused")).to_be_visible()
    yield "a refusal"
    for _ in range(3):
        page.locator(".controls .control").nth(1).click()
        expect(page.locator(".hinted")).to_be_visible()
        yield "a hint"
    page.keyboard.press("Control+z")
    yield "after an undo"


def dismiss_notices(page):
    page.clock.fast_forward(10_000)
    expect(page.locator(".notice")).to_have_count(0)


def test_at_most_twelve_controls_stand_round_a_board_as_wide_as_the_phone(page):
    page.clock.install()
    visit(page)
    for state in middle_games(page):
        settle(page)
        dismiss_notices(page)
        controls = page.evaluate("layout.controlsInView()")
        assert 10 <= len(controls) <= 12, (state, controls)
        assert page.locator("draughts-board[main]").bounding_box()["width"] == PHONE["width"]
    follow(page, "#play?opponent=friend&moves=11-15.23-19.8-11.22-17.4-8.17-13.15-18.24-20.11-15.28-24")
    press(page, "More")
    expect(page.get_by_role("button", name="28-24")).to_be_in_viewport(ratio=1)
    rest = {"Flip the board", "Offer a draw", "Resign", "Show the rules", "Analyse this game", "Share this game"}
    assert rest | {"Previous move"} <= set(page.evaluate("layout.controlsInView()"))
    press(page, "Previous move")
    press(page, "More")
    status(page).to_have_text("Dark to move.")


@pytest.mark.parametrize("locale", ["ru", "pt-BR"])
def test_nothing_overflows_a_small_phone_in_a_long_language(new_context, locale):
    page = new_context(viewport=SMALL_PHONE, locale=locale, reduced_motion="reduce").new_page()
    page.add_init_script(path=Path(__file__).with_name("layout.js"))
    visit(page)

    def scenes():
        yield "a first visit"
        yield from middle_games(page)
        page.locator("#more").click()
        yield "the drawer"
        page.locator(".setup").click()
        page.locator("summary").last.click()
        yield "New game"
        page.keyboard.press("Escape")
        page.locator("#masthead > .icon-button").click()
        yield "Settings"
        page.keyboard.press("Escape")
        follow(page, "#play?opponent=1&fen=B:W14:B10")
        click(page, 10, 17)
        expect(page.locator(".ending")).to_be_visible()
        yield "an ending"

    for scene in scenes():
        settle(page)
        assert page.evaluate("layout.overflowing()") == [], scene
        assert page.locator("draughts-board[main]").bounding_box()["width"] == SMALL_PHONE["width"]


def test_the_coachs_longest_words_need_no_scrolling(new_context):
    page = new_context(viewport=PHONE, locale="ru").new_page()
    page.clock.install()
    visit(page, LONG_BLUNDER[0])
    click(page, *LONG_BLUNDER[1])
    expect(page.locator(".coach")).to_contain_text("Этот приём называется")
    dismiss_notices(page)
    assert page.locator(".words").evaluate("words => words.scrollHeight - words.clientHeight") <= 1


def test_two_notices_leave_the_coachs_buttons_clear(page):
    visit(page, BLUNDER)
    click(page, 6, 9)
    expect(page.locator(".status-actions .button")).to_have_count(2)
    settle(page)
    for text in "A new version of Crownhead is ready.", "Crownhead is ready to play offline.":
        page.evaluate("text => layout.post({text, stays: true})", text)
    for size in {"width": 768, "height": 1024}, PHONE:
        page.set_viewport_size(size)
        assert page.evaluate("layout.underNotices()") == [], size


def test_neither_a_notice_nor_the_review_moves_the_board_or_a_button(page):
    page.emulate_media(reduced_motion="reduce")
    visit(page, "#play?opponent=5")
    parts = page.locator("draughts-board[main], .controls button")
    before = [each.bounding_box() for each in parts.all()]
    page.evaluate("layout.post({text: 'Crownhead is ready to play offline.'})")
    assert [each.bounding_box() for each in parts.all()] == before

    for link, squares, found in [
        (BLUNDER.replace("=1", "=5"), (6, 9), "One move"),
        ("#play?opponent=5", (11, 15), "no clear"),
    ]:
        follow(page, link)
        click(page, *squares)
        press(page, "Resign")
        page.evaluate("""() => {
          window.places = new Set();
          const note = () => places.add(document.querySelector(".ending-actions")?.getBoundingClientRect().top);
          const changes = { subtree: true, childList: true, characterData: true };
          new MutationObserver(note).observe(document.querySelector(".table"), changes);
        }""")
        press(page, "Resign")
        expect(page.locator(".lapse")).to_contain_text(found)
        bar, portrait = (page.locator(part).bounding_box() for part in (".player.top", ".ending > .face"))
        assert portrait["y"] >= bar["y"] + bar["height"]  # where the opponent speaks
        places = page.evaluate("[...places].filter(Boolean)")
        assert max(places) - min(places) < 0.5


def test_new_game_is_short_and_tab_reaches_every_game_and_house_rule(page):
    visit(page)
    press(page, "New game")
    dialog = page.get_by_role("dialog")
    for part in dialog.locator("summary, .variant, footer .button").all():
        expect(part).to_be_in_viewport(ratio=1)
    dialog.get_by_role("radio", name="Clover the Rabbit").focus()
    page.keyboard.press("Tab")
    expect(dialog.get_by_role("combobox", name="Game")).to_be_focused()
    expect(dialog.get_by_role("option")).to_have_count(8)
    for key in ["Tab", "Enter", "Tab", "Space"]:
        page.keyboard.press(key)
    unfold(page, "House rules")
    expect(dialog.locator("summary").first).to_have_text("House rules Optional captures")


def test_a_run_of_jumps_rises_to_a_crown_unless_the_player_has_asked_for_quiet(page):
    page.add_init_script(LISTEN)
    visit(page)

    def run():
        follow(page, "#play?opponent=friend&fen=B:W9,18,27,12:B5,1")
        square(page, 12).tap()  # a gesture, which lets the sound start
        page.wait_for_timeout(100)
        page.evaluate("heard.length = felt.length = 0")
        for number in (5, 14, 32):
            square(page, number).tap()
            settle(page)
        expect(square(page, 32)).to_have_attribute("data-piece", "dark-king")
        page.wait_for_timeout(700)
        return page.evaluate("[heard, felt]")

    (lift, *jumps, crown), felt = run()
    pitches = [each["crossings"] for each in jumps]
    assert (len(jumps), pitches, len(felt)) == (3, sorted(set(pitches)), 4)
    assert lift["seconds"] < jumps[0]["seconds"] < 1 < crown["seconds"]

    page.emulate_media(reduced_motion="reduce")
    heard, felt = run()
    assert (len(heard), felt, page.evaluate("document.getAnimations().length")) == (5, [], 0)

    page.emulate_media(reduced_motion="no-preference")
    press(page, "Settings")
    page.get_by_label("Sound and vibration").uncheck()
    press(page, "Close")
    assert run() == [[], []]
