"""Help during a game: hints, and a word after a blunder.

The searching half of the coach is imported when it is first needed, to keep start-up short.
"""

from typing import TYPE_CHECKING

from crownhead.app.board.session import Hint
from crownhead.app.scheduler import Steps

if TYPE_CHECKING:
    from crownhead.app.play.table import Table
    from crownhead.coach.explain import Explanation

COACHED_LEVELS = (1, 2, 3)


class Coaching:
    """The coach never holds up a game for long: the computer waits for its demonstration, and then plays on."""

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.blunder: Explanation | None = None  # what the player's last move allowed
        self._blunder_ply = 0
        self._judging = table.screen.job()

    @property
    def on(self) -> bool:
        """With a clock there is no time for it."""
        choice, played = self.table.host.settings["coach"], self.table.played
        wanted = choice == "on" or (choice == "auto" and played.level in COACHED_LEVELS)
        return wanted and not (self.table.opponent.is_person or played.clock)

    @property
    def busy(self) -> bool:
        return self._judging.running or self.table.board.imagined is not None

    def position_changed(self) -> None:
        """The offer to take a blunder back stands for one turn."""
        self.interrupt()
        if self.table.played.ply - self._blunder_ply not in (0, 1):
            self.blunder = None

    def interrupt(self) -> None:
        self._judging.stop()
        self.table.board.stop_demonstrating()

    def find_hint(self) -> Steps[Hint]:
        from crownhead.coach.advice import find_hint

        explanation = yield from find_hint(self.table.host.engine, self.table.played.game)
        return Hint(explanation.line[0], explanation.text)

    def judge_last_move(self) -> None:
        if self.on and not self.table.played.game.outcome:
            self._judging.start(self._judge())

    def _judge(self) -> Steps[None]:
        from crownhead.coach.advice import find_punishment

        played = self.table.played
        if punishment := (yield from find_punishment(self.table.host.engine, played.game)):
            self.blunder, self._blunder_ply = punishment, played.ply
            self.table.board.demonstrate(played.game, punishment.line[1:])
