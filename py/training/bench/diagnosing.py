"""Reviewing a learner's games in idle time: how long it takes, and how long it keeps the worker from the player."""

import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from sitebuild.builds import run_python
from sitebuild.hosting import Host
from sitebuild.site import site_files
from training.bench.lab import blank_page
from training.bench.results import Result

GAMES = 12
PATIENCE_MS = 600_000

_BACKUP = """
from crownhead import Outcome, Reason, Rules
from crownhead.store.backup import Item, backup_header, backup_line
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import write_game
from training.coach.games import learners_game
print(backup_header({games}), end="")
for seed in range({games}):
    game = learners_game(Rules(), "careless", seed)
    played = PlayedGame(game, key=f"game{{seed}}", started=10**12 + seed, computer=game.rules.first.other, level=2)
    if not game.outcome:
        played.declare(Outcome(None, Reason.AGREEMENT))
    print(backup_line(Item("games", played.key, write_game(played))), end="")
"""
_TIME_SLICES = """{
  const { postMessage } = Worker.prototype;
  let began = 0;
  window.slices = [];
  function hear({ data, timeStamp }) {
    if (data.kind !== "doing") return;
    if (began) slices.push(timeStamp - began);
    began = data.work?.startsWith("Idle") ? timeStamp : 0;
  }
  Worker.prototype.postMessage = function (...message) {
    this.addEventListener("message", hear);
    postMessage.apply(this, message);
  };
}"""


def diagnosed(page: Page, site: Host) -> float:
    """Restore the games, and give the seconds from opening Progress until all are reviewed."""
    backup = run_python("native", _BACKUP.format(games=GAMES)).encode()
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(_TIME_SLICES)
    page.goto(f"{site.url}#games")
    page.wait_for_selector("html[data-assets]", state="attached")
    page.get_by_role("button", name="Import", exact=True).last.click()
    page.locator("input[type=file]").set_input_files({"name": "games", "mimeType": "text/plain", "buffer": backup})
    page.wait_for_selector(".game-list li")
    began = time.perf_counter()
    page.goto(f"{site.url}#progress")
    page.get_by_text(f"From your last {GAMES} games").wait_for()
    return time.perf_counter() - began


def diagnosis(browser: Browser) -> Iterator[Result]:
    with Host(site_files()) as site:
        seconds = diagnosed(page := blank_page(browser), site)
        slices = sorted(page.evaluate("slices"))
        page.close()
    yield Result("Idle review of one game, in seconds", seconds / GAMES, f"{GAMES} English games in {seconds:.1f} s")
    detail = f"{len(slices)} slices: median {slices[len(slices) // 2]:.0f} ms, longest {slices[-1]:.0f} ms"
    yield Result("Slices of idle review, 99th percentile in ms", slices[len(slices) * 99 // 100], detail, at_most=100)
