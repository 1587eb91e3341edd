"""A position as the page draws it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NotRequired, TypedDict, cast

from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules

Piece = Literal["dark-man", "dark-king", "light-man", "light-king"]
Path = Sequence[int]


class Cell(TypedDict):
    square: int
    name: str
    x: int
    y: int


class Motion(TypedDict):
    path: Path
    taken: Path


class Destination(TypedDict):
    square: int
    next: bool  # one hop away, and not the far end of a route
    preview: Motion | None  # the move that a click there completes


class LastMove(TypedDict):
    path: Path
    taken: dict[int, Piece]


class Marks(TypedDict, total=False):
    last: LastMove
    destinations: dict[int, list[Destination]]  # for each piece that the player may pick up
    trail: Path  # the selected piece's square, and each hop that has been entered
    jumped: Path
    forced: Path  # the pieces that must jump
    routes: Sequence[Path]  # arrows
    barred: Sequence[Path]  # moves that are crossed out
    advice: Sequence[Path]  # the engine's moves, the best first
    shapes: Sequence[tuple[int, int, str]]  # drawn by hand: from, to and colour. A ring starts and ends on one square
    drawing: bool  # a drag or a tap draws, and moves no piece
    danger: Path  # pieces that could be captured
    hinted: int
    pointed: Path  # the squares that the coach is speaking of
    numbered: bool  # the words name squares, so the board shows their numbers
    motions: list[Motion]  # how the pieces came here, which the page animates unless it has shown that
    winner: Side | None


class BoardView(Marks):
    size: int
    cells: list[Cell]  # in order of square number
    pieces: dict[int, Piece]
    actual: NotRequired[dict[int, Piece]]  # the game's own pieces, while `pieces` shows what could happen


@lru_cache(maxsize=256)
def pieces_of(rules: Rules, position: Position) -> dict[int, Piece]:
    return {
        square: cast(Piece, f"{'dark' if position.dark & bit else 'light'}-{'king' if position.kings & bit else 'man'}")
        for square, bit in rules.board.bit.items()
        if bit & (position.dark | position.light)
    }


@cache
def cells_of(rules: Rules, bottom: Side) -> list[Cell]:
    turned = (rules.size - 1) * (bottom is Side.DARK)
    return [
        Cell(square=square, name=rules.square_name(square), x=abs(turned - column), y=abs(turned - row))
        for square, (row, column) in rules.board.place.items()
    ]


def board_view(rules: Rules, position: Position, bottom: Side) -> BoardView:
    return BoardView(size=rules.size, cells=cells_of(rules, bottom), pieces=pieces_of(rules, position))
