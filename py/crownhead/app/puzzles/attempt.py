"""One puzzle on the board: the player's moves, the replies, and what becomes of a wrong try."""

from crownhead.app.board_view import board_at, entry_view
from crownhead.app.host import Host, Json
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.pause import Pause, time_to_watch
from crownhead.app.playback import Playback
from crownhead.app.wording import hint_words
from crownhead.coach.puzzles import Puzzle
from crownhead.rules.position import Move
from crownhead.text import say

ANSWER_NODES = 20_000


class Attempt:
    def __init__(self, host: Host, puzzle: Puzzle) -> None:
        self.host = host
        self.puzzle = puzzle
        whole = puzzle.game()
        self.solution = [whole.play(move) for move in puzzle.moves]
        self.game = puzzle.game()
        self.solver = self.game.turn
        self.entry = MoveEntry(self.game)
        self.helped = False  # by a wrong try, a hint or the solution
        self.was_wrong = False
        self.revealing = False
        self.hint_step = 0
        self.refutation: Playback | None = None
        self.motions = Motions(host)
        self._pause = Pause(host)

    @property
    def finished(self) -> bool:
        return len(self.game.moves) == len(self.solution)

    @property
    def asking(self) -> bool:
        return self.game.turn is self.solver and not (self.finished or self.revealing or self.refutation)

    @property
    def _next(self) -> Move:
        return self.solution[len(self.game.moves)]

    def click(self, square: int | None, dropped: bool) -> None:
        self.refutation = None
        if not self.asking:
            return
        move = self.motions.click(self.entry, square, dropped)
        if move and move.effect == self._next.effect:
            self._play(move)
        elif move:
            self._refute(move)

    def cancel(self) -> None:
        self.motions.cancel(self.entry)

    def hint(self) -> None:
        self.refutation = None
        if self.asking:
            self.helped = True
            self.hint_step += 1
            self.cancel()

    def reveal(self) -> None:
        self.refutation = None
        if not self.finished:
            self.helped = self.revealing = True

    def wait(self) -> int | None:
        if self.refutation:
            return self.refutation.wait()
        return None if self.asking or self.finished else self._pause.left

    def tick(self) -> bool:
        if self.wait() != 0:
            return False
        if self.refutation:
            self.refutation.tick()
            if self.refutation.done:
                self.refutation = None
                self.host.announce(say("aids.put_back"))
        else:
            self.motions.play(self._next)
            self._play(self._next)
        return True

    def _play(self, move: Move) -> None:
        self.game.play(move)
        self.entry, self.hint_step, self.was_wrong = MoveEntry(self.game), 0, False
        self._pause = Pause(self.host, time_to_watch(move) * (1.3 if self.revealing else 0.7))

    def _refute(self, move: Move) -> None:
        """Show the best answer to a wrong move, and then put both back."""
        self.helped = self.was_wrong = True
        self.hint_step = 0
        trial = self.game.copy()
        trial.play(move)
        answer = [] if trial.outcome else [self.host.engine.search(trial, nodes=ANSWER_NODES).move]
        self.refutation = Playback(self.host, trial.rules, self.game.position, [move, *answer], shown=1)
        self.refutation.motions = self.motions
        self.entry = MoveEntry(self.game)

    def hint_so_far(self) -> tuple[str, list[str]]:
        return hint_words(self.game.rules, self.hint_step, self._next, say(f"puzzles.{self.puzzle.theme}_hint"))

    def board(self) -> Json:
        if self.refutation:
            return self.refutation.board(self.solver)
        game = self.game
        board = board_at(game.rules, game.positions, game.moves, len(game.moves), self.solver)
        if self.finished and not self.revealing:
            board["winner"] = self.solver
        if self.asking:
            board |= entry_view(self.entry, board["pieces"])
            if self.hint_step and not self.entry.jumping:
                board |= {"hinted": self._next.start, "routes": [self._next.path] if self.hint_step > 1 else []}
        board["motions"] = self.motions.take()
        return board
