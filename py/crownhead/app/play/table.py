"""The game on the board, with its clock. Every change goes through here, and is saved."""

from crownhead.app.achievements import Achievements
from crownhead.app.board.session import BoardSession
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.screen import Screen
from crownhead.game import Outcome, Reason
from crownhead.rules.position import Move, Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.progress import tidy_name
from crownhead.store.recent_results import RESULTS, with_result
from crownhead.store.saved_game import GAME, write_game
from crownhead.store.stored import PLAYED


class Table:
    def __init__(self, screen: Screen, played: PlayedGame) -> None:
        self.screen, self.host, self.storage, self.played = screen, screen.host, screen.storage, played
        self.board = BoardSession(screen, self._moved, lambda: self.players_turn)
        self.results = self.storage.load(RESULTS) or []
        self._timer = screen.job()
        self._clock_read: float | None = None  # None while the table is paused

    def set_out(self, played: PlayedGame) -> None:
        self.played = played
        if self._has_namesakes and not played.game.outcome:
            played.friends[played.game.rules.first.other] += " 2"
        self.board.set_out(played.game)
        if self.running:
            self._clock_read = self.host.seconds()

    # Who plays

    def is_here(self, side: Side) -> bool:
        """Whether it moves, takes back and resigns by these controls."""
        return side not in (self.played.computer, self.played.remote)

    @property
    def sides_here(self) -> list[Side]:
        """The first is the one to put at the bottom."""
        first = self.played.game.rules.first
        return list(filter(self.is_here, (first, first.other)))

    @property
    def opponent(self) -> Side:
        return self.sides_here[0].other

    @property
    def _has_namesakes(self) -> bool:
        """A score belongs to a pair of names, so two friends with one name can have none."""
        return len({tidy_name(name) for name in self.played.friends.values()}) == 1

    @property
    def keeps_score(self) -> bool:
        return bool(self.played.friends) and self.is_here(self.opponent) and not self._has_namesakes

    def name(self, side: Side) -> str:
        """Of one of two friends at this board."""
        return self.played.friends.get(side) or side.label

    def wins(self, side: Side) -> int:
        """Against the other, in all their games."""
        return self.host.service(Achievements).progress.wins(self.played.friends[side], self.played.friends[side.other])

    # What is on show

    @property
    def bottom(self) -> Side:
        return self.opponent if self.host.settings["flipped"] else self.opponent.other

    @property
    def ply_shown(self) -> int:
        return len(self.board.game.moves)

    @property
    def browsing(self) -> bool:
        return self.ply_shown < self.played.ply

    @property
    def players_turn(self) -> bool:
        return self.is_here(self.played.game.turn) and not (self.browsing or self.played.game.outcome)

    # Time

    @property
    def running(self) -> bool:
        return self._clock_read is not None

    def set_running(self, running: bool) -> None:
        """While it is paused, the clocks stand still and the computer rests."""
        self._run_clock()
        if running != self.running:
            if not running and self.played.clock_runs:
                self.save()
            self._clock_read = self.host.seconds() if running else None
            self._start_turn()

    def _start_turn(self) -> None:
        self.hurried = False
        self._timer.stop()
        if self.running and self.played.clock_runs:
            self._timer.start(self._keep_time())

    def _keep_time(self) -> Steps[None]:
        while True:
            yield Pause((self.time_left(self.played.game.turn) % 1000 or 1000) / 1000)
            self._run_clock()
            self.save()  # a closing tab gives no time to save, so save as the seconds pass

    def _run_clock(self) -> None:
        """Charge the time since the last call to the side to move."""
        if self._clock_read is not None:
            elapsed = int((self.host.seconds() - self._clock_read) * 1000)
            self._clock_read += elapsed / 1000
            if self.played.clock and self.played.clock_runs:
                self.played.clock.used += elapsed
                if not self.time_left(self.played.game.turn):
                    self.declare(self.played.game.turn.other, Reason.TIME)

    def time_left(self, side: Side) -> int:
        played = self.played
        return played.clock.left(side, played.ply, played.game.turn) if played.clock else 0

    # Changing the game

    def play_for(self, move: Move) -> None:
        """Make the move of a seat that is not here."""
        self._run_clock()
        if self.played.game.outcome:
            return
        if self.browsing:
            self.board.sound_out(move)
            self.played.play(move)
            self.changed(self.ply_shown)
        else:
            self.board.play(move)

    def _moved(self, move: Move) -> None:
        self.played.play(move)
        self.changed()

    def note_help(self, kind: str) -> None:
        if not self.played.game.outcome and self.played.note_help(kind):
            self.changed(quietly=True)

    def declare(self, winner: Side | None, reason: Reason) -> None:
        if not self.played.game.outcome:
            self.played.declare(Outcome(winner, reason))
            self.changed()

    def changed(self, ply_shown: int | None = None, *, quietly: bool = False) -> None:
        """A change is made `quietly` if it leaves the moves and the outcome as they were."""
        self.played.touch(self.host.now())
        if not quietly:
            self._show_change(ply_shown)
        self.save()

    def moved_on(self, played: PlayedGame) -> None:
        """Show a later version of a far game, which is already stored."""
        before, ply_shown = self.played.game, self.ply_shown if self.browsing else None
        self.played = played
        if (before.moves, before.outcome) != (played.game.moves, played.game.outcome):
            if played.ply > len(before.moves) and ply_shown is not None:
                self.host.sound("move")
            self._show_change(ply_shown)

    def _show_change(self, ply_shown: int | None) -> None:
        played = self.played
        self.screen.remark = ""
        if outcome := played.game.outcome:
            self.host.sound("win" if outcome.winner and self.is_here(outcome.winner) else "end")
            self.results = with_result(self.results, played)
            self.storage.keep(RESULTS, self.results)
        self.board.go_to(played.game, None if outcome else ply_shown)

    def save(self) -> None:
        self.storage.keep(GAME, self.played)
        if self.played.worth_keeping or self.played.key in self.storage.values[PLAYED]:
            self.storage.put(PLAYED, self.played.key, write_game(self.played))
