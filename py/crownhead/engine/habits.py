"""The computer's characters: which moves each one likes. It plays them when they seem nearly as good as the best."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules


class Habit(StrEnum):
    OPEN_DOOR = "open_door"  # brings its back row out first
    KINGS = "kings"  # runs its foremost man for the crown
    EDGES = "edges"
    BACK_ROW = "back_row"  # keeps it at home
    TRADES = "trades"
    TRAPS = "traps"
    THREATS = "threats"
    CENTRE = "centre"
    NO_TRADES = "no_trades"


class Taste(NamedTuple):
    """What a player with a habit makes of the moves in a position."""

    habit: Habit
    rules: Rules
    position: Position
    has_shot: Callable[[Position], bool]  # whether the player, to move there, wins a piece

    def appeal(self, move: Move) -> int:
        """More for a move that it likes better."""
        after = self.position.after(move, self.rules.board)
        match self.habit:
            case Habit.OPEN_DOOR:
                return self._rank(move) == 0
            case Habit.BACK_ROW:
                return self._rank(move) != 0
            case Habit.KINGS:
                return self._rank(move)
            case Habit.EDGES:
                return (self._inset(move.end) == 0) - (self._inset(move.start) == 0)
            case Habit.CENTRE:
                return self._is_central(move.end) - self._is_central(move.start)
            case Habit.TRADES:
                return self._can_capture(after)
            case Habit.NO_TRADES:
                return not self._can_capture(after)
            case Habit.THREATS:
                return not self._can_capture(after) and self._can_capture(after._replace(turn=self.position.turn))
            case Habit.TRAPS:
                replies = (after.after(reply, self.rules.board) for reply in legal_moves(self.rules, after))
                return not self._can_capture(after) and sum(map(self._is_trap, replies))

    def _rank(self, move: Move) -> int:
        """How many rows the moving man has come. A king's is -1."""
        board = self.rules.board
        if self.position.kings & board.bit[move.start]:
            return -1
        row = board.place[move.start][0]
        return row if self.position.turn is Side.DARK else board.size - 1 - row

    def _inset(self, square: int) -> int:
        """How many columns lie between a square and the nearer side."""
        column = self.rules.board.place[square][1]
        return min(column, self.rules.size - 1 - column)

    def _is_central(self, square: int) -> bool:
        return self._inset(square) >= self.rules.size // 2 - 2

    def _can_capture(self, position: Position) -> bool:
        return any(move.captured for move in legal_moves(self.rules, position))

    def _is_trap(self, position: Position) -> bool:
        """Whether a reply looks safe, and is not."""
        return not self._can_capture(position) and self.has_shot(position)
