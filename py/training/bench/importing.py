"""Importing a large collection on the games screen, and using the library afterwards."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from sitebuild.builds import run_python
from sitebuild.cache import cached, digest
from sitebuild.hosting import Host
from sitebuild.shell import BuildError, say
from sitebuild.site import site_files
from sitebuild.tools import install_peers
from training.bench.lab import HERE
from training.bench.results import Result

SMALL, LARGE = 2_500, 25_000
PEER_GAMES = 40
VISITS = 3
PATIENCE_MS = 900_000
NO_DELAY_MS = 100  # an answer within this feels immediate

WATCH = """
window.longest = 0;
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "longtask" });
window.until = async (act, done) => {
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame); while (!done());
  return performance.now() - start;
};
"""
SEARCH = """(words) => {
  const [field, count] = [document.querySelector("[name=words]"), document.querySelector("#status")];
  const filtered = () => count.textContent.includes(" of ");
  const type = (value) => () => Object.assign(field, { value }).dispatchEvent(new Event("input"));
  return until(type(words), filtered).then((time) => until(type(""), () => !filtered()).then(() => time));
}"""
SCROLL = """(share) => until(
  () => scrollTo(0, share * document.body.scrollHeight),
  () => document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest("li"),
)"""
_LOAD = """async () => {
  const [began, one] = [performance.now(), (selector) => document.querySelector(selector)];
  const shown = await until(() => (location.hash = "games"), () => one("[aria-busy=false] .game-list li"));
  const type = () => Object.assign(one("[name=words]"), { value: "oak" }).dispatchEvent(new Event("input"));
  await until(type, () => one("#status").textContent.includes(" of "));
  return [shown, performance.now() - began, one("#status").textContent];
}"""
# Each step waits for the frame in which the count or the table has changed.
_FIND = """async () => {
  const one = (selector) => document.querySelector(selector);
  const step = (watched, act) => {
    const before = one(watched)?.textContent;
    return until(act, () => one(watched) && one(watched).textContent !== before);
  };
  const enter = (name, value, event) => () =>
    Object.assign(one(`[name=${name}]`), { value }).dispatchEvent(new Event(event));
  const times = { opening: [], position: [], player: [] };
  for (const name of ["Single Corner", "Cross", "Bristol", ""])
    times.opening.push(await step("#status", enter("opening", name, "change")));
  for (const moves of ["11-15", "11-15 23-19", "9-13 22-18", ""])
    times.position.push(await step("#status", enter("words", moves, "input")));
  await step(".library-tab", () => (location.hash = "analyse"));
  await step(".explorer .played", () => one(".library-tab").click());
  times.player.push(await step(".explorer", enter("player", "oak", "input")));
  times.player.push(await step(".explorer .played", () => one("[name=side][value=light]").click()));
  for (let ply = 0; ply < 3; ply++)
    times.player.push(await step(".explorer .played", () => one(".explorer .played").click()));
  return times;
}"""
_FINDS = {"opening": "Find by opening among", "position": "Find by position among", "player": "Explore one player in"}
_SEARCHES = ("oak", "willow elm", "match 12", "1999", "hazel 18", "rowan", "fir yew")

_PYDRAUGHTS = """
import json, time
sys.path.append({folder!r})
from draughts import Board, Move
from draughts.PDN import PDNReader
began = time.perf_counter()
games = PDNReader(pdn_text=sys.stdin.read()).games
for game in games:
    board = Board("english")
    for move in game.moves:
        board.push(Move(board, pdn_move=move))
