"""What can be proved about a position by counting pieces, whatever the engine thinks of it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from crownhead.rules.moves import generator_of, legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

MOST_STEPS = 3  # the moves that take nothing, which the winning side may use in a proof
# The moves that each kind of search may list, so that it takes about as long as a slice of the engine's.
PROOF_MOVES, EXCHANGE_MOVES = 15_000, 3000


class TangledError(Exception):
    """A search has spent its budget, as on a crowded board of flying kings."""


class Budget:
    def __init__(self, rules: Rules, moves: int) -> None:
        self._rules, self._left = rules, moves

    def moves(self, position: Position) -> list[Move]:
        """The legal ones. Raises TangledError."""
        if self._left <= 0:
            raise TangledError
        moves = legal_moves(self._rules, position)
        self._left -= len(moves) + 1
        return moves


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
    return bool(
        generator_of(rules).capturers(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)
    )


def targets(rules: Rules, position: Position) -> set[int]:
    """The pieces that the side to move can capture."""
    return {square for move in legal_moves(rules, position) for square in move.captured}


def in_danger(rules: Rules, position: Position) -> set[int]:
    """The pieces of the side to move that would be open to capture, were it the other side's turn."""
    return targets(rules, passed(position))


class _Count:
    """The captures from one position on, followed to their end within one budget."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._budget = rules, Budget(rules, EXCHANGE_MOVES)
        self._known: dict[Position, Exchange] = {}

    def best(self, position: Position) -> Exchange:
        calm = Exchange(0, ())
        if not can_capture(self._rules, position):
            return calm
        if position not in self._known:
            captures = [move for move in self._budget.moves(position) if move.captured]
            ways = [self.after(position, move) for move in captures] + [calm] * self._rules.captures_optional
            self._known[position] = max(ways, key=lambda way: (way.swing, -len(way.moves)))
        return self._known[position]

    def after(self, position: Position, move: Move) -> Exchange:
        rest = self.best(position.after(move, self._rules.board))
        return Exchange(len(move.captured) - rest.swing, (move, *rest.moves))


def exchange_in(rules: Rules, position: Position) -> Exchange:
    """Raises TangledError, as does all that rests on an exchange."""
    return _Count(rules).best(position)


def exchange_after(rules: Rules, position: Position, move: Move) -> Exchange:
    return _Count(rules).after(position, move)


@lru_cache(maxsize=256)
def swings(rules: Rules, position: Position) -> Mapping[Move, int]:
    """For each choice, the pieces that it wins at once, less those that it loses."""
    count = _Count(rules)
    return {move: count.after(position, move).swing for move in choices(rules, position)}


def is_tangled(rules: Rules, position: Position) -> bool:
    """Whether the captures that its moves lead to are too many to count. If not, each exchange here can be."""
    try:
        swings(rules, position)
    except TangledError:
        return True
    return False


def is_quiescent(rules: Rules, position: Position) -> bool:
    """Whether the captures at hand, if any, are known to leave the balance of pieces as it is."""
    return _is_proved(lambda: not exchange_in(rules, position).swing)


def gives_away(rules: Rules, position: Position, move: Move) -> bool:
    """Whether a move loses pieces at once, and another would lose fewer."""
    swing = exchange_after(rules, position, move).swing
    return swing < 0 and swing < max(swings(rules, position).values())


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
    budget = Budget(rules, PROOF_MOVES)

    def runs(position: Position, square: int, steps: int) -> bool:
        if can_capture(rules, position):
            return False
        if position.kings & rules.board.bit[square]:
            return True
        replies = [position.after(reply, rules.board) for reply in budget.moves(position)] if steps else []
        return bool(replies) and all(
            any(
                runs(after.after(move, rules.board), move.end, steps - 1)
                for move in budget.moves(after)
                if move.start == square
            )
            for after in replies
        )

    return _is_proved(lambda: runs(position, square, steps))


def can_last(rules: Rules, position: Position, side: Side, plies: int) -> bool:
    """Whether any play at all leaves a side in the game for so many plies."""
    budget = Budget(rules, PROOF_MOVES)

    def lasts(position: Position, plies: int) -> bool:
        moves = budget.moves(position)
        if not moves:
            return position.turn is not side
        return not plies or any(lasts(position.after(move, rules.board), plies - 1) for move in moves)

    return _is_proved(lambda: lasts(position, plies))


def _is_proved(search: Callable[[], bool]) -> bool:
    try:
        return search()
    except TangledError:
        return False


class Proof:
    """A search for a way in which `side` wins pieces against every defence. It tries the `expected` moves first."""

    def __init__(self, rules: Rules, side: Side, expected: Mapping[Position, Move]) -> None:
        self.rules = rules
        self.side = side
        self._expected = expected
        self._worked = {move for position, move in expected.items() if position.turn is side}
        self._budget = Budget(rules, PROOF_MOVES)

    def wins(self, position: Position, pieces: int) -> bool:
        """False also when the proof is too long to finish."""
        return _is_proved(lambda: any(self._wins(position, pieces, steps) for steps in range(MOST_STEPS + 1)))

    def _wins(self, position: Position, pieces: int, steps: int) -> bool:
        rules, attacking = self.rules, position.turn is self.side
        capturing = can_capture(rules, position)
        if attacking and pieces > 0 and not (capturing or steps):
            return False
        moves = self._budget.moves(position)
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
