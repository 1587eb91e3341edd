"""Sides, positions and moves, as values."""

from enum import StrEnum
from typing import NamedTuple

from crownhead.rules.board import Board, square_namer
from crownhead.text import say


class Side(StrEnum):
    """A player. Each equals its name as text."""

    DARK = "dark"
    LIGHT = "light"

    @property
    def other(self) -> "Side":
        """The opponent."""
        return Side.LIGHT if self is Side.DARK else Side.DARK

    @property
    def label(self) -> str:
        return say(f"rules.{self}")


class Piece(NamedTuple):
    """What stands on a square."""

    side: Side
    king: bool


class Move(NamedTuple):
    """One route: every square that the piece stands on, and the pieces that it takes, in order."""

    path: tuple[int, ...]
    captured: tuple[int, ...] = ()
    crowns: bool = False
    algebraic: bool = False

    @property
    def start(self) -> int:
        """The square that the piece leaves."""
        return self.path[0]

    @property
    def end(self) -> int:
        """The square that it stops on."""
        return self.path[-1]

    @property
    def effect(self) -> tuple[int, int, frozenset[int]]:
        """Routes with the same effect leave the same position."""
        return self.start, self.end, frozenset(self.captured)

    def __str__(self) -> str:
        try:
            text = HOP_TEXTS.get(self)
        except TypeError:  # a program made it of lists
            text = None
        return text or ("x" if self.captured else "-").join(map(square_namer(self.algebraic), self.path))

    def __repr__(self) -> str:
        return f"<Move {self}>"


HOP_TEXTS: dict[Move, str] = {}
"""The text of each step and single jump that has been legal somewhere. A board has only a few thousand."""


class Position(NamedTuple):
    """The pieces as bit sets (see `board`), and whose turn it is."""

    dark: int
    light: int
    kings: int
    turn: Side

    @property
    def own(self) -> int:
        return self.dark if self.turn is Side.DARK else self.light

    @property
    def enemy(self) -> int:
        return self.light if self.turn is Side.DARK else self.dark

    def pieces(self, side: Side) -> int:
        return self.dark if side is Side.DARK else self.light

    def piece_at(self, square: int, board: Board) -> Piece | None:
        bit = board.bit[square]
        if not bit & (self.dark | self.light):
            return None
        return Piece(Side.DARK if bit & self.dark else Side.LIGHT, bool(bit & self.kings))

    def material(self, side: Side) -> tuple[int, int]:
        """A side's number of men and of kings."""
        pieces = self.pieces(side)
        return (pieces & ~self.kings).bit_count(), (pieces & self.kings).bit_count()

    def after(self, move: Move, board: Board) -> "Position":
        """The position after a legal move."""
        start, end = board.bit[move.path[0]], board.bit[move.path[-1]]
        taken = board.mask(move.captured) if move.captured else 0
        kings = self.kings & ~(start | taken)
        if move.crowns or self.kings & start:
            kings |= end
        if self.turn is Side.DARK:
            return Position(self.dark & ~start | end, self.light & ~taken, kings, Side.LIGHT)
        return Position(self.dark & ~taken, self.light & ~start | end, kings, Side.DARK)
