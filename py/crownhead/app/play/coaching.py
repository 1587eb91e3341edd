"""Help during a game: hints, and a word after a blunder.

The searching half of the coach is imported when it is first needed, to keep start-up short.
"""

from typing import TYPE_CHECKING

from crownhead.app.board.session import Hint
from crownhead.app.board.view import Marks
from crownhead.app.play.table import Table
from crownhead.app.scheduler import Steps
from crownhead.coach import PLAIN_LEVELS
from crownhead.rules.position import Move, Position
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.coach.explain.remarks import Explanation
    from crownhead.coach.judge import Judge

OUTLOOKS = ("still_wins", "was_lost", "now_lost")


class Coaching:
    """The coach never holds up a game for long: the computer waits for its demonstration, and then plays on."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.blunder: Explanation | None = None  # what the player's last move allowed
        self._blunder_ply = 0
        self._advised: tuple[Position, Move] | None = None  # the last hint
        self._judging = table.screen.job()

    @property
    def on(self) -> bool:
        """With a clock there is no time for it."""
        choice, played = self.table.host.settings["coach"], self.table.played
        wanted = choice == "on" or (choice == "auto" and played.level in PLAIN_LEVELS)
        return wanted and bool(played.computer) and not played.clock

    @property
    def plain(self) -> bool:
        return self.table.played.level in PLAIN_LEVELS and bool(self.table.played.computer)

    def offer(self, blunder: "Explanation") -> str:
        """The game has moved on, so there is nothing to point at, and the result may have changed again."""
        key = "coach.offer_plain" if self.plain else "coach.offer"
        reasons = (each.words() for each in blunder.remarks if each.kind not in OUTLOOKS)
        return say(key, move=blunder.line[0], reason=" ".join(reasons))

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

    def _searcher(self) -> "Judge":
        from crownhead.coach.judge import Judge

        return Judge(self.table.host.engine, self.table.played.game.rules)

    def find_hint(self) -> Steps[Hint]:
        from crownhead.coach.advice import find_hint

        game = self.table.played.game
        move, reason = yield from find_hint(self._searcher(), game)
        self._advised = game.position, move
        return Hint(move, reason.words(self.plain), self.plain, reason.line, reason.squares, reason.lesson)

    def judge_last_move(self) -> None:
        """The coach does not quarrel with its own hint, even if the endgame tables have arrived since."""
        game = self.table.played.game
        if self.on and not game.outcome and (game.positions[-2], game.moves[-1]) != self._advised:
            self._judging.start(self._judge())

    def _judge(self) -> Steps[None]:
        from crownhead.coach.advice import find_punishment

        played = self.table.played
        if punishment := (yield from find_punishment(self._searcher(), played.game)):
            self.blunder, self._blunder_ply = punishment, played.ply
            marks = Marks(pointed=punishment.squares, numbered=not self.plain)
            self.table.board.demonstrate(played.game, punishment.line[1:], marks, hold=True)
