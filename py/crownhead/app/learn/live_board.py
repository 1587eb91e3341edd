"""What every lesson's live board shares: reading clicks, showing moves, and the shape of its view."""

from abc import ABC, abstractmethod

from crownhead.app.board_view import board_at, entry_view
from crownhead.app.host import Host, Json
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.pause import Pause, time_to_watch
from crownhead.app.speech import move_words
from crownhead.app.wording import entry_text
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.text import say


class LiveBoard(ABC):
    def __init__(self, host: Host, done: int) -> None:
        self.host = host
        self.done = done  # how many of the lesson's tasks, on this visit or an earlier one

    def show(self, game: Game) -> None:
        """Set out a position for the reader, who has the side to move."""
        self.game = game
        self.reader = game.turn
        self.motions = Motions(self.host)
        self.pause = Pause(self.host)
        self.clear()

    def clear(self) -> None:
        """Drop the selection and any marks."""
        self.entry = MoveEntry(self.game)
        self.arrow: Move | None = None
        self._barred: list[tuple[int, int]] = []

    @property
    @abstractmethod
    def state(self) -> str:
        """It is "asking" on the reader's turn. js/screens/learn.js lists the others."""

    @abstractmethod
    def act(self) -> None:
        """Do what the lesson's main button offers."""

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def wake(self) -> int | None:
        """The milliseconds until `tick` has something to do."""

    @abstractmethod
    def tick(self) -> bool:
        """Do a short slice of work. Say whether the view changed."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make a move for either side, once it has been shown."""

    @abstractmethod
    def words(self) -> Json:
        """The part of the view that is not the board."""

    def click(self, square: int | None, dropped: bool) -> None:
        # A tap on the board does what the button would, but a stray one must not wipe out a fresh explanation.
        if self.state in ("waiting", "wrong") and not self.pause.left:
            self.act()
        elif self.state == "asking":
            entry = self.entry
            move = self.motions.click(entry, square, dropped)
            self._barred = []
            if entry.refusal and entry.path and square and square != entry.path[-1]:
                self._barred = [(entry.path[-1], square)]
            if move:
                self._make(move)

    def point_at(self, move: Move | None) -> None:
        self.arrow = move
        if move:
            self.host.announce(say("aids.arrow", move=move_words(move)))

    def answer(self, move: Move) -> None:
        """Make one of the guide's own moves."""
        self.motions.play(move)
        self._make(move)

    def _make(self, move: Move) -> None:
        self.play(move)
        self.clear()
        self.pause = Pause(self.host, time_to_watch(move))

    def view(self) -> Json:
        words = self.words()
        return words | {
            "board": self._board(),
            "state": "refused" if self.entry.refusal else self.state,
            "text": entry_text(self.entry) or words["text"],
        }

    def _board(self) -> Json:
        game = self.game
        board = board_at(game.rules, game.positions, game.moves, len(game.moves), self.reader)
        if game.outcome:
            board["winner"] = game.outcome.winner
        if self.state == "asking":
            board |= entry_view(self.entry, board["pieces"]) | {"barred": self._barred}
        if self.arrow and not self.entry.jumping:
            board["routes"] = [self.arrow.path]
        board["motions"] = self.motions.take()
        return board
