"""The files that are not part of the first download: which to fetch, in what order, and when to try again.

The build's manifest names them. The worker only downloads, checks and caches a file that a reply names in `fetch`, and
answers with "fetched". Two queues run side by side, a file at a time: what someone is waiting for, and the plan, which
is all that should be kept for offline use. So nobody waits behind a large download that they do not need.
"""

from functools import cached_property
from math import inf
from typing import Literal

from crownhead.app.page import Page
from crownhead.app.scheduler import Job, Pause, Scheduler, Steps
from crownhead.rules.variants import Rules
from crownhead.text import say

Asset = Literal["weights", "book", "tables", "extras"]  # the extras are PyPI's libraries, and belong to no game
# It was in the cache already, is there now, arrived but could not be cached, or did not arrive.
Outcome = Literal["kept", "fetched", "uncached", "failed"]

FIRST_RETRY, LONGEST_RETRY = 5, 300  # seconds. A network can come back with no word from the browser


class Assets:
    """It imports `packs` only when first used, since the start can do without it."""

    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        self._page, self._retry = page, Job(scheduler)
        self._awaited: list[str] = []
        self._plan: list[str] = []
        self._under_way: set[str] = set()
        self._six_pieces: bool | None = None  # the setting
        self._delay = FIRST_RETRY
        self._owes_pruning = self._owes_report = self._owes_notice = False

    def is_missing(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether the site has it for this game, and it has not arrived."""
        return not self._have(self._files_of(asset, rules))

    def is_coming(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether it is missing, and its download has not failed. Whoever asks is waiting, so it is fetched at once."""
        untried = self._untried(self._files_of(asset, rules))
        self._awaited += [name for name in untried if name not in self._awaited]
        return bool(untried)

    def fetched(self, asset: Asset, rules: Rules | None = None, seconds: float = inf) -> Steps[bool]:
        """Wait until it has arrived or failed to, and say whether it is here. An earlier failure does not count."""
        self._forget_failures(self._files_of(asset, rules))
        if self.is_coming(asset, rules):
            yield Pause(seconds, until=lambda: not self.is_coming(asset, rules))
        return not self.is_missing(asset, rules)

    def prefetch(self) -> None:
        """Make the plan and follow it, trying again whatever has failed. The tables are large, so they come last."""
        names = [name for name in self._manifest if name != "extras" and (self._six_pieces or not _is_six(name))]
        self._plan = sorted(names, key=lambda name: (_is_six(name), "/tables/" in name))
        self._forget_failures(list(self._outcomes))
        self._retry.stop()
        self._owes_pruning = self._owes_report = True

    def answered(self, name: str, outcome: Outcome) -> None:
        self._under_way.remove(name)
        self._outcomes[name] = outcome
        if outcome != "failed":
            _files_changed()
            if name == "extras":
                __import__("_extras_paths")  # the build writes it, to join their standard modules to the others

    def follow(self, six_pieces: bool) -> None:
        """Take note of the setting. Until it is known, nothing is dropped."""
        before, self._six_pieces = self._six_pieces, six_pieces
        if before is not None and before != six_pieces:
            self._owes_notice = six_pieces
            self.prefetch()
        if self._owes_pruning and not self._under_way:
            self._prune()

    def attend(self) -> None:
        """After each message, put in the reply whatever is to be done next."""
        for queue in (self._awaited, self._plan):
            if (untried := self._untried(queue)) and untried[0] not in self._under_way:
                self._under_way.add(untried[0])
                self._page.reply.setdefault("fetch", []).append(untried[0])
        if self._owes_report and not self._untried(self._plan):
            self._report()

    def _prune(self) -> None:
        """Make room by dropping an earlier version's tables, and the six-piece ones unless they are wanted."""
        from crownhead.packs import FOLDER

        self._owes_pruning, self._page.reply["keep"] = False, self._plan
        for name in [name for name in self._outcomes if _is_six(name) and not self._six_pieces]:
            (FOLDER / name).unlink(missing_ok=True)
            del self._outcomes[name]
            _files_changed()

    def _report(self) -> None:
        """All of the plan has been tried. The six-piece tables are no part of being ready to play offline."""
        outcomes = {self._outcomes[name] for name in self._plan if not _is_six(name)}
        cached = outcomes <= {"kept", "fetched"}
        self._page.reply["cached"] = "missing" if not cached else "fetched" if "fetched" in outcomes else "kept"
        whole = self._have(self._plan)
        if self._owes_notice:
            self._page.notify(say("engine.six_pieces_ready") if whole else say("engine.six_pieces_failed"))
        self._owes_report = self._owes_notice = False
        if not whole:
            self._retry.start(self._try_again())

    def _try_again(self) -> Steps[None]:
        delay, self._delay = self._delay, min(2 * self._delay, LONGEST_RETRY)
        yield Pause(delay)
        self.prefetch()

    def _have(self, names: list[str]) -> bool:
        return all(self._outcomes.get(name, "failed") != "failed" for name in names)

    def _untried(self, names: list[str]) -> list[str]:
        return [name for name in names if name not in self._outcomes]

    def _forget_failures(self, names: list[str]) -> None:
        for name in names:
            if self._outcomes.get(name) == "failed":
                del self._outcomes[name]

    def _files_of(self, asset: Asset, rules: Rules | None) -> list[str]:
        from crownhead.packs import name_of

        rules = rules or Rules()
        if asset == "tables":
            folder = name_of(rules, "tables")
            return [name for name in self._manifest if name.rpartition("/")[0] == folder]
        name = asset if asset == "extras" else name_of(rules, "book.bin" if asset == "book" else "weights.bin")
        return [name] if name in self._manifest else []

    @cached_property
    def _manifest(self) -> list[str]:
        """The smallest first."""
        from crownhead.packs import manifest

        sizes = manifest()
        return sorted(sizes, key=sizes.__getitem__)

    @cached_property
    def _outcomes(self) -> dict[str, Outcome]:
        """The worker starts with the books and weights that are in the cache, so a game resumes at full strength."""
        from crownhead.packs import FOLDER

        return {name: "kept" for name in self._manifest if (FOLDER / name).exists()}


def _is_six(name: str) -> bool:
    return "/tables/six/" in name


def _files_changed() -> None:
    from crownhead.engine.tablebase import arrivals
    from crownhead.packs import refresh

    refresh()
    arrivals.files_changed()
