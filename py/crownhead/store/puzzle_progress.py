"""A player's puzzle ratings, and which puzzles they have solved. Their misses are in the practice log."""

import time
from typing import Annotated

from crownhead.store.practice import date_of
from crownhead.store.slot import Slot

FIRST_RATING = 900
_Number = Annotated[int, range(-100_000, 100_001)]


class PuzzleProgress:
    """Puzzles are known by their keys."""

    ratings: dict[str, _Number]  # by variant
    tries: int
    solved: list[str]
    missed: dict[str, _Number]  # from an earlier release, on their way to the log: the `tries` at which each is due
    daily: str  # the date of the last daily puzzle solved

    def __init__(self) -> None:
        self.ratings, self.tries, self.solved, self.missed, self.daily = {}, 0, [], {}, ""

    def rating(self, variant: str) -> int:
        return self.ratings.get(variant, FIRST_RATING)

    def rate(self, variant: str, difficulty: int, *, solved: bool) -> None:
        """Elo's formula, with long strides while the rating is still a guess."""
        expected = 1 / (1 + 10 ** ((difficulty - self.rating(variant)) / 400))
        self.ratings[variant] = self.rating(variant) + round(max(24, 96 - 4 * self.tries) * (solved - expected))

    def add_solved(self, key: str) -> None:
        if key not in self.solved:
            self.solved.append(key)


def merged_puzzle_progress(one: PuzzleProgress, other: PuzzleProgress) -> PuzzleProgress:
    """Whatever either has solved, with the ratings of the one that has tried more."""
    less, more = sorted((other, one), key=lambda progress: progress.tries)
    merged = PuzzleProgress()
    merged.ratings, merged.tries = less.ratings | more.ratings, more.tries
    today = date_of(int(1000 * time.time()))  # a later date is from a clock that was fast
    merged.daily = today if today in (less.daily, more.daily) else max(less.daily, more.daily)
    merged.solved = list(dict.fromkeys(more.solved + less.solved))
    merged.missed = {key: due for key, due in less.missed.items() if key not in more.solved} | more.missed
    return merged


PUZZLES = Slot("puzzles", PuzzleProgress, merge=merged_puzzle_progress, work="solved")
"""Puzzle ratings, the puzzles solved, and the last daily one."""
