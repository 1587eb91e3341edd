"""A game's opening book: the sound moves of each position that it knows, with their scores."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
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

KIND, VERSION = b"CHBK", 2


class BookMove(NamedTuple):
    move: Move
    score: int  # for the side that plays it


class Book:
    """Sorted rows, stored column by column.

    They are Dark's men and Light's men with the turn, in 64 bits each, then a move's index among the legal moves and
    its score, in 16 bits each. No position has a king, so no line can repeat.
    """

    def __init__(self, rules: Rules, data: bytes) -> None:
        content = memoryview(unseal(KIND, VERSION, data))
        rows = len(content) // 20
        long, short = content[: 16 * rows].cast("Q"), content[16 * rows :].cast("h")
        self._rules = rules
        self._dark, self._light, self._indexes, self._scores = long[:rows], long[rows:], short[:rows], short[rows:]

    def moves(self, position: Position) -> list[BookMove]:
        """Best first."""
        if position.kings:
            return []
        dark, light = key_of(position)
        rows = range(bisect_left(self._dark, dark), bisect_right(self._dark, dark))
        found = [
            BookMove(legal_moves(self._rules, position)[self._indexes[row]], self._scores[row])
            for row in rows
            if self._light[row] == light
        ]
        return sorted(found, key=lambda entry: -entry.score)


def key_of(position: Position) -> tuple[int, int]:
    return position.dark, position.light << 1 | (position.turn is Side.LIGHT)


@cache
def _book_in(rules: Rules, file: Path) -> Book:
    return Book(rules, file.read_bytes())


def book_moves(rules: Rules, position: Position) -> list[BookMove]:
    file = find(rules, "book.bin")
    return _book_in(rules, file).moves(position) if file else []


def pick(entries: Sequence[BookMove], game: Game, random: Random) -> BookMove:
    """One of a position's moves: any in the plies of a ballot, then the better and the more testing ones more often."""
    if len(game.moves) < 3:
        return random.choice(entries)
    # Each point given away halves a move's chance, since small gifts add up over a line.
    weights = [pressure(game, move) / 2 ** (entries[0].score - score) for move, score in entries]
    return random.choices(entries, weights)[0]


def pressure(game: Game, move: Move) -> int:
    """From 1 to 3: the fewer of the opponent's replies are sound, the likelier it is that they go wrong."""
    reached = game.position.after(move, game.rules.board)
    sound = len(book_moves(game.rules, reached))
    return max(4 - sound, 1) if 0 < sound < len(legal_moves(game.rules, reached)) else 1
