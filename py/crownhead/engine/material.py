"""The endgame tables' units: one table for each material, and the order of the positions within it."""

from array import array
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from crownhead.rules.variants import Rules

MOST_PIECES = 5


class Material(NamedTuple):
    """The pieces of the side to move, and of the other side."""

    men: int
    kings: int
    enemy_men: int
    enemy_kings: int

    @property
    def pieces(self) -> int:
        return sum(self)

    @property
    def name(self) -> str:
        return f"{self.kings}K{self.men}m-{self.enemy_kings}K{self.enemy_men}m"

    @property
    def code(self) -> int:
        return ((self.men * 5 + self.kings) * 5 + self.enemy_men) * 5 + self.enemy_kings

    @property
    def size(self) -> int:
        """Its table's length in bytes, at four positions a byte. Pieces that overlap have their places too."""
        positions = comb(28, self.men) * comb(28, self.enemy_men) * comb(32, self.kings) * comb(32, self.enemy_kings)
        return (positions + 3) // 4


@cache
def materials() -> list[Material]:
    """Every material with a table. Captures and crownings lead to earlier ones."""
    every = [Material(*counts) for counts in product(range(MOST_PIECES), repeat=4)]
    possible = [each for each in every if 0 < each.men + each.kings < each.pieces <= MOST_PIECES]
    return sorted(possible, key=lambda each: (each.pieces, each.men + each.enemy_men))


@cache
def placements(pieces: int) -> "array[int]":
    """Every set of this many squares, in the order of `Tables.rank`."""
    return array("Q", sorted(map(sum, combinations(Rules().board.bit.values(), pieces))))
