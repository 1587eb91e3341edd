"""The endgame tables' units: one table for each material, and the order of the positions within it."""

from array import array
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from crownhead.rules.board import Board

# By the board's size, the most pieces in tables that are held whole. Those with one more are read in blocks.
WHOLE_PIECES = {8: 5, 10: 4}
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
    def code(self) -> int:
        return ((self.men * 5 + self.kings) * 5 + self.enemy_men) * 5 + self.enemy_kings

    def size(self, board: Board) -> int:
        """Its table's length in bytes, at four positions a byte. Pieces that overlap have their places too."""
        men = comb(men_squares(board), self.men) * comb(men_squares(board), self.enemy_men)
        return (men * comb(len(board.squares), self.kings) * comb(len(board.squares), self.enemy_kings) + 3) // 4


def men_squares(board: Board) -> int:
    """How many squares a man can stand on: all but the row that crowns it."""
    return len(board.squares) - board.size // 2


@cache
def materials(most_pieces: int) -> list[Material]:
    """Every material with a table. Captures and crownings lead to earlier ones."""
    return [material for pieces in range(2, most_pieces + 1) for material in materials_of(pieces)]


@cache
def materials_of(pieces: int) -> list[Material]:
    """Five against one is left out: it needs no table."""
    sides = [(men, kings) for men, kings in product(range(MOST_A_SIDE + 1), repeat=2) if 0 < men + kings <= MOST_A_SIDE]
    possible = [Material(*own, *enemy) for own, enemy in product(sides, repeat=2) if sum(own + enemy) == pieces]
    return sorted(possible, key=lambda each: each.men + each.enemy_men)


@cache
def placements(board: Board, pieces: int) -> "array[int]":
    """Every set of this many squares, in the order of `Tablebase.rank`."""
    return array("Q", sorted(map(sum, combinations(board.bit.values(), pieces))))
