"""The live board of an endgame drill. The engine plays the other side, from the tables."""

from collections.abc import Generator, Iterator
from itertools import islice

from crownhead.app.host import Host, Json
from crownhead.app.learn.live_board import LiveBoard
from crownhead.app.wording import countdown_text
from crownhead.coach.drill import Judgement, judge, tables_covering
from crownhead.coach.lessons import Drill
from crownhead.engine.deepening import STEP_NODES
from crownhead.engine.levels import LEVELS
from crownhead.engine.tables import Tables
from crownhead.engine.thought import SLICE_NODES
from crownhead.rules.position import Move
from crownhead.text import say

# Play from the tables ends by itself, long before this.
THINKING_SECONDS = 60


class DrillBoard(LiveBoard):
    def __init__(self, host: Host, drill: Drill, done: int) -> None:
        super().__init__(host, done)
        self.drill = drill
        self._tables: Tables | None = None
        self.restart()
        self.look_for_tables()

    def look_for_tables(self) -> bool:
        """Say whether they have just arrived."""
        if self._tables:
            return False
        self._tables = tables_covering(self.game)
        return self._tables is not None

    def restart(self) -> None:
        self.show(self.drill.start())
        self._judged: list[Judgement] = []  # one for each of the reader's moves
        self._work: Iterator[bool] | None = None
        self._reply: Move | None = None

    @property
    def state(self) -> str:
        if not self._tables:
            return "unavailable"
        moves = (len(self.game.moves) + 1) // 2
        if len(self._judged) < moves:
            return "playing"
        if self._judged and self._judged[-1].slip:
            return "wrong"
        if self.game.outcome or moves == self.drill.hold:
            return "right"
        return "asking" if self.game.turn is self.reader else "playing"

    def act(self) -> None:
        match self.state:
            case "asking":
                self.clear()
                self._work = self._point()
            case "wrong":
                self._judged.pop()
                self._work = None
                self.game.undo()
                self.clear()
            case "right":
                self.restart()

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._work = self._answer(self._tables) if self._tables and self.game.turn is not self.reader else None

    def wake(self) -> int | None:
        return 0 if self._work else self.pause.left if self._reply else None

    def tick(self) -> bool:
        if self._work:
            before, steps = self.state, SLICE_NODES // STEP_NODES
            if len(list(islice(self._work, steps))) == steps:
                return self.state != before
            self._work = None
        elif reply := self._reply:
            self._reply = None
            self.answer(reply)
        if self.state == "right":
            self.done = 1
        return True

    def _best(self) -> Generator[bool, None, Move]:
        thought = self.host.engine.think(self.game, len(LEVELS), seconds=THINKING_SECONDS)
        while not thought.advance(STEP_NODES):
            yield False
        return thought.move

    def _point(self) -> Iterator[bool]:
        self.point_at((yield from self._best()))

    def _answer(self, tables: Tables) -> Iterator[bool]:
        self._judged.append((yield from judge(self.game, tables, must_win=self.drill.hold is None)))
        if self.state == "playing":
            self._reply = yield from self._best()
        elif self.state == "wrong" and not self.game.outcome:
            yield from self._point()

    def words(self) -> Json:
        return {
            "step": say("learn.drill"),
            "ask": self.drill.ask,
            "text": self._text(),
            "action": {"asking": "hint", "wrong": "take_back", "right": "again"}.get(self.state),
            "can_restart": bool(self.game.moves) and self.state != "right",
            "finished": self.done > 0,
        }

    def _text(self) -> str:
        match self.state:
            case "unavailable":
                return say("learn.no_tables")
            case "right":
                return self.drill.say
            case "wrong":
                slip = say(f"learn.slip_{self._judged[-1].slip}")
                return f"{slip} {say('learn.slip_reply')}" if self.arrow else slip
            case "playing":
                return say("play.thinking", side=self.reader.other)
        if self.arrow:
            return say("learn.follow_arrow")
        return " ".join(filter(None, (self._standing(), countdown_text(self.game)))) if self._judged else ""

    def _standing(self) -> str:
        if self.drill.hold:
            return say("learn.holding", count=self.drill.hold - len(self._judged))
        # Distances can be compared only while nothing has been taken and no man has moved.
        plies = [judged.plies or 0 for judged in self._judged[-2:]]
        if len(plies) < 2 or self.game.quiet_plies < 3:
            return say("learn.winning")
        return say("learn.closer" if plies[1] < plies[0] else "learn.no_closer")
