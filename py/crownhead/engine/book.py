"""A game's opening book: the sound moves of each position that it knows, with their scores and prospects."""

from bisect import bisect_left, bisect_right
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from crownhead.engine.sealed import unseal
from crownhead.game import Game
from crownhead.packs import find
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

KIND, VERSION = b"CHBK", 3
# By ply, the loss of prospect that halves a move's chance. It is wide at first, so that openings vary.
HALVINGS = 8, 4, 3, 1.5
SHARP = 15  # from this score, either way, one slip may lose the game, and the book's own slips were found there


class BookMove(NamedTuple):
    move: Move
    score: int  # for the side that plays it


class Book:
    """Sorted rows, stored column by column.

    They are Dark's men and Light's men with the turn, in 64 bits each, then a move's index among the legal moves,
    its score, and how much better its prospect is, in 16 bits each. No position has a king, so no line can repeat.
    """

    def __init__(self, rules: Rules, data: bytes) -> None:
        content = memoryview(unseal(KIND, VERSION, data))
        rows = len(content) // 22
        long, short = content[: 16 * rows].cast("Q"), content[16 * rows :].cast("h")
        self._rules = rules
        self._dark, self._light = long[:rows], long[rows:]
        self._indexes, self._scores, self._hopes = short[:rows], short[rows : 2 * rows], short[2 * rows :]

    def prospects(self, position: Position) -> dict[BookMove, int]:
        """The moves, best first, each with the score that it can expect against an opponent who sometimes errs."""
        if position.kings:
            return {}
        dark, light = key_of(position)
        rows = range(bisect_left(self._dark, dark), bisect_right(self._dark, dark))
        found = sorted((row for row in rows if self._light[row] == light), key=lambda row: -self._scores[row])
        return {self._move_in(row, position): self._scores[row] + self._hopes[row] for row in found}

    def _move_in(self, row: int, position: Position) -> BookMove:
        return BookMove(legal_moves(self._rules, position)[self._indexes[row]], self._scores[row])


def key_of(position: Position) -> tuple[int, int]:
    return position.dark, position.light << 1 | (position.turn is Side.LIGHT)


@cache
def _book_in(rules: Rules, file: Path) -> Book:
    return Book(rules, file.read_bytes())


def book_prospects(rules: Rules, position: Position) -> dict[BookMove, int]:
    file = find(rules, "book.bin")
    return _book_in(rules, file).prospects(position) if file else {}


def book_moves(rules: Rules, position: Position) -> list[BookMove]:
    return list(book_prospects(rules, position))


def pick(game: Game, random: Random) -> BookMove | None:
    """One of the position's moves, if it has any: the better its prospect, the likelier. In trouble, the best."""
    if not (prospects := book_prospects(game.rules, game.position)):
        return None
    if (best := next(iter(prospects))).score <= -SHARP:
        return best
    halving = HALVINGS[min(len(game.moves), len(HALVINGS) - 1)]
    return random.choices(list(prospects), [2 ** (prospect / halving) for prospect in prospects.values()])[0]
