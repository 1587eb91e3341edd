"""The live board of an endgame drill. The engine plays the other side, from the tables."""

from crownhead.app.learn.live_board import Action, LiveBoard, State, Words
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.wording import countdown_text
from crownhead.coach.course.lessons import Drill
from crownhead.coach.exercises.drill import Ruling, rule_on, ruling_text, tables_covering
from crownhead.engine.levels import LEVELS
from crownhead.rules.position import Move
from crownhead.text import say

# Play from the tables ends by itself, long before this.
THINKING_SECONDS = 60
_ACTIONS: dict[State, Action] = {"asking": "hint", "wrong": "take_back", "right": "again"}


class DrillBoard(LiveBoard):
    def begin(self, drill: Drill, moves: str = "") -> None:
        """`moves` are those made before a reload. Raises ValueError."""
        game, self.drill = drill.start(), drill
        self.reader = game.turn
        self._judged: dict[int, Ruling] = {}  # by the ply after each of the reader's moves
        for move in moves.split():
            game.play(move)
        self.board.set_out(game)
        self.job.stop()
        if game.turn is not self.reader:
            self.job.start(self._reply())

    def restart(self) -> None:
        self.begin(self.drill)

    @property
    def state(self) -> State:
        game = self.board.game
        if not tables_covering(game) and not game.outcome:
            return "unavailable"
        if game.turn is self.reader:
            return "right" if game.outcome else "asking"
        if not (judged := self._judged.get(len(game.moves))):
            return "playing"
        return "wrong" if judged.slip else "right" if game.outcome or self._moves_made == self.drill.hold else "playing"

    @property
    def _moves_made(self) -> int:
        return (len(self.board.game.moves) + 1) // 2

    def act(self) -> None:
        match self.state:
            case "asking":
                self.job.start(self._point())
            case "wrong":
                self.job.stop()
                del self._judged[len(self.board.game.moves)]
                self.board.go_to(self.board.game, -1)
            case "right":
                self.restart()

    def answer(self, move: Move) -> Steps[None] | None:
        self.done |= self.state == "right"
        return None if self.board.game.turn is self.reader else self._reply()

    def _best(self) -> Steps[Move]:
        found = yield from self.host.engine.think(self.board.game, len(LEVELS), seconds=THINKING_SECONDS).slices()
        return found.move

    def _point(self) -> Steps[None]:
        self.board.point_at((yield from self._best()))

    def _reply(self) -> Steps[None]:
        game = self.board.game
        while not (tables := tables_covering(game if not game.outcome else self.drill.start())):
            yield Pause(1)
        self._judged[len(game.moves)] = yield from rule_on(game, tables, must_win=self.drill.hold is None)
        self.done |= self.state == "right"
        self.changed()
        if self.state == "playing":
            reply = yield from self._best()
            yield Pause(self.seen_by - self.host.seconds())
            self.board.play(reply)
        elif self.state == "wrong" and not game.outcome:
            yield from self._point()

    def words(self) -> Words:
        state, can_restart = self.state, bool(self.board.game.moves) and self.state != "right"
        return Words(say("learn.drill"), self.drill.ask, self._text(state), _ACTIONS.get(state), can_restart)

    def _text(self, state: State) -> str:
        game = self.board.game
        match state:
            case "unavailable":
                return say(
                    "learn.tables_loading" if self.host.assets.is_coming("tables", game.rules) else "learn.no_tables"
                )
            case "right":
                return self.drill.say
            case "wrong":
                slip = ruling_text(self._judged[len(game.moves)])
                return f"{slip} {say('learn.slip_reply')}" if self.board.marks else slip
            case "playing":
                return say("play.thinking", side=self.reader.other)
        if self.board.marks:
            return say("learn.follow_arrow")
        return f"{self._standing()} {countdown_text(game)}".strip() if game.moves else ""

    def _standing(self) -> str:
        ruling = self._judged.get(len(self.board.game.moves) - 1, Ruling(None))  # a reload forgets them
        return ruling_text(ruling, self.drill.hold and self.drill.hold - self._moves_made)
