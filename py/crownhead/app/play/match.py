"""The table with all that is round it: the opponent's seat, the coach, and the ending once there is one."""

from typing import TYPE_CHECKING

from crownhead.app.achievements import Achievements
from crownhead.app.play.coaching import Coaching
from crownhead.app.play.seats import ComputerSeat, Seat
from crownhead.app.play.table import Table
from crownhead.app.screen import Screen
from crownhead.rules.position import Move
from crownhead.store.played_game import PlayedGame

if TYPE_CHECKING:
    from crownhead.app.far.seat import FarSeat
    from crownhead.app.play.ending import Ending


class Match(Table):
    """It keeps them in step with the game, which is all that they know."""

    def __init__(self, screen: Screen, played: PlayedGame) -> None:
        super().__init__(screen, played)
        self.coach, self._turn, self._offer = Coaching(self), screen.job(), screen.job()
        self.ending: Ending | None = None
        self.set_out(played)

    def set_out(self, played: PlayedGame) -> None:
        super().set_out(played)
        self._offer.stop()
        self.coach.blunder = None
        self.seat = ComputerSeat(self, self.coach, self._offer) if played.computer else Seat(self)
        self.far: FarSeat | None = None  # the seat, if the opponent is a friend who is elsewhere
        if played.remote:
            from crownhead.app.far import seat

            self.seat = self.far = seat.FarSeat(self)
        self._position_changed()

    def _show_change(self, ply_shown: int | None) -> None:
        super()._show_change(ply_shown)
        self._position_changed()

    def _position_changed(self) -> None:
        self.coach.position_changed()
        if self.ending:
            self.ending.leave()
        self.ending = None
        if self.played.game.outcome:
            from crownhead.app.play.ending import Ending  # start-up seldom needs it

            self.ending = Ending(self)
            if isinstance(dialog := self.screen.dialog, dict) and dialog["kind"] == "question":  # it has lost its point
                self.screen.dialog = None
        self._start_turn()

    def _start_turn(self) -> None:
        self._turn.stop()
        if isinstance(self.seat, ComputerSeat) and self.running and not self.played.game.outcome:
            self._turn.start(self.seat.take_turn() if self.played.computer_to_move else self.seat.wait_turn())
        super()._start_turn()

    def _moved(self, move: Move) -> None:
        super()._moved(move)
        if self.is_here(self.played.game.turn.other):
            self.coach.judge_last_move()
            self.host.service(Achievements).attend()
