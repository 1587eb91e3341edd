"""The game on the board, with its seats, its clock and its coach. Every change goes through here, and is saved."""

from typing import TYPE_CHECKING

from crownhead.app.achievements import Achievements
from crownhead.app.board.session import BoardSession, sound_of
from crownhead.app.play.coaching import Coaching
from crownhead.app.play.seats import Seat, seats_of
from crownhead.app.scheduler import Pause, Steps
from crownhead.game import Outcome, Reason
from crownhead.rules.position import Move, Side
from crownhead.store.played_game import HINT, PlayedGame
from crownhead.store.progress import tidy_name
from crownhead.store.recent_results import RESULTS, with_result
from crownhead.store.saved_game import write_game
from crownhead.store.stored import PLAYED

if TYPE_CHECKING:
    from crownhead.app.play.ending import Ending
    from crownhead.app.play.screen import PlayScreen


class Table:
    def __init__(self, screen: "PlayScreen", played: PlayedGame) -> None:
        self.screen, self.host, self.storage = screen, screen.host, screen.storage
        self.board = BoardSession(screen, self._moved, lambda: self.players_turn)
        self.coach = Coaching(self)
        self.results = self.storage.load(RESULTS) or []
        self._turn, self._timer, self.offer = screen.job(), screen.job(), screen.job()
        self._clock_read: float | None = None  # None while the table is paused
        self.ending: Ending | None = None
        self.set_out(played)

    def set_out(self, played: PlayedGame) -> None:
        self.played = played
        if self.has_namesakes and not played.game.outcome:
            played.friends[played.game.rules.first.other] += " 2"
        self.seats = seats_of(self, played)
        self.board.set_out(played.game)
        self.coach.blunder = None
        self.offer.stop()
        if self._clock_read is not None:
            self._clock_read = self.host.seconds()
        self.coach.position_changed()
        self._renew_ending()
        self._start_turn()

    def _renew_ending(self) -> None:
        if self.ending:
            self.ending.leave()
        self.ending = None
        if self.played.game.outcome:
            from crownhead.app.play.ending import Ending  # start-up seldom needs it

            self.ending = Ending(self)

    @property
    def has_namesakes(self) -> bool:
        """A score belongs to a pair of names, so two friends with one name can have none."""
        return len({tidy_name(name) for name in self.played.friends.values()}) == 1

    @property
    def keeps_score(self) -> bool:
        return bool(self.played.friends) and self.opponent.is_here and not self.has_namesakes

    @property
    def to_move(self) -> Seat:
        return self.seats[self.played.game.turn]

    @property
    def seats_here(self) -> list[Seat]:
        """The first is the one to put at the bottom."""
        first = self.played.game.rules.first
        return [seat for seat in (self.seats[first], self.seats[first.other]) if seat.is_here]

    @property
    def opponent(self) -> Seat:
        return self.seats[self.seats_here[0].side.other]

    @property
    def bottom(self) -> Side:
        return self.opponent.side if self.host.settings["flipped"] else self.opponent.side.other

    @property
    def ply_shown(self) -> int:
        return len(self.board.game.moves)

    @property
    def browsing(self) -> bool:
        return self.ply_shown < self.played.ply

    @property
    def players_turn(self) -> bool:
        return self.to_move.is_here and not (self.browsing or self.played.game.outcome)

    # Time

    def set_running(self, running: bool) -> None:
        """While it is paused, the clocks stand still and the computer rests."""
        self._run_clock()
        if running != (self._clock_read is not None):
            if not running and self.played.clock_runs:
                self.save()
            self._clock_read = self.host.seconds() if running else None
            self._start_turn()

    def _start_turn(self) -> None:
        self.hurried = False
        self._turn.stop()
        self._timer.stop()
        if self._clock_read is not None and not self.played.game.outcome:
            if not self.to_move.is_here:
                self._turn.start(self.to_move.take_turn())
            else:
                self._turn.start(self.opponent.wait_turn())
            if self.played.clock_runs:
                self._timer.start(self._keep_time())

    def _keep_time(self) -> Steps[None]:
        while True:
            yield Pause((self.time_left(self.to_move.side) % 1000 or 1000) / 1000)
            self._run_clock()
            self.save()  # a closing tab gives no time to save, so save as the seconds pass

    def _run_clock(self) -> None:
        """Charge the time since the last call to the side to move."""
        if self._clock_read is not None:
            elapsed = int((self.host.seconds() - self._clock_read) * 1000)
            self._clock_read += elapsed / 1000
            if self.played.clock and self.played.clock_runs:
                self.played.clock.used += elapsed
                if not self.time_left(self.to_move.side):
                    self.declare(self.to_move.side.other, Reason.TIME)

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
        mover = self.to_move
        self.played.play(move)
        self.changed()
        if mover.is_here:
            self.coach.judge_last_move()
            self.host.service(Achievements).attend()

    def note_hint(self) -> None:
        if not self.played.game.outcome and self.played.note_help(HINT):
            self.changed(quietly=True)

    def declare(self, winner: Side | None, reason: Reason) -> None:
        if not self.played.game.outcome:
            self.played.declare(Outcome(winner, reason))
            self.changed()

    def changed(self, ply_shown: int | None = None, *, quietly: bool = False) -> None:
        """A change is made `quietly` if it leaves the moves and the outcome as they were."""
        self.played.updated = max(self.host.now(), self.played.updated + 1)
        if not quietly:
            self._show_change(ply_shown)
        self.save()

    def moved_on(self, played: PlayedGame) -> None:
        """Show a later version of the game, which is already stored."""
        before, ply_shown = self.played.game, self.ply_shown if self.browsing else None
        self.played = played
        if (before.moves, before.outcome) != (played.game.moves, played.game.outcome):
            if played.ply > len(before.moves):
                self.host.sound(sound_of(played.game.moves[-1]))
            self._show_change(ply_shown)

    def _show_change(self, ply_shown: int | None) -> None:
        played = self.played
        self.screen.remark = ""
        if outcome := played.game.outcome:
            self.host.sound("win" if outcome.winner and self.seats[outcome.winner].is_here else "end")
            self.results = with_result(self.results, played)
            self.storage.keep(RESULTS, self.results)
        self.board.go_to(played.game, None if outcome else ply_shown)
        self.coach.position_changed()
        self._renew_ending()
        self._start_turn()

    def save(self) -> None:
        saved = write_game(self.played)
        self.storage.keep("game", saved)
        if self.played.worth_keeping or self.played.key in self.storage.values[PLAYED]:
            self.storage.put(PLAYED, self.played.key, saved)
