"""What the player has earned, and how far they have got in the guide. Both only grow, so two copies merge whole."""

from typing import Annotated, NamedTuple, TypeVar
from unicodedata import category, normalize

from crownhead.store.slot import Slot

MOST_STARS = 3
KEPT_RATINGS = 200  # of each variant

Count = Annotated[int, lambda count: count >= 0]


class Bout(NamedTuple):
    """A finished game between two friends who gave their names."""

    updated: int
    dark: str
    light: str
    score: int  # 1 for Dark's win, 0 for a draw, -1 for Light's win


def tidy_name(name: str) -> str:
    """Two names that look the same give the same text."""
    return " ".join(normalize("NFKC", "".join(letter for letter in name if category(letter) != "Cf")).split())


def _folded(name: str) -> str:
    return tidy_name(name).casefold()


Key = TypeVar("Key")
Value = TypeVar("Value", int, Bout)


def _greater_of_each(ours: dict[Key, Value], theirs: dict[Key, Value]) -> dict[Key, Value]:
    return ours | {key: max(value, ours.get(key, value)) for key, value in theirs.items()}


class Progress(NamedTuple):
    stars: dict[int, Annotated[int, range(1, MOST_STARS + 1)]]  # the most won in one game, by level
    badges: frozenset[str]
    days: frozenset[int]  # those with any play, in local days since 1970
    ratings: dict[str, list[tuple[int, int]]]  # for each variant's puzzles, a time and the rating from then on
    bouts: dict[str, Bout]  # by the game's key

    def joined(self, other: "Progress") -> "Progress":
        ratings = {
            variant: sorted({*self.ratings.get(variant, ()), *other.ratings.get(variant, ())})[-KEPT_RATINGS:]
            for variant in self.ratings | other.ratings
        }
        stars, bouts = _greater_of_each(self.stars, other.stars), _greater_of_each(self.bouts, other.bouts)
        return Progress(stars, self.badges | other.badges, self.days | other.days, ratings, bouts)

    def days_in_a_row(self, today: int) -> int:
        """A run that reached yesterday is still going."""
        return self._run_to(today) or self._run_to(today - 1)

    @property
    def longest_run(self) -> int:
        return max((self._run_to(day) for day in self.days if day + 1 not in self.days), default=0)

    def _run_to(self, day: int) -> int:
        return next(back for back in range(len(self.days) + 1) if day - back not in self.days)

    def wins(self, name: str, rival: str) -> int:
        """How often one friend has beaten another, with either colour. Capitals count only if nothing else differs."""
        spelling = _folded if _folded(name) != _folded(rival) else tidy_name
        pair = spelling(name), spelling(rival)
        decided = [
            (bout.dark, bout.light) if bout.score > 0 else (bout.light, bout.dark)
            for bout in self.bouts.values()
            if bout.score
        ]
        return sum((spelling(winner), spelling(loser)) == pair for winner, loser in decided)


NO_PROGRESS = Progress({}, frozenset(), frozenset(), {}, {})

PROGRESS = Slot("progress", Progress, merge=Progress.joined)
"""Stars by level, badges, days of play since 1970, puzzle ratings over time, and results between named friends."""
# Badges and lessons that this release does not have are kept, for one that does.
GUIDE = Slot("guide", dict[str, Count], field="done", merge=_greater_of_each, work="done")
"""For each lesson begun, the number of its tasks done."""
