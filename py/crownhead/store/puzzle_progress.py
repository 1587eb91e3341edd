"""A player's puzzle ratings, and which puzzles they have met. docs/formats.md describes the format."""

import time
from typing import Any

from crownhead.store.practice import date_of
from crownhead.store.stored import StoredDataError, check_version, field, list_field
from crownhead.text import say

VERSION = 1
FIRST_RATING = 900
COMES_BACK_AFTER = 4  # other puzzles


class PuzzleProgress:
    """Puzzles are known by their keys."""

    def __init__(self) -> None:
        self.ratings: dict[str, int] = {}  # by variant
        self.tries = 0
        self.solved: list[str] = []
        self.missed: dict[str, int] = {}  # with the value of `tries` from which each is due again
        self.daily = ""  # the date of the last daily puzzle solved

    def rating(self, variant: str) -> int:
        return self.ratings.get(variant, FIRST_RATING)

    def bring_back(self, key: str) -> None:
        self.missed[key] = self.tries + COMES_BACK_AFTER

    def is_waiting(self, key: str) -> bool:
        """Whether a puzzle was missed too lately to be a test again."""
        return self.missed.get(key, 0) > self.tries

    def record(self, key: str, variant: str, difficulty: int, *, solved: bool, rated: bool = True) -> int:
        """Count a try, and return the change of rating. Only the first try at a puzzle is rated."""
        change = 0
        if rated and key not in self.missed and key not in self.solved:
            expected = 1 / (1 + 10 ** ((difficulty - self.rating(variant)) / 400))
            # Elo's formula, with long strides while the rating is still a guess.
            change = round(max(24, 96 - 4 * self.tries) * (solved - expected))
            self.ratings[variant] = self.rating(variant) + change
        self.tries += 1
        if not solved:
            self.bring_back(key)
            return change
        self.missed.pop(key, None)
        if key not in self.solved:
            self.solved.append(key)
        return change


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


def write_puzzle_progress(progress: PuzzleProgress) -> dict[str, Any]:
    return {
        "version": VERSION,
        "ratings": dict(progress.ratings),
        "tries": progress.tries,
        "solved": list(progress.solved),
        "missed": dict(progress.missed),
        "daily": progress.daily,
    }


def read_puzzle_progress(stored: object) -> PuzzleProgress:
    data = check_version(stored, VERSION)
    progress = PuzzleProgress()
    progress.ratings, progress.missed = _numbers(data, "ratings"), _numbers(data, "missed")
    progress.tries, progress.daily = field(data, "tries", int), field(data, "daily", str)
    progress.solved = list(list_field(data, "solved", str))
    return progress


def _numbers(data: dict[str, Any], name: str) -> dict[str, int]:
    numbers = field(data, name, dict)
    if any(type(number) is not int or abs(number) > 100_000 for number in numbers.values()):
        raise StoredDataError(say("stored.bad_field", name=name))
    return dict(numbers)
