"""The English opening book: the sound moves of each position that it knows, with their scores."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from crownhead.engine.sealed import seal, unseal
from crownhead.packs import path_of
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

FILE = path_of(Rules(), "book.bin")
KIND, VERSION = b"CHBK", 1
RULES = Rules()
SOUND = 12  # a move is in the book if it scores within this of the best


class BookMove(NamedTuple):
    move: Move
    score: int  # for the side that plays it


class Book:
    """Rows of two words, sorted: Dark's men, and then Light's men, the turn, a move and its score."""

    def __init__(self, data: bytes) -> None:
        words = array("Q", unseal(KIND, VERSION, data))
        self._dark, self._rest = words[: len(words) // 2], words[len(words) // 2 :]

    def moves(self, position: Position) -> list[BookMove]:
        """Best first."""
        found = []
        row = bisect_left(self._dark, position.dark)
        while not position.kings and row < len(self._dark) and self._dark[row] == position.dark:
            rest = self._rest[row]
            if rest >> 20 == _light_and_turn(position):
                found.append(BookMove(legal_moves(RULES, position)[rest >> 14 & 63], (rest & 16383) - 8192))
            row += 1
        return sorted(found, key=lambda entry: -entry.score)


def write_book(positions: Mapping[Position, Sequence[BookMove]]) -> bytes:
    """Positions with kings cannot be in a book."""
    rows = sorted(
        (position.dark, _light_and_turn(position) << 20 | legal_moves(RULES, position).index(move) << 14 | score + 8192)
        for position, entries in positions.items()
        for move, score in entries
    )
    return seal(KIND, VERSION, bytes(array("Q", [row[column] for column in (0, 1) for row in rows])))


def _light_and_turn(position: Position) -> int:
    return position.light << 1 | (position.turn is Side.LIGHT)


@cache
def _shipped() -> Book:
    return Book(FILE.read_bytes())


def book_is_missing(rules: Rules) -> bool:
    """A page fetches the book after it has started."""
    return rules == RULES and not FILE.exists()


def book_moves(rules: Rules, position: Position) -> list[BookMove]:
    return _shipped().moves(position) if rules == RULES and FILE.exists() else []


def pick(entries: Sequence[BookMove], plies_played: int, random: Random, position: Position) -> BookMove:
    """One of a position's moves: any in the plies of a ballot, then the better and the more testing ones more often."""
    if plies_played < 3:
        return random.choice(entries)
    # Each point given away halves a move's chance, since small gifts add up over a line.
    weights = [pressure(position, move) / 2 ** (entries[0].score - score) for move, score in entries]
    return random.choices(entries, weights)[0]


def pressure(position: Position, move: Move) -> int:
    """From 1 to 3: the fewer of the opponent's replies are sound, the likelier it is that they go wrong."""
    reached = position.after(move, RULES.board)
    sound = len(_shipped().moves(reached))
    return max(4 - sound, 1) if 0 < sound < len(legal_moves(RULES, reached)) else 1
