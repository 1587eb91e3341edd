"""How the app feels over time: pauses on a slow processor, and memory."""

import sys
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from sitebuild.hosting import Host
from sitebuild.site import site_files
from training.bench.lab import blank_page
from training.bench.results import Result

READY = "html[data-engine=ready]"

# Plays random moves in the page until the game ends or is this long. `hurry` presses "Move now".
_PLAY = """async ({ plies, hurry }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const any = (list) => list[Math.floor(Math.random() * list.length)];
  const click = (target) => target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const limit = performance.now() + 180_000;
  while (!all(".ending").length && all(".move-list li button").length < plies) {
    if (performance.now() > limit) throw new Error(`The game is stuck at: ${all(".status-card")[0].innerText}`);
    const next = any(all("[main] .destination.next"))?.dataset.to ?? any(all("[main] .piece.movable"))?.dataset.at;
    if (next) click(all(`[data-square="${next}"]`)[0]);
    else if (hurry) click(all(".status-actions button").find((each) => /Move now|Play on/.test(each.textContent)));
    await new Promise((resolve) => setTimeout(resolve, hurry ? 12 : 150));
  }
}"""
_WATCH_TASKS = """
window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration)))
  .observe({ type: "longtask", buffered: true });
"""
_SCREENS = "learn", "practise", "puzzles", "openings", "analyse", "games", "progress", "play"
# The browser's own measure leaves out WebAssembly's memory, which holds all of Python. This catches it as it grows.
_WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.heap = this;
    return grow.call(this, pages);
  };
}"""


def slow_processor(browser: Browser) -> Iterator[Result]:
    """The browser reports only tasks over 50 ms, so 0 means that there was none."""
    with Host(site_files()) as site:
        page = blank_page(browser)
        page.add_init_script(_WATCH_TASKS)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(site.url)
        page.wait_for_selector(READY, state="attached")
        starting = _longest_task(page)
        page.wait_for_load_state("networkidle")
        _start_game(page, 10)
        _longest_task(page)
        page.mouse.click(0, 0)  # only a real click turns the sounds on
        page.evaluate(_PLAY, {"plies": 30, "hurry": False})
        playing, plies = _longest_task(page), page.locator(".move-list li button").count()
        opening = {}
        for screen in _SCREENS:
            page.evaluate("screen => { location.hash = screen; }", screen)
            opening[screen] = _longest_task(page)
        page.close()
    name = "Longest main-thread task{}, slowed 4 times, ms".format
    yield Result(name(""), playing, f"{plies} plies against level 10", at_most=50)
    detail = ", ".join(f"{screen} {longest:.0f}" for screen, longest in opening.items())
    yield Result(name(" in opening a screen"), max(opening.values()), detail, at_most=50)
    yield Result(name(" in starting"), starting, "a first visit", at_most=50)


def _longest_task(page: Page) -> float:
    """Since the last call, once the page has had time to settle."""
    page.wait_for_timeout(1500)
    return float(page.evaluate("Math.max(0, ...tasks.splice(0))"))


def memory(browser: Browser) -> Iterator[Result]:
    with Host(site_files()) as site:
        # The browser measures memory only for an isolated page.
        site.headers = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
        page = _playing(browser, site)
        [worker] = page.workers
        worker.evaluate(_WATCH_HEAP)
        megabytes, python = {}, {}
        for game in range(1, 201):
            _start_game(page, game % 10 + 1)
            page.evaluate(_PLAY, {"plies": 300, "hurry": True})
            print(f"Game {game} of 200", end="\r", file=sys.stderr)
            if game in (20, 200):
                python[game] = worker.evaluate("self.heap.buffer.byteLength") / 1e6
                browser_bytes = page.evaluate("performance.measureUserAgentSpecificMemory()")["bytes"]
                megabytes[game] = python[game] + browser_bytes / 1e6
        page.close()
    detail = f"{megabytes[200]:.1f} and {megabytes[20]:.1f} MB, of which Python {python[200]:.1f} and {python[20]:.1f}"
    yield Result("Memory after 200 games ÷ after 20", megabytes[200] / megabytes[20], detail, at_most=1.1)
    yield Result("Memory of page and worker, MB", megabytes[200], "after those games", at_most=256)


def _playing(browser: Browser, site: Host) -> Page:
    page = blank_page(browser)
    page.goto(site.url)
    page.wait_for_selector(READY, state="attached")
    page.wait_for_load_state("networkidle")
    return page


def _start_game(page: Page, level: int) -> None:
    page.evaluate("level => { location.hash = `play?opponent=${level}`; }", level)
    page.wait_for_function("() => location.hash === '#play' && !document.querySelector('.move-list li')")