print(json.dumps([len(games), time.perf_counter() - began]))
"""


class Import(NamedTuple):
    seconds: float
    megabytes: float  # that the page's process grew by, at its peak
    longest_task: float  # milliseconds, as are these two
    slowest_search: float


def importing(browser: Browser) -> Iterator[Result]:
    games = collection_games(LARGE)
    with Host(site_files()) as site, TemporaryDirectory() as folder:
        page = open_import(browser, site)
        small = _import(browser, page, games[:SMALL], Path(folder, "small.pdn"))
        page.context.close()
        page = open_import(browser, site)
        large = _import(browser, page, games, Path(folder, "large.pdn"))
        searches = [page.evaluate(SEARCH, words) for words in _SEARCHES]
        scrolls = [page.evaluate(SCROLL, share / 10) for share in (5, 9, 2, 7, 1, 8, 3)]
        finds = page.evaluate(_FIND)
        shown, searched = zip(*(_load(page, site) for _ in range(VISITS)), strict=True)
        page.context.close()
    peer = _peer_seconds(games[:PEER_GAMES])

    yield Result(f"Import {LARGE:,} games, s", large.seconds, "with a search each second meanwhile", at_most=12)
    sizes = f"{LARGE:,} games ÷ {SMALL:,}"
    detail = f"{large.seconds:.1f} s and {small.seconds:.1f} s"
    yield Result(f"Import time, {sizes}", large.seconds / small.seconds, detail, at_most=12)
    detail = f"{large.megabytes:.0f} MB and {small.megabytes:.0f} MB of growth"
    yield Result(f"Import memory, {sizes}", large.megabytes / small.megabytes, detail, at_most=12)
    ours = large.seconds / LARGE
    detail = f"{ours * 1000:.2f} ms and {peer * 1000:.0f} ms a game"
    yield Result("Import speed in Chromium ÷ native pydraughts", peer / ours, detail, at_least=10)
    detail = f"the slowest search meanwhile took {large.slowest_search:.0f} ms; tasks under 50 ms count as 0"
    yield Result("Longest main-thread task while importing, ms", large.longest_task, detail, at_most=NO_DELAY_MS)
    timed = {"Search of": searches, "Jump to another part of": scrolls} | {_FINDS[key]: finds[key] for key in _FINDS}
    for name, times in timed.items():
        detail = f"median of {len(times)}; the slowest took {max(times):.0f} ms"
        yield Result(f"{name} {LARGE:,} games, ms", median(times), detail, at_most=NO_DELAY_MS)
    detail = f"until a search of them all is answered, median of {VISITS}; the list shows after {median(shown):.2f} s"
    yield Result(f"Load {LARGE:,} games on a later visit, s", median(searched), detail, at_most=1)


def _load(page: Page, site: Host) -> tuple[float, float]:
    page.goto("about:blank")
    page.goto(site.url)
    page.wait_for_selector("html[data-engine=ready]")
    page.wait_for_timeout(1000)
    shown, searched, said = page.evaluate(_LOAD)
    if not said.endswith(f"of {LARGE:,}"):
        raise BuildError(f"The search went wrong: {said}")
    return shown / 1000, searched / 1000


def collection_games(count: int) -> list[str]:
    def play(folder: Path) -> None:
        say(f"Playing {count:,} games to import, which takes a few minutes the first time")
        code = f"from training.bench.collection import collection; print(collection({count}), end='')"
        (folder / "games.pdn").write_text(run_python("native", code), encoding="utf-8")

    folder = cached("collection", digest((HERE / "collection.py").read_bytes(), str(count)), play, keep=2)
    return [f"{game}*\n" for game in (folder / "games.pdn").read_text(encoding="utf-8").split("*\n")[:count]]


def open_import(browser: Browser, site: Host) -> Page:
    page = browser.new_context().new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(WATCH)
    page.goto(f"{site.url}#games")
    page.wait_for_selector("html[data-engine=ready][data-offline=ready]")
    page.get_by_role("button", name="Import").click()
    page.wait_for_timeout(3000)  # for the endgame tables, which are not the import's time or memory
    return page


def _import(browser: Browser, page: Page, games: list[str], file: Path) -> Import:
    before = peak = _megabytes(browser)
    searches = [0.0]
    # The browser reads a file on disk by itself. To hand it the bytes would take the test tool seconds.
    file.write_text("".join(games), encoding="utf-8")
    page.evaluate("longest = 0")
    began = time.perf_counter()
    page.locator("input[type=file]").set_input_files(file)
    page.locator(".job progress").wait_for()
    page.evaluate("longest = 0")
    for poll in range(PATIENCE_MS // 100):
        if page.locator(".report").count():
            break
        page.wait_for_timeout(100)
        if poll % 10 == 9:
            peak = max(peak, _megabytes(browser))
            if page.locator("[name=words]").count():
                searches.append(page.evaluate(SEARCH, "oak"))
    seconds = time.perf_counter() - began
    if f"{len(games):,} games were imported." not in (said := page.locator(".report").inner_text()):
        raise BuildError(f"The import went wrong: {said}")
    return Import(seconds, max(peak, _megabytes(browser)) - before, page.evaluate("longest"), max(searches))


def renderers(browser: Browser) -> list[dict[str, Any]]:
    """The processes that hold pages and their workers."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return [process for process in processes if process["type"] == "renderer"]


def _megabytes(browser: Browser) -> float:
    """The resident memory of the largest renderer."""
    ids = ",".join(str(process["id"]) for process in renderers(browser))
    sizes = subprocess.run(["ps", "-o", "rss=", "-p", ids], capture_output=True, text=True, check=True).stdout
    return max(map(int, sizes.split())) / 1000


def _peer_seconds(games: list[str]) -> float:
    """The time that pydraughts takes to read and replay one game."""
    code = _PYDRAUGHTS.format(folder=str(install_peers(pypi=["pydraughts==0.6.7"])))
    count, seconds = json.loads(run_python("native", code, stdin="".join(games)))
    if count != len(games):
        raise BuildError(f"pydraughts read {count} of {len(games)} games.")
    return float(seconds / count)
