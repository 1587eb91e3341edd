"""How moves are seen and heard, on any board."""

from collections.abc import Sequence

from crownhead.app.board_view import motion
from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.app.speech import move_words
from crownhead.rules.position import Move
from crownhead.text import say


class Motions:
    """The journeys that a board's pieces have made since its last view."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting: list[Json] = []

    def click(self, entry: MoveEntry, square: int | None, dropped: bool) -> Move | None:
        """Pass on a click, show what it does, and return the move that it completes."""
        if move := entry.click(square, dropped=dropped):
            self.play(move, entry.hops)
        elif entry.hops:
            self._waiting.append(motion(entry.hops))
            self._host.sound("move")
        return move

    def cancel(self, entry: MoveEntry) -> None:
        entry.cancel()
        if entry.hops:
            self._waiting.append(motion(entry.hops))

    def play(self, move: Move, hops: tuple[int, ...] | None = None, *, imagined: bool = False) -> None:
        """Show a move, or its last hops, with a knock and with words for a screen reader."""
        self._waiting.append(motion(hops or move.path, move.captured))
        self._host.announce(say("aids.suppose", move=move_words(move)) if imagined else move_words(move))
        self._host.sound("crown" if move.crowns else "capture" if move.captured else "move")

    def forward(self, move: Move) -> None:
        """Step through a move that was played earlier."""
        self._waiting.append(motion(move.path, move.captured))
        self._host.announce(move_words(move))

    def back(self, move: Move) -> None:
        self._waiting.append(motion(move.path[::-1]))
        self._host.announce(say("aids.back", move=move_words(move)))

    def step(self, moves: Sequence[Move], shown: int, ply: int) -> None:
        """Go from one ply of a line to another. Only a single step is shown."""
        if ply == shown + 1:
            self.forward(moves[shown])
        elif ply == shown - 1:
            self.back(moves[ply])

    def take(self) -> list[Json]:
        waiting, self._waiting = self._waiting, []
        return waiting
