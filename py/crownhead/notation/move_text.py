"""Moves as text: "11-15", "22x15x8", "c3-d4", or a capture by its ends alone."""

import re
from collections.abc import Sequence

from crownhead.notation.squares import excerpt, read_square
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position
from crownhead.rules.refusals import Refusal, why_not
from crownhead.rules.variants import Rules
from crownhead.text import say

# Hyphens of every width, x, the times sign and a colon; algebraic squares may also just touch, as in "a3b4".
_SEPARATOR = re.compile(r"[-\u2010-\u2015\u2212xX\u00d7:]|(?<=[1-8])(?=[a-hA-H][1-8])")


class InvalidMoveError(ValueError):
    """The text is not a move at all."""


class IllegalMoveError(ValueError):
    """The move breaks a rule, which `refusal` names."""

    def __init__(self, text: str, refusal: Refusal) -> None:
        super().__init__(text, refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return say("rules.move_illegal", text=excerpt(self.args[0]), reason=self.refusal.text)


class AmbiguousMoveError(ValueError):
    """The text fits several `moves` that leave different positions."""

    def __init__(self, text: str, moves: list[Move]) -> None:
        super().__init__(text, moves)
        self.moves = moves

    def __str__(self) -> str:
        return say("rules.move_ambiguous", text=self.args[0], routes=say("rules.or").join(map(str, self.moves)))


def read_path(text: str, rules: Rules) -> tuple[int, ...]:
    """The squares that a move's text names."""
    if not isinstance(text, str):
        raise InvalidMoveError(say("rules.not_text", what="A move", kind=type(text).__name__))
    names = [name.strip() for name in _SEPARATOR.split(text)]
    if len(names) < 2 or not all(names) or len({name.isdigit() for name in names}) > 1:
        example = legal_moves(rules, rules.start)[0]
        raise InvalidMoveError(say("rules.move_shape", text=excerpt(text), example=example))
    try:
        return tuple(read_square(name, rules) for name in names)
    except ValueError as error:
        raise InvalidMoveError(str(error)) from None


def fitting_moves(path: tuple[int, ...], moves: Sequence[Move]) -> list[Move]:
    """One route for each different effect among the moves that have these ends and visit these squares in order."""
    fitting: dict[object, Move] = {}
    for move in moves:
        if move.path[0] == path[0] and move.path[-1] == path[-1]:
            landings = iter(move.path[1:-1])
            if all(square in landings for square in path[1:-1]):
                fitting.setdefault(move.effect, move)
    return list(fitting.values())


def read_move(text: str, rules: Rules, position: Position, moves: Sequence[Move]) -> Move:
    """The one of a position's legal `moves` that the text means. A full route always means itself."""
    path = read_path(text, rules)
    fitting = [move for move in moves if move.path == path] or fitting_moves(path, moves)
    if not fitting:
        raise IllegalMoveError(text.strip(), why_not(rules, position, path))
    if len(fitting) > 1:
        raise AmbiguousMoveError(text.strip(), fitting)
    return fitting[0]


def write_move(move: Move, moves: Sequence[Move]) -> str:
    """A move by its ends, or by its full route where another of the legal `moves` could be meant."""
    ends = move.start, move.end
    return str(move._replace(path=ends) if len(fitting_moves(ends, moves)) == 1 else move)
