"""The files that are not part of the first download, and the one answer to whether each is here yet."""

from math import inf
from typing import Literal

from crownhead.app.page import Page
from crownhead.app.scheduler import Pause, Steps
from crownhead.rules.variants import Rules

Asset = Literal["weights", "book", "tables", "extras"]  # the extras are PyPI's libraries, and belong to no game


class Assets:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.fetching_extras = False
        self.tables_loading = True  # until the page has tried for every endgame table

    def is_missing(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether the site has it for this game, and it has not arrived."""
        from importlib.util import find_spec

        from crownhead.engine.book import book_is_missing
        from crownhead.engine.evaluation.weights import weights_file

        if asset == "extras":
            return not (find_spec("fsrs") and find_spec("chardet"))
        if asset == "tables":
            return self.tables_loading
        return book_is_missing(rules or Rules()) if asset == "book" else not weights_file("shipped", rules or Rules())

    def is_coming(self, asset: Asset, rules: Rules | None = None) -> bool:
        """Whether it is missing, and its download has not failed."""
        return (self.fetching_extras if asset == "extras" else self.tables_loading) and self.is_missing(asset, rules)

    def fetched(self, asset: Asset, rules: Rules | None = None, seconds: float = inf) -> Steps[bool]:
        """Wait until it has arrived or failed to, and say whether it is here."""
        if asset == "extras" and self.is_missing(asset):
            self._page.reply["fetch_extras"] = self.fetching_extras = True
        if self.is_coming(asset, rules):
            yield Pause(seconds, until=lambda: not self.is_coming(asset, rules))
        return not self.is_missing(asset, rules)
