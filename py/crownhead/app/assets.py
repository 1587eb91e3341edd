"""The files that are not part of the first download: which to fetch, in what order, and when to try again.

The build's manifest names them. The worker only downloads, checks and caches a file that a reply names in `fetch`, and
answers with "fetched". What someone waits for is asked for at once. The rest, for offline use, comes a file at a time.
"""

from importlib import import_module
from math import inf
from typing import Literal

from crownhead import packs
from crownhead.app.page import Page
from crownhead.app.protocol import Fetched
from crownhead.app.scheduler import Job, Pause, Scheduler, Steps
from crownhead.rules.variants import Rules
from crownhead.text import say

Asset = Literal["weights", "book", "tables", "extras"]  # the extras are PyPI's libraries, and belong to no game

PARTS: dict[Asset, packs.Part] = {"weights": "weights.bin", "book": "book.bin", "tables": "tables"}
SIX = "/tables/six/"
HERE = "kept", "fetched", "uncached"
FIRST_RETRY, LONGEST_RETRY = 5, 300  # seconds. A network can come back with no word from the browser


class Assets:
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        self._page, self._prefetching = page, Job(scheduler)
        self._owes_notice = False
        sizes = packs.manifest()
        # In the order of fetching. The worker starts with the books and weights that it has in its cache.
        self._states: dict[str, Fetched | Literal["absent", "coming"]] = {
            name: "kept" if (packs.FOLDER / name).exists() else "absent"
            for name in sorted(sizes, key=lambda name: (SIX in name, "/tables/" in name, sizes[name]))
        }

    def is_missing(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether the site has it for this game, and it has not arrived."""
        return any(self._states[name] not in HERE for name in self._files_of(asset, rules))

    def is_coming(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether it is missing, and its download has not failed. Whoever asks is waiting, so it is fetched at once."""
        self._ask_for(names := self._files_of(asset, rules), "absent")
        return any(self._states[name] == "coming" for name in names)

    def fetched(self, asset: Asset, rules: Rules | None = None, seconds: float = inf) -> Steps[bool]:
        """Wait until it has arrived or failed to, and say whether it is here. An earlier failure does not count."""
        self._ask_for(self._files_of(asset, rules), "failed")
        if self.is_coming(asset, rules):
            yield Pause(seconds, until=lambda: not self.is_coming(asset, rules))
        return not self.is_missing(asset, rules)

    def prefetch(self, six_pieces: bool | None, asked: bool = False) -> None:
        """`six_pieces` is the setting, if it is known. A player who has just `asked` for those is told how it went."""
        self._owes_notice = bool(six_pieces) and (asked or self._owes_notice)
        plan = [name for name in self._states if name != "extras" and (six_pieces or SIX not in name)]
        self._prefetching.start(self._follow(plan, prune=six_pieces is not None))

    def answered(self, name: str, state: Fetched) -> None:
        self._states[name] = state
        packs.refresh()
        if name == "extras" and state in HERE:
            import_module("_extras_paths")  # the build writes it, to join their standard modules to the others

    def _follow(self, plan: list[str], prune: bool) -> Steps[None]:
        yield Pause(until=lambda: "coming" not in self._states.values())
        if prune:
            self._keep_only(plan)
        delay = FIRST_RETRY
        while not (yield from self._try_for(plan)):
            yield Pause(delay)
            delay = min(2 * delay, LONGEST_RETRY)

    def _keep_only(self, plan: list[str]) -> None:
        """Drop an earlier version's tables, and the six-piece ones unless they are wanted."""
        self._page.reply["keep"] = plan
        for name in self._states.keys() - {*plan, "extras"}:
            (packs.FOLDER / name).unlink(missing_ok=True)
            self._states[name] = "absent"
        packs.refresh()

    def _try_for(self, plan: list[str]) -> Steps[bool]:
        """Say whether all are here. The six-piece tables are no part of being ready to play offline."""
        for name in plan:
            self._ask_for([name], "absent", "failed")
            if "coming" in self._states.values():
                yield Pause(until=lambda: "coming" not in self._states.values())
        states = {self._states[name] for name in plan if SIX not in name}
        cached = states <= {"kept", "fetched"}
        self._page.reply["cached"] = "missing" if not cached else "fetched" if "fetched" in states else "kept"
        whole = all(self._states[name] in HERE for name in plan)
        if self._owes_notice:
            self._owes_notice = False
            self._page.notify(say("engine.six_pieces_ready") if whole else say("engine.six_pieces_failed"))
        return whole

    def _ask_for(self, names: list[str], *if_in_states: str) -> None:
        for name in names:
            if self._states[name] in if_in_states:
                self._states[name] = "coming"
                self._page.reply.setdefault("fetch", []).append(name)

    def _files_of(self, asset: Asset, rules: Rules | None) -> list[str]:
        part = packs.name_of(rules or Rules(), PARTS[asset]) if asset in PARTS else asset
        return [name for name in self._states if part in (name, name.rpartition("/")[0])]
