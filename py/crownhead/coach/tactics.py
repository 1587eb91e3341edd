"""What can be proved about a position by counting pieces, whatever the engine thinks of it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

MOST_STEPS = 3  # the moves that take nothing, which the winning side may use in a proof
PROOF_POSITIONS = 2500  # a proof gives up after this many, so that it takes no longer than a slice of a search

_generator = cache(MoveGenerator)


class Exchange(NamedTuple):
    """The captures that follow at once, when each side takes as much as it can."""

    swing: int  # the pieces that the first mover has won by the end, less those lost
    moves: tuple[Move, ...]


def choices(rules: Rules, position: Position) -> list[Move]:
    """One route for each different thing that the side to move can do."""
    return list({move.effect: move for move in reversed(legal_moves(rules, position))}.values())[::-1]


def passed(position: Position) -> Position:
    """The same pieces, with the other side to move."""
    return position._replace(turn=position.turn.other)


def lead(position: Position, side: Side) -> int:
    """How many more pieces a side has than the other."""
    return position.pieces(side).bit_count() - position.pieces(side.other).bit_count()


def can_capture(rules: Rules, position: Position) -> bool:
    return bool(_generator(rules).capturers(position.own, position.enemy, position.kings, position.turn is Side.LIGHT))


def targets(rules: Rules, position: Position) -> set[int]:
    """The pieces that the side to move can capture."""
    return {square for move in legal_moves(rules, position) for square in move.captured}


def in_danger(rules: Rules, position: Position) -> set[int]:
    """The pieces of the side to move that would be open to capture, were it the other side's turn."""
    return targets(rules, passed(position))


@lru_cache(maxsize=2048)
def exchange_in(rules: Rules, position: Position) -> Exchange:
    calm = Exchange(0, ())
    if not can_capture(rules, position):
        return calm
    ways = [exchange_after(rules, position, move) for move in choices(rules, position) if move.captured]
    return max([*ways, calm] if rules.captures_optional else ways, key=lambda way: (way.swing, -len(way.moves)))


def exchange_after(rules: Rules, position: Position, move: Move) -> Exchange:
    rest = exchange_in(rules, position.after(move, rules.board))
    return Exchange(len(move.captured) - rest.swing, (move, *rest.moves))


def swings(rules: Rules, position: Position) -> dict[Move, int]:
    """For each choice, the pieces that it wins at once, less those that it loses."""
    return {move: exchange_after(rules, position, move).swing for move in choices(rules, position)}


def safe_moves(rules: Rules, position: Position) -> list[Move]:
    """The choices that lose no piece at once."""
    return [move for move, swing in swings(rules, position).items() if swing >= 0]


def is_trapped(rules: Rules, position: Position, square: int) -> bool:
    """Whether a piece of the side to move can be captured after every one of its side's moves."""
    return all(
        (move.end if move.start == square else square) in targets(rules, position.after(move, rules.board))
        for move in legal_moves(rules, position)
    )


def cannot_be_stopped(rules: Rules, position: Position, square: int, steps: int) -> bool:
    """Whether the man that has just moved to `square` is crowned within so many more moves, whatever the replies.

    Its side must lose no piece on the way, and the new king must not be open to a jump.
    """
    if can_capture(rules, position):
        return False
    if position.kings & rules.board.bit[square]:
        return True
    replies = [position.after(reply, rules.board) for reply in legal_moves(rules, position)] if steps else []
    return bool(replies) and all(
        any(
            cannot_be_stopped(rules, after.after(move, rules.board), move.end, steps - 1)
            for move in legal_moves(rules, after)
            if move.start == square
        )
        for after in replies
    )


class Proof:
    """A search for a way in which `side` wins pieces against every defence. It tries the `expected` moves first."""

    def __init__(self, rules: Rules, side: Side, expected: Mapping[Position, Move]) -> None:
        self.rules = rules
        self.side = side
        self._expected = expected
        self._worked = {move for position, move in expected.items() if position.turn is side}
        self._left = PROOF_POSITIONS

    def wins(self, position: Position, pieces: int) -> bool:
        """False also when the proof is too long to finish."""
        return any(self._wins(position, pieces, steps) for steps in range(MOST_STEPS + 1))

    def _wins(self, position: Position, pieces: int, steps: int) -> bool:
        rules, attacking = self.rules, position.turn is self.side
        capturing = can_capture(rules, position)
        if attacking and pieces > 0 and not (capturing or steps):
            return False
        self._left -= 1
        if self._left < 0:
            return False
        moves = legal_moves(rules, position)
        if not moves:
            return not attacking
        if pieces <= 0 and (not capturing or (attacking and rules.captures_optional)):
            return True
        expected = self._expected.get(position)
        moves.sort(key=lambda move: (move != expected, move not in self._worked))
        for move in moves:
            after = position.after(move, rules.board)
            if not attacking:
                if not self._wins(after, pieces + len(move.captured), steps):
                    return False
            elif (move.captured or steps) and self._wins(
                after, pieces - len(move.captured), steps - (not move.captured)
            ):
                self._worked.add(move)
                return True
        return not attacking
