"""Puzzles, which `build.py train puzzles` mines from the engine's own games. docs/training.md describes the files."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

from crownhead.coach.explain.remarks import shot_label
from crownhead.coach.explain.shots import shots_of
from crownhead.game import Game
from crownhead.links.games import LinkError
from crownhead.notation.squares import excerpt
from crownhead.packs import find, offers, rules_of
from crownhead.rules import variants
from crownhead.text import say

VARIANTS = tuple(name for name, rules in variants.VARIANTS.items() if offers(rules, "puzzles.tsv"))  # that have any
ANY = "any"
THEMES = ("two_for_one", "three_for_two", "combination", "breakthrough", "trapped", "ending")
# By rating. Each band has about a third of a game's puzzles.
DIFFICULTIES = {ANY: range(10_000), "easy": range(820), "medium": range(820, 1070), "hard": range(1070, 10_000)}


class Puzzle(NamedTuple):
    variant: str  # the name of its pack, which includes any house rules
    fen: str
    moves: tuple[str, ...]  # the solver's and the replies in turn, ending with the solver's
    theme: str
    rating: int  # the engine's estimate
    shot: str = ""  # the named shot that its solution is
    composed: bool = False  # to teach its shot, and not met in a game

    @property
    def key(self) -> str:
        """It depends on the position alone, so a player's progress outlasts a new set of puzzles."""
        return f"{crc32(f'{self.variant} {self.fen}'.encode()):08x}"

    def game(self) -> Game:
        return Game(rules_of(self.variant), self.fen)


def read_puzzle(variant: str, row: str) -> Puzzle:
    fen, moves, theme, rating, shot, composed, *_ = *row.split("\t"), "", ""
    return Puzzle(variant, fen, tuple(moves.split()), theme, int(rating), shot, bool(composed))


def puzzles_of(variant: str) -> tuple[Puzzle, ...]:
    """A page has none until they have been fetched."""
    file = find(rules_of(variant), "puzzles.tsv")
    return _puzzles_in(variant, file) if file else ()


@cache
def _puzzles_in(variant: str, file: Path) -> tuple[Puzzle, ...]:
    return tuple(read_puzzle(variant, row) for row in file.read_text(encoding="utf-8").splitlines())


def mined_puzzles(variant: str) -> list[Puzzle]:
    """Whatever is drawn by a seed is drawn from these, so that it stays the same as others are composed."""
    return [puzzle for puzzle in puzzles_of(variant) if not puzzle.composed]


def themes_of(variant: str) -> list[str]:
    """Those that a game has puzzles of: the general ones, and then its named shots."""
    present = {name for puzzle in puzzles_of(variant) for name in (ANY, puzzle.theme, puzzle.shot)}
    return [theme for theme in dict.fromkeys((ANY, *THEMES, *shots_of(rules_of(variant)))) if theme in present]


def theme_label(theme: str) -> str:
    is_general = theme in (ANY, *THEMES) and theme not in shots_of(variants.Rules())
    return say(f"puzzles.theme_name.{theme}") if is_general else shot_label(theme)


def themed_puzzles(variant: str, theme: str, difficulty: str = ANY) -> list[Puzzle]:
    """From easy to hard."""
    themed = (puzzle for puzzle in puzzles_of(variant) if theme in (ANY, puzzle.theme, puzzle.shot))
    return sorted((each for each in themed if each.rating in DIFFICULTIES[difficulty]), key=lambda each: each.rating)


def spread(puzzles: Sequence[Puzzle], count: int, chance: Random) -> list[Puzzle]:
    """One from each of so many equal parts of a list, which must be at least that long."""
    ends = (len(puzzles) * part // count for part in range(count + 1))
    return [puzzles[chance.randrange(start, end)] for start, end in pairwise(ends)]


def daily_puzzle(variant: str, date: str) -> Puzzle:
    """The same for all of a game's players on a date, from the middle half by difficulty."""
    puzzles = mined_puzzles(variant)
    quarter = len(puzzles) // 4
    return puzzles[quarter + crc32(date.encode()) % (2 * quarter)]


def linked_puzzle(key: str, likely: str) -> Puzzle:
    """It is looked for first among the `likely` game's. Raises LinkError."""
    games = sorted(VARIANTS, key=lambda variant: variant != likely)
    for puzzle in (each for variant in games for each in puzzles_of(variant) if each.key == key):
        return puzzle
    raise LinkError(say("practise.no_puzzle", name=excerpt(key)))
