"""Legal moves as values, for everything outside the hot path."""

from functools import cache

from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules


@cache
def _generator(rules: Rules) -> MoveGenerator:
    return MoveGenerator(rules)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """Every legal route, in order of its squares. Draws are ignored."""
    square = rules.board.square_of_bit.__getitem__
    routes = _generator(rules).routes(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)
    return sorted(
        Move(tuple(map(square, path)), tuple(map(square, victims)), crowns, rules.algebraic)
        for path, victims, crowns in routes
    )


def moves_from(rules: Rules, position: Position, start: int, end: int | None = None) -> list[Move]:
    """The legal routes from one square, or between two. Quicker than `legal_moves` for replaying a game."""
    board = rules.board
    square, first, last = board.square_of_bit.__getitem__, board.bit[start], end and board.bit[end]
    routes = _generator(rules).routes(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)
    return sorted(
        [
            Move(tuple(map(square, path)), tuple(map(square, victims)), crowns, rules.algebraic)
            for path, victims, crowns in routes
            if path[0] == first and (path[-1] == last or not last)
        ]
    )


def count_leaves(rules: Rules, position: Position, depth: int) -> int:
    if depth == 0:
        return 1
    return MoveGenerator(rules).perft(position.own, position.enemy, position.kings, position.turn is Side.LIGHT, depth)
