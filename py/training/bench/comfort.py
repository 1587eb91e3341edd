"""How the app feels over time: the first reply on a slow link, pauses on a slow processor, and memory."""

import sys
import threading
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from sitebuild.hosting import Host, gzipped
from sitebuild.site import site_files
from training.bench.lab import blank_page
from training.bench.results import Result

BYTES_A_SECOND = 10_000_000 / 8
READY = "html[data-engine=ready]"

# Plays random moves in the page until the game ends or is this long. `hurry` presses "Move now".
_PLAY = """async ({ plies, hurry }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const any = (list) => list[Math.floor(Math.random() * list.length)];
  const click = (target) => target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const limit = performance.now() + 180_000;
  while (!all(".status-card.ended").length && all(".move-list li button").length < plies) {
    if (performance.now() > limit) throw new Error(`The game is stuck at: ${all(".status-card")[0].innerText}`);
    const next = any(all("[main] .destination.next"))?.dataset.to ?? any(all("[main] .piece.movable"))?.dataset.at;
    if (next) click(all(`[data-square="${next}"]`)[0]);
    else if (hurry) click(all(".status-actions button").find((each) => /Move now|Play on/.test(each.textContent)));
    await new Promise((resolve) => setTimeout(resolve, hurry ? 12 : 150));
  }
}"""
_WATCH_TASKS = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" });
}"""
# The browser's own measure leaves out WebAssembly's memory, which holds all of Python. This catches it as it grows.
_WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.heap = this;
    return grow.call(this, pages);
  };
}"""


def slow_link(browser: Browser) -> Iterator[Result]:
    link = threading.Lock()

    def delay(_: str, content: bytes) -> bytes:
        with link:
            time.sleep(len(gzipped(content)) / BYTES_A_SECOND)
        return content

    with Host(site_files()) as site:
        for content in site.files.values():
            gzipped(content)
        site.intercept = delay
        page = blank_page(browser)
        page.goto(site.url, wait_until="commit")
        for square in (11, 15):
            page.locator(f"[data-square='{square}']").click()
        moved = page.evaluate("performance.now() / 1000")
        page.locator(".move-list li button").nth(1).wait_for(timeout=120_000)
        replied = page.evaluate("performance.now() / 1000")
        page.close()
    yield Result(
        "First visit to first reply at 10 Mbit/s, seconds", replied, f"the first move was made at {moved:.1f} s"
    )


def slow_processor(browser: Browser) -> Iterator[Result]:
    with Host(site_files()) as site:
        page = _playing(browser, site)
        _start_game(page, 10)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(_WATCH_TASKS)
        page.mouse.click(0, 0)  # only a real click turns the sounds on
        page.evaluate(_PLAY, {"plies": 30, "hurry": False})
        longest, plies = page.evaluate("longest"), page.locator(".move-list li button").count()
        page.close()
    detail = f"{plies} plies against level 10; the browser reports only tasks over 50 ms"
    yield Result("Longest main-thread task, slowed 4 times, ms", longest, detail, at_most=100)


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
