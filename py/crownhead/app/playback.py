"""A line of play shown on the board, one move at a time, with no effect on any game."""

from collections.abc import Sequence
from math import ceil

from crownhead.app.board_view import board_view, last_move_view, motion
from crownhead.app.host import Host, Json
from crownhead.coach.stories import Line
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

# Long enough for a beginner to take in each move, and then the result.
PAUSE_SECONDS, SECONDS_A_CAPTURE, HOLD_SECONDS = 0.9, 0.3, 1.8


class Playback:
    def __init__(self, host: Host, rules: Rules, start: Position, moves: Sequence[Move], shown: int = 0) -> None:
        """The first `shown` moves are on the board already."""
        self.host = host
        self.line = Line(rules, start, moves)
        self.shown = shown
        self.done = False
        self.motions: list[Json] = []
        self._pause()

    def _pause(self) -> None:
        seconds = PAUSE_SECONDS + HOLD_SECONDS * (self.shown == len(self.line.moves))
        if self.shown:
            seconds += SECONDS_A_CAPTURE * len(self.line.moves[self.shown - 1].captured)
        self._due = self.host.seconds() + seconds

    def wait(self) -> int | None:
        return None if self.done else max(0, ceil((self._due - self.host.seconds()) * 1000))

    def tick(self) -> bool:
        """Say whether anything changed."""
        if self.wait() != 0:
            return False
        if self.shown == len(self.line.moves):
            self.done = True
            return True
        move = self.line.moves[self.shown]
        self.shown += 1
        self.motions.append(motion(move.path, move.captured))
        self.host.sound_move(move)
        self._pause()
        return True

    def board(self, bottom: Side) -> Json:
        """An arrow shows the move that comes next."""
        line, shown = self.line, self.shown
        board = board_view(line.rules, line.positions[shown], bottom)
        if shown:
            board |= last_move_view(line.rules, line.positions[shown - 1], line.moves[shown - 1])
        board["routes"] = [move.path for move in line.moves[shown : shown + 1]]
        board["motions"], self.motions = self.motions, []
        return board
