"""The import against the released version, a large repertoire, and games at the limits.

These count the processor time of the page and its worker, which a busy machine hardly changes.
"""

import shutil
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from crownhead.pdn.limits import LARGEST_FILE, LONGEST_GAME, MOST_GAMES
from sitebuild import paths
from sitebuild.builds import run_python
from sitebuild.cache import Files, cached, read_files
from sitebuild.hosting import Host
from sitebuild.shell import BuildError, run, say
from sitebuild.site import site_files
from training.bench.importing import PATIENCE_MS, SMALL, collection_games, open_import, renderers
from training.bench.results import Result

RELEASED = "934126a"
ROUNDS = 3
REPERTOIRE, ORDINARY = 20_000, 60  # moves
KEYS = 160

# Each key is pressed once the last has been drawn.
_PRESS = """async (count) => {
  for (let index = 0; index < count; index++) {
    const key = index % 32 < 16 ? "ArrowRight" : "ArrowLeft";
    await new Promise((drawn, failed) => {
      setTimeout(failed, 60_000, new Error(`Key ${index} changed nothing.`));
      const watcher = new MutationObserver(() => requestAnimationFrame(drawn, watcher.disconnect()));
      watcher.observe(document.querySelector(".move-tree"), { subtree: true, childList: true, attributes: true });
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
  }
}"""


def against_release(browser: Browser) -> Iterator[Result]:
    data = "".join(collection_games(SMALL)).encode()
    times: tuple[list[float], list[float]] = [], []
    with Host(site_files()) as ours, Host(_released_site()) as released:
        for _ in range(ROUNDS):
            for site, taken in zip((ours, released), times, strict=True):
                page = open_import(browser, site)
                taken.append(_import(browser, page, data, f"{SMALL:,} games were imported."))
                page.context.close()
    now, then = map(min, times)
    yield Result(f"Import of {SMALL:,} games ÷ `{RELEASED}`", now / then, f"{now:.2f} s and {then:.2f} s", at_most=1.2)


def repertoire(browser: Browser) -> Iterator[Result]:
    code = f"from training.bench.collection import repertoire as r; print(r({REPERTOIRE}), r({ORDINARY}))"
    data = run_python("native", code).encode()
    opening: dict[int, list[float]] = {REPERTOIRE: [], ORDINARY: []}
    keys: dict[int, list[float]] = {REPERTOIRE: [], ORDINARY: []}
    with Host(site_files()) as site:
        page = open_import(browser, site)
        _import(browser, page, data, "2 games were imported.")
        _switch_engine_off(page)
        for moves in (REPERTOIRE, ORDINARY) * ROUNDS:
            opening[moves].append(_open(browser, page, f"Repertoire of {moves}"))
            keys[moves].append(_seconds(browser, lambda: page.evaluate(_PRESS, KEYS)) / KEYS)
        page.context.close()
    detail = f"the slowest of {ROUNDS}; {ORDINARY} moves took {max(opening[ORDINARY]):.2f} s"
    yield Result(f"Open a repertoire of {REPERTOIRE:,} moves, s", max(opening[REPERTOIRE]), detail, at_most=2)
    large, small = min(keys[REPERTOIRE]), min(keys[ORDINARY])
    detail = f"{large * 1000:.1f} ms and {small * 1000:.1f} ms"
    yield Result(f"An arrow key there ÷ in {ORDINARY} moves", large / small, detail, at_most=1.1)


def limits(browser: Browser) -> Iterator[Result]:
    """Each file is imported, and its first game is opened, stepped through, reviewed and deleted."""
    head, shuffle = '[Event "Limit"][GameType "21"][FEN "B:WK32,K31:BK1,K2"] ', "1-5 32-28 5-1 28-32 "
    game = '[Event "Limit {}"][GameType "21"] 1. 11-15 22-18 *\n'
    collection = "".join(map(game.format, range(MOST_GAMES)))
    remark = "%" + " " * 1022 + "\n"
    files = {
        f"A game of {LONGEST_GAME:,} characters": (head + shuffle * ((LONGEST_GAME - len(head)) // len(shuffle)), 1),
        f"{MOST_GAMES:,} games in {LARGEST_FILE // 2**20} MB": (
            (collection + remark * (LARGEST_FILE // len(remark)))[:LARGEST_FILE],
            MOST_GAMES,
        ),
    }
    with Host(site_files()) as site:
        for name, (text, count) in files.items():
            yield _use(browser, open_import(browser, site), name, text.encode(), count)


def _use(browser: Browser, page: Page, name: str, data: bytes, count: int) -> Result:
    def go_to_the_end() -> None:
        page.keyboard.press("End")
        expect(page.get_by_role("button", name="Next move")).to_be_disabled(timeout=PATIENCE_MS)

    def review() -> None:
        page.get_by_role("button", name="Review the game").click()
        page.locator("html[data-screen=review] [data-square]").first.wait_for()

    def delete() -> None:
        page.evaluate("location.hash = 'games'")
        page.get_by_role("button", name="More about").first.click()
        page.get_by_role("button", name="Delete", exact=True).click()
        page.get_by_text("The game was deleted.").wait_for()

    importing = _import(browser, page, data, f"{count:,} games were imported." if count > 1 else "One game was")
    _switch_engine_off(page)
    steps = {"open": _open(browser, page, "Limit")}
    steps |= {act.__name__.replace("_", " "): _seconds(browser, act) for act in (go_to_the_end, review, delete)}
    if page.get_by_text("has been started again").count() or page.get_by_text("Something went wrong").count():
        raise BuildError(f"{name}: Python stopped, or raised an error.")
    page.context.close()
    return Result(f"{name}: import, s", importing, ", ".join(f"{step} {time:.1f} s" for step, time in steps.items()))


def _seconds(browser: Browser, act: Callable[[], object]) -> float:
    before = {process["id"]: process["cpuTime"] for process in renderers(browser)}
    act()
    return float(sum(process["cpuTime"] - before.get(process["id"], 0) for process in renderers(browser)))


def _import(browser: Browser, page: Page, data: bytes, report: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "games.pdn")).write_bytes(data)

        def choose() -> None:
            page.locator("input[type=file]").set_input_files(file)
            page.locator(".report").wait_for()

        seconds = _seconds(browser, choose)
    if report not in (said := page.locator(".report").inner_text()):
        raise BuildError(f"The import went wrong: {said}")
    return seconds


def _switch_engine_off(page: Page) -> None:
    page.evaluate("location.hash = 'analyse'")
    page.get_by_label("Engine", exact=True).click()


def _open(browser: Browser, page: Page, title: str) -> float:
    page.evaluate("location.hash = 'games'")
    row = page.locator(".game-list .game", has_text=title).first
    row.wait_for()

    def choose() -> None:
        row.click()
        page.locator(".analyse h2", has_text=title).wait_for()

    return _seconds(browser, choose)


def _released_site() -> Files:
    def build(folder: Path) -> None:
        say(f"Building {RELEASED}, which takes a few minutes the first time")
        with tempfile.TemporaryDirectory() as scratch:
            run("Unpacking the release", "git", "archive", f"--output={scratch}/source.tar", RELEASED)
            with tarfile.open(f"{scratch}/source.tar") as source:
                source.extractall(scratch, filter="data")
            cache = {"CROWNHEAD_CACHE": str(paths.CACHE), "PYTHONPATH": ""}
            run("Building the release", sys.executable, "build.py", cwd=Path(scratch), env=cache)
            shutil.copytree(f"{scratch}/dist", folder / "dist")

    return read_files(cached("released", RELEASED, build, keep=1) / "dist")
