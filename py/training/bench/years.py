"""A player with years of games: opening Progress and Games, and all else that might slow down with their number."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from sitebuild.builds import run_python
from sitebuild.cache import cached, digest
from sitebuild.hosting import Host
from sitebuild.shell import BuildError, say
from sitebuild.site import site_files
from training.bench.importing import NO_DELAY_MS, PATIENCE_MS, SCROLL, SEARCH, WATCH
from training.bench.lab import HERE
from training.bench.results import Result

GAMES = 20_000
OPENING_MS = 300
ROUNDS = 5
READY = "html[data-engine=ready]"

_FILL = """async (name) => {
  const [stores, opening] = [await (await fetch("played.json")).json(), indexedDB.open(name)];
  const db = await new Promise((opened) => (opening.onsuccess = () => opened(opening.result)));
  const transaction = db.transaction(Object.keys(stores), "readwrite");
  for (const store in stores)
    for (const key in stores[store]) transaction.objectStore(store).put(stores[store][key], key);
  await new Promise((done) => (transaction.oncomplete = done));
  db.close();
}"""
_WHEN_READY = """new MutationObserver(() => {
  if (document.documentElement.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });"""
# Each waits for what is shown to be final, and then for the frame that shows it.
_OPEN = """([screen, filled]) => until(
  () => (location.hash = screen),
  () => document.querySelector(`#screen > [aria-busy=false] ${filled}`),
)"""
_FILLED = {"games": ".game-list li", "progress": ".ladder"}
_EXPLORE = "(tab) => until(() => tab.click(), () => document.querySelector('.explorer button'))"
_MEET_ECHO = """() => until(
  () => (location.hash = "play?opponent=pace"),
  () => /Echo.*level/s.test(document.querySelector(".player.top").textContent),
)"""
_FINISH = """() => until(
  () => document.querySelector("[data-square='23']").dispatchEvent(new MouseEvent("click", { bubbles: true })),
  () => document.querySelector(".ending"),
)"""


def years(browser: Browser) -> Iterator[Result]:
    with Host(site_files() | {"played.json": played_games(GAMES)}) as site:
        newcomer, veteran = first_visit(browser, site), first_visit(browser, site)
        page = fill(veteran, site)
        seconds = _seconds(lambda: open_screen(page, "games"))
        _expect(page, "#status", f"{GAMES:,} games")
        yield Result(f"Summarise {GAMES:,} played games, s", seconds, "once, in the background")
        page.wait_for_timeout(1000)
        page.close()
        yield from visits(newcomer, veteran, site)
        yield from chores(veteran, site)
        for context in newcomer, veteran:
            context.close()


def visits(newcomer: BrowserContext, veteran: BrowserContext, site: Host) -> Iterator[Result]:
    """In each, a game is played before a screen is opened, so the summaries are behind as they usually are."""
    starts, endings = ({context: list[float]() for context in (newcomer, veteran)} for _ in range(2))
    openings = {(context, screen): list[float]() for context in starts for screen in _FILLED}
    for _ in range(ROUNDS):
        for (context, screen), times in openings.items():
            page = visit(context, site, "#play?opponent=1&fen=B:W18:B14")
            starts[context].append(page.evaluate("readyAt"))
            page.locator("[data-square='14']").click()
            endings[context].append(page.evaluate(_FINISH))
            page.wait_for_timeout(500)
            times.append(open_screen(page, screen))
            page.wait_for_timeout(1500 if context is veteran else 200)
            page.close()
    for screen in _FILLED:
        many, few = openings[veteran, screen], median(openings[newcomer, screen])
        detail = f"median of {ROUNDS} visits; the slowest took {max(many):.0f} ms, and a few games take {few:.0f} ms"
        yield Result(f"Open {screen.title()} with {GAMES:,} played games, ms", median(many), detail, at_most=OPENING_MS)
    old, new = median(starts[veteran]), median(starts[newcomer])
    yield Result("Start with them ÷ without", old / new, f"{old:.0f} ms and {new:.0f} ms", at_most=1.1)
    old, new = median(endings[veteran]), median(endings[newcomer])
    yield Result("Finish a game with them, ms", old, f"{new:.0f} ms without", at_most=NO_DELAY_MS)


def chores(veteran: BrowserContext, site: Host) -> Iterator[Result]:
    page = visit(veteran, site, "#play?opponent=1")
    yield Result(f"Match an opponent to {GAMES:,} played games, ms", page.evaluate(_MEET_ECHO), "at a fresh visit")
    page.close()
    page = visit(veteran, site, "#analyse")
    page.get_by_label("Engine", exact=True).click()
    explorer = page.get_by_text("In your games", exact=True).evaluate(_EXPLORE)
    yield Result(f"Open the explorer on {GAMES:,} played games, ms", explorer, "at a fresh visit")
    open_screen(page, "games")
    page.wait_for_timeout(2000)
    searches = [page.evaluate(SEARCH, words) for words in ("pip", "you won", "russian", "march 2023", "ash birch")]
    scrolls = [page.evaluate(SCROLL, share / 10) for share in (5, 9, 2, 7, 1)]
    for name, times in (("Search", searches), ("Jump to another part of", scrolls)):
        detail = f"median of {len(times)}; the slowest took {max(times):.0f} ms"
        yield Result(f"{name} {GAMES:,} played games, ms", median(times), detail, at_most=NO_DELAY_MS)

    files: list[Path] = []

    def save(label: str) -> None:
        with page.expect_download() as download:
            _choose(page, label)
        files.append(download.value.path())

    def delete() -> None:
        _choose(page, "Delete these")
        page.get_by_role("button", name="Delete", exact=True).click()
        page.get_by_text("games were deleted.").wait_for()

    def restore() -> None:
        page.get_by_role("button", name="Import").click()
        page.locator("input[type=file]").set_input_files(files[0])
        _expect(page, ".report", "games were restored.")

    steps = {"back up": lambda: save("Back up everything"), "export": lambda: save("Export these")}
    for name, act in (steps | {"delete": delete, "restore": restore}).items():
        yield Result(f"{name.capitalize()} {GAMES:,} played games, s", _seconds(act), "in the background")
    page.close()


def played_games(count: int) -> bytes:
    def play(folder: Path) -> None:
        say(f"Playing {count:,} games, which takes a minute the first time")
        code = f"from training.bench.played import played_games; print(played_games({count}))"
        (folder / "played.json").write_text(run_python("native", code), encoding="utf-8")

    folder = cached("played", digest((HERE / "played.py").read_bytes(), str(count)), play, keep=2)
    return (folder / "played.json").read_bytes()


def first_visit(browser: Browser, site: Host) -> BrowserContext:
    context = browser.new_context()
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(WATCH + _WHEN_READY)
    page = visit(context, site)
    page.wait_for_selector("html[data-offline=ready][data-assets]")
    page.close()
    return context


def fill(context: BrowserContext, site: Host) -> Page:
    """As a release that kept no summaries would have left the database."""
    page = context.new_page()
    page.goto(f"{site.url}notices.html")
    page.evaluate(_FILL, f"crownhead:/{site.url.split('/', 3)[3]}")
    page.close()
    return visit(context, site)


def visit(context: BrowserContext, site: Host, address: str = "") -> Page:
    page = context.new_page()
    page.goto(site.url + address)
    page.wait_for_selector(READY, state="attached")
    return page


def open_screen(page: Page, screen: str) -> float:
    return float(page.evaluate(_OPEN, [screen, _FILLED[screen]]))


def _choose(page: Page, label: str) -> None:
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("button", name=label).click()


def _expect(page: Page, selector: str, text: str) -> None:
    if text not in (said := page.locator(selector).inner_text()):
        raise BuildError(f"The page should say “{text}”, and says: {said}")


def _seconds(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return time.perf_counter() - began
