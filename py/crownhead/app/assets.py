"""The files that are not part of the first download: which to fetch, in what order, and when to try again.

The build's manifest names them. The worker only downloads, checks and caches a file that a reply names in `fetch`, and
answers with "fetched". What someone waits for is asked for at once. The rest, for offline use, comes a file at a time:
the code, every game's weights, all of the player's own game, and the book and tables of the game on the board.
"""

import sys
from importlib import import_module
from math import inf
from typing import Literal

from crownhead import packs
from crownhead.app.page import Page
from crownhead.app.protocol import Fetched
from crownhead.app.scheduler import Job, Pause, Scheduler, Steps
from crownhead.openings import named_positions
from crownhead.rules.variants import Rules
from crownhead.text import area_of, say

# The last three belong to no game. They are the code and small data that Play does not need, PyPI's libraries, and
# every game's course in every language.
Asset = Literal["weights", "book", "tables", "puzzles", "screens", "extras", "course"]

PARTS: dict[Asset, packs.Part] = {
    "weights": "weights.bin",
    "book": "book.bin",
    "tables": "tables",
    "puzzles": "puzzles.tsv",
}
LARGE = "/tables/"  # in the names of the optional tables, each of which is a download of its own
HERE = "kept", "fetched", "uncached"
FIRST_RETRY, LONGEST_RETRY = 5, 300  # seconds. A network can come back with no word from the browser


class Assets:
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        self._page, self._prefetching = page, Job(scheduler)
        self._owes_notice = False
        self.shared = False  # with other players, who may want the large tables
        self._large_tables: bool | None = None
        self._games = Rules(), Rules()  # the player's own, and the one on the board
        self._is_back = False  # whether there has been word of the network since a failure
        sizes = packs.manifest()
        # In the order of fetching. The worker starts with all but the tables, if it has them in its cache.
        self._states: dict[str, Fetched | Literal["absent", "coming"]] = {
            name: "kept" if (packs.FOLDER / name).exists() else "absent"
            for name in sorted(sizes, key=lambda name: (LARGE in name, "/tables" in name, sizes[name]))
        }

    def is_missing(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether the site has it for this game, and it has not arrived."""
        return self._states.get(_name_of(asset, rules), "kept") not in HERE

    def is_coming(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether it is missing, and its download has not failed. Whoever asks is waiting, so it is fetched at once."""
        self._ask_for(name := _name_of(asset, rules), "absent")
        return self._states.get(name) == "coming"

    def fetched(self, asset: Asset, rules: Rules | None = None, seconds: float = inf) -> Steps[bool]:
        """Wait until it has arrived or failed to, and say whether it is here. An earlier failure does not count."""
        self._ask_for(_name_of(asset, rules), "failed")
        if self.is_coming(asset, rules):
            yield Pause(seconds, until=lambda: not self.is_coming(asset, rules))
        return not self.is_missing(asset, rules)

    def arrived(self, asset: Asset, rules: Rules | None = None) -> Steps[None]:
        """Wait until it is here, however many tries that takes."""
        delay = FIRST_RETRY
        while not (yield from self.fetched(asset, rules)):
            self._is_back = False
            yield Pause(delay, until=lambda: self._is_back or not self.is_missing(asset, rules))
            delay = min(2 * delay, LONGEST_RETRY)

    def excuse(self, asset: Asset, rules: Rules | None = None) -> str:
        """What to say in its place."""
        return say("engine.not_arrived" if self._states.get(_name_of(asset, rules)) == "failed" else "games.loading")

    def prefetch(self, large_tables: bool | None, asked: bool = False) -> None:
        """`large_tables` is the setting, if known. A player who has just `asked` for those is told how it went."""
        self._owes_notice = bool(large_tables) and (asked or self._owes_notice)
        self._large_tables, self._is_back, self.shared = large_tables, True, self.shared and not asked
        self._prefetching.start(self._follow())

    def follow_games(self, own: Rules, on_board: Rules) -> None:
        """A game that is only passed through costs one file at most."""
        if self._games != (own, on_board):
            self._games = own, on_board
            self.prefetch(self._large_tables)

    def answered(self, name: str, state: Fetched) -> None:
        self._states[name] = state
        packs.refresh()
        if name == "screens":
            sys.path_importer_cache.clear()
            named_positions.cache_clear()
        if name == "course":
            area_of.cache_clear()
        if name == "extras" and state in HERE:
            import_module("_extras_paths")  # the build writes it, to join their standard modules to the others

    def _plan(self) -> list[str]:
        own, on_board = self._games
        wanted = {_name_of(asset, own) for asset in PARTS} | {"screens", "course"}
        wanted |= {_name_of("book", on_board), _name_of("tables", on_board)}
        large = tuple(f"{_name_of('tables', rules)}/" for rules in self._games)
        return [
            name
            for name in self._states
            if name in wanted or name.endswith(PARTS["weights"]) or (self._large_tables and name.startswith(large))
        ]

    def _follow(self) -> Steps[None]:
        yield Pause(until=lambda: "coming" not in self._states.values())
        if self._large_tables is not None:
            self._drop([] if self._large_tables or self.shared else [name for name in self._states if LARGE in name])
        delay = FIRST_RETRY
        while not (yield from self._try_for(self._plan())):
            yield Pause(delay)
            delay = min(2 * delay, LONGEST_RETRY)

    def _drop(self, unwanted: list[str]) -> None:
        """An earlier version's files go too."""
        self._page.reply["keep"] = [name for name in self._states if name not in unwanted]
        for name in unwanted:
            if self._states[name] in HERE:
                (packs.FOLDER / name).unlink(missing_ok=True)
                packs.refresh()
            self._states[name] = "absent"

    def _try_for(self, plan: list[str]) -> Steps[bool]:
        """Say whether all that is wanted is here. The large tables are no part of being ready to play offline."""
        for name in plan:
            self._ask_for(name, "absent", "failed")
            if "coming" in self._states.values():
                yield Pause(until=lambda: "coming" not in self._states.values())
        states = {self._states[name] for name in plan if LARGE not in name}
        cached = states <= {"kept", "fetched"}
        self._page.reply["cached"] = "missing" if not cached else "fetched" if "fetched" in states else "kept"
        whole = all(self._states[name] in HERE for name in self._plan())
        if self._owes_notice:
            self._owes_notice = False
            self._page.notify(say("engine.large_tables_ready") if whole else say("engine.large_tables_failed"))
        return whole

    def _ask_for(self, name: str, *if_in_states: str) -> None:
        if self._states.get(name) in if_in_states:
            self._states[name] = "coming"
            self._page.reply.setdefault("fetch", []).append(name)


def _name_of(asset: Asset, rules: Rules | None) -> str:
    return packs.name_of(rules or Rules(), PARTS[asset]) if asset in PARTS else asset
