"""The player's ratings. None is stored: each follows from the summaries of the kept games."""

import re
from functools import lru_cache
from typing import NamedTuple

from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.coach.rating import PLACEMENT_GAMES, estimates, matching_level
from crownhead.rules.variants import VARIANTS
from crownhead.store.rated import DatedResult
from crownhead.store.saved_game import GAME
from crownhead.store.stored import STATE, field_in

_COPY = re.compile(r"(-[0-9a-f]{8})+$")  # what merging adds to the key of a game that went two ways


class Point(NamedTuple):
    """The rating after a game."""

    time: int
    key: str
    rating: int
    provisional: bool


class Ratings:
    def __init__(self, host: Host) -> None:
        self.host, self.library = host, host.service(Library)

    @property
    def known(self) -> bool:
        return not self.library.counting

    def prepare(self) -> None:
        if not self.known:
            self.library.refresh()

    def history(self, variant: str) -> list[Point]:
        """Empty until it is known."""
        games = self._games(variant) if self.known else []
        return _history(variant, tuple(game for game in games if game.result.unaided))

    def pace(self, variant: str) -> float | None:
        """The level that matches the player. It follows games with help too, since some players have no others."""
        games = self._games(variant)
        return matching_level(VARIANTS[variant], games) if games else None

    def _games(self, variant: str) -> list[DatedResult]:
        """A game counts once, by its first ending. One that is on a board has not been left."""
        storage = self.host.storage
        on_boards = [field_in(values.get(GAME.key), "key") for values in (storage.own, storage.values[STATE])]
        games: dict[str, DatedResult] = {}
        results = (game for game in self.library.latest_results() if game.variant == variant)
        for game in sorted(results, key=lambda game: (not game.result.finished, game.time, game.key)):
            if game.result.finished or game.key not in on_boards:
                games.setdefault(_COPY.sub("", game.key), game)
        return sorted(games.values())


@lru_cache(maxsize=2)
def _history(variant: str, games: tuple[DatedResult, ...]) -> list[Point]:
    return [
        Point(game.time, game.key, round(estimate.rating.value), number < PLACEMENT_GAMES)
        for number, (game, estimate) in enumerate(zip(games, estimates(VARIANTS[variant], games), strict=True), 1)
    ]
