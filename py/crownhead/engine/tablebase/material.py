"""The endgame tables' units: one table for each material, and the order of the positions within it."""

from array import array
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from crownhead.rules.variants import Rules

MOST_PIECES = 5  # in the tables that are shipped
LARGE_PIECES = 6  # in those that a site may offer
MOST_A_SIDE = 4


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
    def file_name(self) -> str:
        return f"{self.name}.bin"

    @property
    def turned(self) -> "Material":
        """The same pieces with the other side to move."""
        return Material(self.enemy_men, self.enemy_kings, self.men, self.kings)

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
    """Every material with a shipped table. Captures and crownings lead to earlier ones."""
    return [material for pieces in range(2, MOST_PIECES + 1) for material in materials_of(pieces)]


@cache
def materials_of(pieces: int) -> list[Material]:
    """Five against one is left out: it needs no table."""
    sides = [(men, kings) for men, kings in product(range(MOST_A_SIDE + 1), repeat=2) if 0 < men + kings <= MOST_A_SIDE]
    possible = [Material(*own, *enemy) for own, enemy in product(sides, repeat=2) if sum(own + enemy) == pieces]
    return sorted(possible, key=lambda each: each.men + each.enemy_men)


@cache
def placements(pieces: int) -> "array[int]":
    """Every set of this many squares, in the order of `Tablebase.rank`."""
    return array("Q", sorted(map(sum, combinations(Rules().board.bit.values(), pieces))))
