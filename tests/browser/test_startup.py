"""The real app's first visit."""

import threading

import pytest
from playwright.sync_api import expect

from player import click, press, status, visit
from sitebuild.hosting import gzipped
from toy_site import expect_flag, is_interpreter


def test_the_board_takes_a_move_while_python_is_still_downloading(page, site):
    release = threading.Event()
    site.intercept = lambda name, content: content if not is_interpreter(name) or release.wait(30) else b""
    page.goto("./")
    for square in (9, 13):
        page.locator(f"[data-square='{square}']").click()
    expect(page.locator("[data-square='13']")).to_have_attribute("data-piece", "dark-man")
    expect_flag(page, "engine", "loading")

    release.set()
    front_row = page.locator(", ".join(f"[data-square='{square}'][data-piece]" for square in range(21, 25)))
    expect(front_row).to_have_count(3)
    expect(page.locator("[data-square='13']")).to_have_attribute("data-piece", "dark-man")


def test_a_failed_download_says_why_and_can_be_tried_again(page, site):
    site.intercept = lambda name, content: b"<html>" if is_interpreter(name) else content
    page.goto("./")
    expect_flag(page, "engine", "failed")
    expect(page.locator("#notices")).to_contain_text("arrived damaged")

    site.intercept = lambda name, content: content
    page.locator("#notices").get_by_role("button", name="Try again").click()
    expect_flag(page, "engine", "ready")


@pytest.mark.parametrize("late", ["assets/main-", "assets/early-"])
def test_one_worker_starts_whichever_script_comes_first(page, site, late):
    release = threading.Event()
    [script] = [name for name in site.files if name.startswith(late) and name.endswith(".js")]
    site.intercept = lambda name, content: content if name != script or release.wait(30) else b""
    with page.expect_worker():
        page.goto("./", wait_until="commit")
    release.set()
    page.wait_for_load_state()
    expect_flag(page, "engine", "ready")
    assert len(page.workers) == 1


def test_all_that_the_first_reply_needs_crosses_a_slow_link_in_time(dist):
    """At 10 Mbit/s it leaves 0.3 s of the 3.6 for the work that cannot overlap it."""
    bundles = "extras", "screens", "course", "embed", "carrier", "page"
    later = "weights/", "packs/", "languages/", *(f"assets/{name}-" for name in bundles)
    first = [name for name in dist if name == "index.html" or ("/" in name and not name.startswith(later))]
    largest_language = max(len(dist[name]) for name in dist if name.startswith("languages/"))
    [weights] = (len(dist[name]) for name in dist if name.startswith("weights/english/"))
    size = sum(len(gzipped(dist[name])) for name in first)
    assert size + largest_language <= 4_000_000
    assert (size + weights) * 8 / 10_000_000 <= 3.3


def test_the_interpreters_script_has_no_graphics_or_sound(dist):
    [script] = (dist[name] for name in dist if name.startswith("assets/pyodide-") and name.endswith(".js"))
    assert [name for name in (b"glDrawArrays", b"SDL_PollEvent", b"eglGetError") if name in script] == []


def test_play_is_whole_without_the_other_screens_and_they_open_when_they_come(page, site):
    site.cut_off = lambda name: name.startswith("assets/screens-")
    visit(page, "#play?opponent=3&fen=B:W18,27:B14,15")
    click(page, 14, 23, 32)
    expect(page.locator(".ending")).to_be_visible()
    press(page, "Share this game")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.goto("./#games")
    expect(page.locator("#notices")).to_contain_text("not been downloaded yet")

    site.cut_off = lambda name: False
    page.evaluate("dispatchEvent(new Event('online'))")
    status(page).to_have_text("One game")
    expect(page.locator("#notices")).not_to_contain_text("not been downloaded yet")


@pytest.mark.parametrize(("locale", "weights"), [("en-GB", "english"), ("ru", "russian")])
def test_a_first_visit_asks_for_each_file_once_in_the_order_of_need(new_context, site, locale, weights):
    page = new_context(locale=locale).new_page()
    page.goto("./")
    expect_flag(page, "offline", "ready")
    large = [name.partition("-")[0] for name, _ in site.sent if name.endswith(".bin") and "languages/" not in name]
    assert large[2:5] == ["assets/library", f"weights/{weights}/weights", "assets/screens"]
    assert [large.count(name) for name in large[:5]] == [1] * 5


def test_a_clock_before_1970_does_not_stop_python(page, site):
    [worker] = [name for name in site.files if name.startswith("assets/worker-")]
    wrong_clock = b"{ const { now } = Date; const start = now(); Date.now = () => now() - start - 1e10; }"
    site.intercept = lambda name, content: wrong_clock + content if name == worker else content
    page.goto("./#play?opponent=friend")
    expect_flag(page, "engine", "ready")
    for square in (9, 13):
        page.locator(f"[data-square='{square}']").click()
    expect(page.locator("#status")).to_contain_text("Light")
    expect(page.locator("#notices")).not_to_contain_text("went wrong")
