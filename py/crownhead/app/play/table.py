"""The game on the board, and all that runs beside it: the clock, the computer's turn and the coach."""

from crownhead.app.host import Host
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.play.coaching import Coaching
from crownhead.app.play.computer_turn import ComputerTurn
from crownhead.game import Outcome, Reason
from crownhead.records.played_game import PlayedGame
from crownhead.records.recent_results import read_results, suggested_level, with_result, write_results
from crownhead.records.saved_game import write_game
from crownhead.rules.position import Move, Side
from crownhead.text import say


class Table:
    """Every change to the game goes through here, and is saved."""

    def __init__(self, host: Host, played: PlayedGame) -> None:
        self.host = host
        self.played = played
        self.results = host.load("results", read_results) or []
        self.entry = MoveEntry(played.game)
        self.coaching = Coaching(host, played)
        self.browsing: int | None = None  # the earlier ply on show
        self.remark: str | None = None  # an answer to the last message, in place of the status
        self.motions = Motions(host)
        self._computer_turn: ComputerTurn | None = None
        self._clock_read: float | None = None  # None while the table is paused

    @property
    def ply_shown(self) -> int:
        return self.played.ply if self.browsing is None else self.browsing

    @property
    def bottom(self) -> Side:
        opponent = self.played.computer or self.played.remote or self.played.game.rules.first.other
        return opponent if self.host.settings["flipped"] else opponent.other

    @property
    def players_turn(self) -> bool:
        played = self.played
        return (
            self.browsing is None
            and not played.game.outcome
            and played.game.turn not in (played.computer, played.remote)
        )

    @property
    def suggested_level(self) -> int | None:
        return suggested_level(self.results, self.played)

    def set_running(self, running: bool) -> None:
        """While it is paused, the clocks stand still and the computer rests."""
        self.run_clock()
        if running == (self._clock_read is not None):
            return
        if not running and self.played.clock_runs:
            self.save()
        self._clock_read = self.host.seconds() if running else None
        self._computer_turn = None

    def wake(self) -> int | None:
        if self._clock_read is None:
            return None
        waits = [self.coaching.wake()]
        if self.played.computer_to_move and not self.coaching.busy:
            waits.append(self._computer_turn.wait() if self._computer_turn else 0)
        if self.played.clock_runs:
            waits.append(self._time_left() % 1000 or 1000)
        return min((wait for wait in waits if wait is not None), default=None)

    def tick(self) -> bool:
        """Say whether the view changed."""
        if self._clock_read is None:
            return False
        changed = self.run_clock()
        if self.coaching.wake() is not None:
            return self.coaching.tick() or changed
        if self.played.computer_to_move and self._think().advance():
            self.run_clock()
            self.move_now()
            return True
        return changed

    def run_clock(self) -> bool:
        """Charge the time since the last call to the side to move. Say whether its face changed."""
        if self._clock_read is None:
            return False
        elapsed = int((self.host.seconds() - self._clock_read) * 1000)
        self._clock_read += elapsed / 1000
        played = self.played
        if not (played.clock and played.clock_runs):
            return False
        shown = (self._time_left() - 1) // 1000
        played.clock.used += elapsed
        if not self._time_left():
            self.declare(played.game.turn.other, Reason.TIME)
        elif shown == (self._time_left() - 1) // 1000:
            return False
        else:
            self.save()  # a closing tab gives no time to save, so save as the seconds pass
        return True

    def click(self, square: int | None, dropped: bool) -> None:
        if self.browsing is not None or self.coaching.playback:
            self.cancel()
            # The click may well be the first of a move, so it also picks up a piece.
            if self.players_turn and square and self.entry.routes((square,)):
                self.entry.click(square)
        elif self.played.computer_to_move:
            self.remark = say("play.wait", side=self.played.game.turn)
        elif self.players_turn and (move := self.motions.click(self.entry, square, dropped)):
            self._play(move)
            self.coaching.player_moved()

    def cancel(self) -> None:
        """Go back to the plain, latest position."""
        self.browsing = None
        self.coaching.interrupt()
        self.motions.cancel(self.entry)

    def move_now(self) -> None:
        if self.played.computer_to_move:
            move = self._think().best
            self.motions.play(move)
            if self.browsing is not None:
                self.motions.take()  # it is heard, but the board shows an earlier position
            self._play(move)

    def undo(self) -> None:
        if self.played.can_undo:
            for move in self.played.undo():
                self.motions.back(move)
            self.browsing = None
            self._changed()

    def redo(self) -> None:
        if self.played.can_redo:
            for move in self.played.redo():
                self.motions.forward(move)
            self.browsing = None
            self._changed()

    def browse(self, ply: int) -> None:
        """Look at the position after a ply. The game itself goes on."""
        moves = self.played.game.moves
        ply = max(0, min(ply, len(moves)))
        self.motions.step(moves, self.ply_shown, ply)
        self.browsing = ply if ply < len(moves) else None
        self.coaching.interrupt()
        self.entry.cancel()

    def declare(self, winner: Side | None, reason: Reason) -> None:
        self.played.declare(Outcome(winner, reason))
        self._changed()

    def save(self) -> None:
        saved = write_game(self.played)
        self.host.keep("game", saved)
        if self.played.worth_keeping:
            self.host.save("games", self.played.key, saved)

    def _think(self) -> ComputerTurn:
        self._computer_turn = self._computer_turn or ComputerTurn(self.host, self.played)
        return self._computer_turn

    def _time_left(self) -> int:
        played = self.played
        return played.clock.left(played.game.turn, played.ply, played.game.turn) if played.clock else 0

    def _play(self, move: Move) -> None:
        played, game = self.played, self.played.game
        played.play(move)
        self.remark = None
        if played.computer and game.can_claim_draw and not self.host.engine.is_winning(game, played.computer):
            played.declare(Outcome(None, Reason.REPETITION))
        self._changed()

    def _changed(self) -> None:
        played = self.played
        played.updated = self.host.now()
        if outcome := played.game.outcome:
            self.browsing = self.remark = None
            self.host.sound("win" if outcome.winner not in (None, played.computer) else "end")
            self.results = with_result(self.results, played)
            self.host.keep("results", write_results(self.results))
        self.entry = MoveEntry(played.game)
        self.coaching.position_changed()
        self._computer_turn = None
        self.save()
