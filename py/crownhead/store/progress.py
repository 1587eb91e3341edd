"""What the player has earned, and how far they have got in the guide. Both only grow, so two copies merge whole."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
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


def _by_variant(tables: Iterable[dict[str, Key]]) -> dict[str, list[Key]]:
    gathered: dict[str, list[Key]] = {}
    for table in tables:
        for variant, value in table.items():
            gathered.setdefault(variant, []).append(value)
    return gathered


def _greater_of_each(ours: dict[Key, Value], *others: dict[Key, Value]) -> dict[Key, Value]:
    greatest = dict(ours)
    for theirs in others:
        greatest |= {key: max(value, greatest.get(key, value)) for key, value in theirs.items()}
    return greatest


Stars = dict[int, Annotated[int, range(1, MOST_STARS + 1)]]  # the most won in one game, by level


class Progress(NamedTuple):
    stars: Stars  # under any rules
    badges: frozenset[str]
    days: frozenset[int]  # those with any play, in local days since 1970
    ratings: dict[str, list[tuple[int, int]]]  # for each variant's puzzles, a time and the rating from then on
    bouts: dict[str, Bout]  # by the game's key
    ladders: dict[str, Stars]  # by variant

    def joined(self, *others: "Progress") -> "Progress":
        stars, badges, days, ratings, bouts, ladders = zip(self, *others, strict=True)
        return Progress(
            _greater_of_each(*stars),
            frozenset().union(*badges),
            frozenset().union(*days),
            {variant: sorted(set(chain(*graphs)))[-KEPT_RATINGS:] for variant, graphs in _by_variant(ratings).items()},
            _greater_of_each(*bouts),
            {variant: _greater_of_each(*each) for variant, each in _by_variant(ladders).items()},
        )

    @property
    def unplaced(self) -> Stars:
        """The stars that are on no ladder, since the release that gave them did not note the variant."""
        placed = _greater_of_each({}, *self.ladders.values())
        return {level: stars for level, stars in self.stars.items() if stars > placed.get(level, 0)}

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
        # Few of them differ, and spelling is slow.
        bouts = Counter(bout[1:] for bout in self.bouts.values())
        return sum(
            count
            for (dark, light, score), count in bouts.items()
            if score and (spelling(dark), spelling(light))[:: 1 if score > 0 else -1] == pair
        )


NO_PROGRESS = Progress({}, frozenset(), frozenset(), {}, {}, {})

PROGRESS = Slot(
    "progress", Progress, version=2, migrations={1: lambda old: old | {"ladders": {}}}, merge=Progress.joined
)
"""Stars by variant and level, badges, days of play since 1970, puzzle ratings, and results between named friends."""
# Badges and lessons that this release does not have are kept, for one that does.
GUIDE = Slot("guide", dict[str, Count], field="done", merge=_greater_of_each, work="done")
"""For each lesson begun, the number of its tasks done. Outside English draughts its name is like `russian/jumping`.
One of the course is like `course/english/fork`, with 100 once it is passed."""
