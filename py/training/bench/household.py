"""Several players on one device, and Today: a start, a switch and the card."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, Page

from sitebuild.hosting import Host
from sitebuild.site import site_files
from training.bench.results import Result
from training.bench.years import GAMES, READY, ROUNDS, fill, first_visit, played_games, visit

_WHEN_OFFERED = """new MutationObserver(() => {
  if (document.querySelector(".today")) window.offeredAt ??= performance.now();
}).observe(document, { subtree: true, childList: true });"""


def household(browser: Browser) -> Iterator[Result]:
    """The first player has years of games, and the second none. Another device has the same games and one player."""
    with Host(site_files() | {"played.json": played_games(GAMES)}) as site:
        lone, shared = contexts = first_visit(browser, site), first_visit(browser, site)
        for context in contexts:
            context.add_init_script(_WHEN_OFFERED)
            fill(context, site).close()
        page = visit(shared, site)
        for name in "Settings", "Add a player":
            _press(page, name)
        page.get_by_label("Your name").fill("Anna")
        page.get_by_label("The new player’s name").fill("Ben")
        for name in "Add", "Anna":
            _press(page, name)
        switches = [_switch(page, *pair) for _ in range(ROUNDS) for pair in (("Anna", "Ben"), ("Ben", "Anna"))]
        page.close()

        starts, waits = {context: list[float]() for context in contexts}, []
        for context in contexts * ROUNDS:
            page = visit(context, site)
            starts[context].append(page.evaluate("readyAt"))
            waits.append(page.wait_for_function("() => window.offeredAt - readyAt", polling=100).json_value())
            page.close()
        for context in contexts:
            context.close()

    one, several = median(starts[lone]), median(starts[shared])
    yield Result("Start with two players ÷ with one", several / one, f"{several:.0f} ms and {one:.0f} ms", at_most=1.1)
    yield Result(
        f"Switch to a player with {GAMES:,} games, ms",
        median(switches[1::2]),
        f"{median(switches[::2]):.0f} ms to one with none",
    )
    yield Result(
        f"Today’s card after Python is ready, with {GAMES:,} games, ms",
        median(waits),
        f"the slowest took {max(waits):.0f} ms",
        at_most=1000,
    )


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def _switch(page: Page, name: str, other: str) -> float:
    """From the tap until Python is ready again."""
    _press(page, f"{name}: settings and players")
    with page.expect_event("load"):
        tapped = page.get_by_role("button", name=other, exact=True).evaluate("(it) => (it.click(), Date.now())")
    page.wait_for_selector(READY, state="attached")
    return float(page.evaluate("performance.timeOrigin + readyAt") - tapped)
