"""What the player has earned. It only ever grows, so two copies merge whole. docs/formats.md describes the format."""

from typing import Any, NamedTuple
from unicodedata import category, normalize

from crownhead.store.stored import StoredDataError, check_version, field, list_field
from crownhead.text import say

VERSION = 1
MOST_STARS = 3
KEPT_RATINGS = 200  # of each variant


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


class Progress(NamedTuple):
    stars: dict[int, int]  # the most won in one game, by level
    badges: frozenset[str]
    days: frozenset[int]  # those with any play, in local days since 1970
    ratings: dict[str, list[tuple[int, int]]]  # for each variant's puzzles, a time and the rating from then on
    bouts: dict[str, Bout]  # by the game's key

    def joined(self, other: "Progress") -> "Progress":
        ratings = {
            variant: sorted({*self.ratings.get(variant, ()), *other.ratings.get(variant, ())})[-KEPT_RATINGS:]
            for variant in self.ratings | other.ratings
        }
        stars, bouts = (
            ours | {key: max(value, ours.get(key, value)) for key, value in theirs.items()}
            for ours, theirs in list[Any]([(self.stars, other.stars), (self.bouts, other.bouts)])
        )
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


def write_progress(progress: Progress) -> dict[str, Any]:
    return {
        "version": VERSION,
        "stars": {str(level): stars for level, stars in progress.stars.items()},
        "badges": sorted(progress.badges),
        "days": sorted(progress.days),
        "ratings": {variant: [list(point) for point in points] for variant, points in progress.ratings.items()},
        "bouts": {key: bout._asdict() for key, bout in progress.bouts.items()},
    }


def read_progress(stored: object) -> Progress:
    """Badges that this release does not have are kept, for one that does."""
    data = check_version(stored, VERSION)
    stars, ratings, bouts = (field(data, name, dict) for name in ("stars", "ratings", "bouts"))
    if not all(level.isdecimal() and 0 < field(stars, level, int) <= MOST_STARS for level in stars):
        raise StoredDataError(say("stored.bad_field", name="stars"))
    return Progress(
        {int(level): count for level, count in stars.items()},
        frozenset(list_field(data, "badges", str)),
        frozenset(list_field(data, "days", int)),
        {variant: [_read_point(point) for point in list_field(ratings, variant, list)] for variant in ratings},
        {key: _read_bout(field(bouts, key, dict)) for key in bouts},
    )


def _read_point(point: list[Any]) -> tuple[int, int]:
    if list(map(type, point)) != [int, int]:
        raise StoredDataError(say("stored.bad_field", name="ratings"))
    return point[0], point[1]


def _read_bout(bout: dict[str, Any]) -> Bout:
    return Bout(
        field(bout, "updated", int), field(bout, "dark", str), field(bout, "light", str), field(bout, "score", int)
    )
