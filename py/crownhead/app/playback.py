"""A line of play shown on the board, one move at a time, with no effect on any game."""

from collections.abc import Sequence

from crownhead.app.board_view import board_at
from crownhead.app.host import Host, Json
from crownhead.app.motions import Motions
from crownhead.app.pause import Pause, time_to_watch
from crownhead.coach.stories import Line
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

HOLD_SECONDS = 1.8  # to take in the result


class Playback:
    def __init__(self, host: Host, rules: Rules, start: Position, moves: Sequence[Move], shown: int = 0) -> None:
        """The first `shown` moves are on the board already."""
        self.host = host
        self.line = Line(rules, start, moves)
        self.shown = shown
        self.done = False
        self.motions = Motions(host)
        self._pause = self._next_pause()

    def _next_pause(self) -> Pause:
        moves = self.line.moves
        seconds = time_to_watch(moves[self.shown - 1] if self.shown else None)
        return Pause(self.host, seconds + HOLD_SECONDS * (self.shown == len(moves)))

    def wait(self) -> int | None:
        return None if self.done else self._pause.left

    def tick(self) -> bool:
        """Say whether anything changed."""
        if self.wait() != 0:
            return False
        if self.shown == len(self.line.moves):
            self.done = True
            return True
        self.motions.play(self.line.moves[self.shown], imagined=True)
        self.shown += 1
        self._pause = self._next_pause()
        return True

    def board(self, bottom: Side) -> Json:
        """An arrow shows the move that comes next."""
        line, shown = self.line, self.shown
        board = board_at(line.rules, line.positions, line.moves, shown, bottom)
        board["routes"] = [move.path for move in line.moves[shown : shown + 1]]
        board["motions"] = self.motions.take()
        return board
