"""Practice and a teacher's tools, in the page."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from crownhead.links.sets import read_set
from player import centre, choose_file, click, go, pieces, press, ready, settle, status, unfold, visit
from practice import REPERTOIRE, SHOT
from sitebuild.hosting import Host

BOOK = "".join(SHOT.replace("Shot", f"Shot {number}") for number in range(1, 8))
BLOCK_STORAGE = """
for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
"""


def heading(page):
    return expect(page.locator(".card h3"))


def go_offline(page, site):
    visit(page, "#games")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()


def open_set(page, text):
    choose_file(page, text.encode())
    page.locator(".report").get_by_role("button", name="Practise").click()


def solve_shot(page):
    heading(page).to_have_text("Dark to move and win")
    click(page, 5, 9)
    expect(page.locator('[data-square="6"]')).to_have_attribute("data-piece", "light-man")
    click(page, 1, 19)
    heading(page).to_have_text("Solved!")


def test_offline_a_book_is_solved_and_a_miss_in_a_repertoire_returns_on_a_later_day(page, site, new_context):
    go_offline(page, site)
    choose_file(page, BOOK.encode())
    page.get_by_role("button", name=re.compile("^Shot 2")).click()
    expect(page.locator(".exercise > header small")).to_have_text("club · 2 of 7")
    expect(page.locator("draughts-board[main] .route")).to_have_count(0)
    solve_shot(page)
    expect(page.locator(".notes")).to_contain_text("Two for one.")

    go(page, "Games")
    press(page, "Import")
    page.get_by_label("Or paste").fill(REPERTOIRE)
    press(page, "Import")
    page.locator(".report", has_text="Pasted").get_by_role("button", name="Practise").click()
    press(page, "Start")
    heading(page).to_have_text("Play Dark’s moves")
    click(page, 9, 13)
    status(page).to_have_text("That move is not in your lines here.")
    go(page, "Practise")
    status(page).to_contain_text("comes back tomorrow")

    # Python reads the date in the worker, which the page's own clock does not reach.
    later = int((datetime.now() + timedelta(days=2)).timestamp() * 1000)
    page.workers[0].evaluate(f"() => {{ Date.now = () => {later}; }}")
    go(page, "Games")
    go(page, "Practise")
    status(page).to_have_text("One position that you missed has come back.")
    page.get_by_role("button", name="Due today").click()
    expect(page.locator(".exercise > header h2")).to_have_text("Mine")
    status(page).to_contain_text("Your turn")
    click(page, 11, 15)
    heading(page).to_have_text("Solved!")


def test_a_set_is_printed_opened_in_a_new_profile_and_embedded(page, site, new_context, problems):
    visit(page, "#games")
    open_set(page, BOOK)
    page.get_by_text("Share or print").click()
    page.get_by_role("button", name="Worksheet", exact=True).click()
    expect(page.locator(".answers p")).to_have_count(7)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3
    page.go_back()
    page.get_by_text("Share or print").click()
    page.get_by_label("From", exact=True).fill("6")
    page.keyboard.press("Enter")
    settle(page)
    code = page.locator("[name=embed]").input_value()
    page.get_by_label("From", exact=True).fill("7")
    settle(page)
    link = page.locator("[name=set]").input_value()
    page.close()

    pupil = new_context().new_page()
    pupil.goto(link)
    solve_shot(pupil)
    press(pupil, "Finish")
    expect(pupil.locator("[name=result]")).to_have_value("club: 1 of 1 right at the first try.")
    pupil.close()

    reader = new_context().new_page()
    reader.add_init_script(BLOCK_STORAGE)
    # The second frame is as an earlier release wrote it.
    frames = code + code.replace(' allow="clipboard-write"', "")
    with Host({"index.html": f'<!doctype html><link rel="icon" href="data:,">{frames}<input>'.encode()}) as blog:
        reader.goto(blog.url)
        for number, frame in enumerate(reader.locator("iframe").all()):
            inside = frame.content_frame
            for onward in ("Next", "Finish"):
                press(inside, "Skip") if number else (solve_shot(inside), press(inside, onward))
            expect(inside.get_by_role("navigation")).to_have_count(0)
            expect(inside.get_by_role("button", name="Copy")).to_be_in_viewport(ratio=1)
            inside.get_by_role("button", name="Copy").click()
            expect(inside.locator("output")).to_have_text("Copied")
            assert pasted(reader) == inside.locator("[name=result]").input_value()
            problems[:] = [each for each in problems if not (number and "permissions policy" in each.lower())]
        problems.remove(f"request to another origin: {blog.url}")


def pasted(page):
    field = page.locator("body > input")
    field.fill("")
    field.press("Control+v")
    return field.input_value()


# Python hears nothing until `release()`. As in Safari, the clipboard can be written only during the tap itself.
SLOW_WORKER = """() => {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (message) { held.push(() => postMessage.call(this, message)); };
  window.release = () => { Worker.prototype.postMessage = postMessage; for (const post of held) post(); };
}"""
LIKE_SAFARI = """
document.execCommand = () => false;
for (const name of ["write", "writeText"]) {
  const write = navigator.clipboard?.[name].bind(navigator.clipboard);
  if (write) navigator.clipboard[name] = (data) => (window.event?.type === "click" ? write(data) : Promise.reject());
}
navigator.share = async ({ url }) => { window.shared = url; };
"""


def test_no_button_acts_on_a_stale_field_with_a_slow_worker_and_a_touch_that_takes_no_focus(page):
    def type_and_tap(label, text, button):
        page.evaluate(SLOW_WORKER)
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_role("button", name=button, exact=True).dispatch_event("click")
        page.evaluate("release()")
        settle(page)

    def titles_in(text):
        return [exercise.title for exercise in read_set(re.search(r"set=([\w-]+)", text)[1]).exercises]

    def copied(row):
        expect(page.locator(".share-row output").nth(row)).to_have_text("Copied")
        return titles_in(page.evaluate("navigator.clipboard.readText()"))

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script(LIKE_SAFARI)
    visit(page, "#games")
    open_set(page, BOOK)
    page.get_by_text("Share or print").click()
    type_and_tap("From", "6", "Copy: Link to this set")
    assert copied(0) == ["Shot 6", "Shot 7"]
    type_and_tap("To", "5", "Copy: Put it on a web page")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 7")
    expect(page.locator("#notices")).to_contain_text("Nothing was copied.")
    assert titles_in(page.evaluate("navigator.clipboard.readText()")) == ["Shot 6", "Shot 7"]
    type_and_tap("From", "5", "Copy: Put it on a web page")
    assert copied(1) == ["Shot 5"]
    type_and_tap("From", "4", "Send")
    assert titles_in(page.evaluate("shared")) == ["Shot 4", "Shot 5"]
    type_and_tap("From", "3", "Worksheet")
    expect(page.locator(".answers strong")).to_have_text(["3. Shot 3", "4. Shot 4", "5. Shot 5"])

    page.evaluate(SLOW_WORKER)
    page.evaluate("location.hash = location.hash.slice(0, -9)")
    expect(page.locator(".sheet")).to_have_count(0)
    page.evaluate("release()")
    status(page).to_contain_text("cut short")

    go(page, "Analyse")
    press(page, "Set up")
    page.get_by_label("FEN").fill("W:W")
    expect(page.locator(".status-card.refused")).to_be_visible()
    type_and_tap("FEN", "W:WK32:B1", "Analyse")
    expect(page.locator(".record")).to_be_visible()
    assert pieces(page) == {32: "light-king", 1: "dark-man"}


@pytest.fixture
def touch(new_context):
    return new_context(has_touch=True, viewport={"width": 360, "height": 740}).new_page()


def test_shapes_are_drawn_by_mouse_and_by_touch_and_show_in_an_embedded_board(touch):
    page, shapes = touch, touch.locator(".shape:not(.sketch)")
    visit(page, "#analyse")
    expect(page.locator(".record")).to_be_visible()
    page.mouse.move(*centre(page, 11))
    page.mouse.down(button="right")
    page.mouse.move(*centre(page, 15))
    page.mouse.up(button="right")
    expect(shapes).to_have_count(1)

    before = pieces(page)
    press(page, "Arrows")
    page.get_by_label("Red").check()
    expect(page.locator(".pens .red input")).to_be_checked()
    page.touchscreen.tap(*centre(page, 22))
    fingers = page.context.new_cdp_session(page)
    for kind, squares in (("touchStart", [9]), ("touchMove", [14]), ("touchEnd", [])):
        points = [dict(zip("xy", centre(page, square), strict=True)) for square in squares]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator(".shape.red")).to_have_count(2)
    assert pieces(page) == before

    press(page, "Share")
    page.goto(page.locator("[name=position]").input_value().replace("#", "embed.html#"))
    ready(page)
    expect(shapes).to_have_count(3)
    expect(page.locator(".advice .route")).to_have_count(0)


@pytest.mark.tables
def test_a_ballot_is_found_by_name_and_played(page):
    visit(page)
    press(page, "New game")
    unfold(page, "More options")
    press(page, "Choose a ballot…")
    page.get_by_role("searchbox").fill("white doctor")
    page.get_by_role("button", name="White Doctor").click()
    status(page).to_contain_text("favours Light")
    press(page, "Play")
    expect(page.get_by_label("Ballot 68")).to_be_checked()
    page.locator("dialog footer .primary").click()
    expect(page.locator(".opening")).to_have_text("Ballot 68 · Opening: White Doctor")


WATCH_TILES = """() => {
  window.tops = {};
  new MutationObserver(() => {
    for (const tile of document.querySelectorAll(".practise .tile"))
      (tops[tile.querySelector("strong").textContent] ??= new Set()).add(tile.getBoundingClientRect().top + scrollY);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def test_no_tile_moves_from_under_a_finger_as_the_schedule_and_the_library_arrive(page):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, "#games")
    choose_file(page, BOOK.encode())
    expect(page.locator(".report")).to_be_visible()
    visit(page)
    page.evaluate(WATCH_TILES)
    go(page, "Practise")
    status(page).to_contain_text("Nothing is due")
    expect(page.get_by_role("button", name="club")).to_be_visible()
    places = page.evaluate("Object.fromEntries(Object.entries(tops).map(([name, all]) => [name, all.size]))")
    assert places["Solve puzzles"] == 1
    assert set(places.values()) == {1}
