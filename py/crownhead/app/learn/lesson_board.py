"""One lesson's live board: the reader's clicks, the guide's replies, and what is said about them."""

from crownhead.app.board_view import board_view, entry_view, last_move_view, motion
from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.app.wording import entry_text
from crownhead.coach.attempt import Attempt
from crownhead.coach.lessons import Lesson
from crownhead.rules.position import Move
from crownhead.text import say

# The guide waits before each of its moves, long enough for a beginner to take in the last one.
PAUSE_SECONDS = 0.9
SECONDS_A_CAPTURE = 0.3


def step_label(lesson: Lesson, index: int) -> str:
    what = say("learn.see_it" if lesson.tasks[index].only_watched else "learn.try_it")
    count = len(lesson.tasks)
    return say("learn.step", what=what, number=index + 1, count=count) if count > 1 else what


class LessonBoard:
    def __init__(self, host: Host, lesson: Lesson, done: int) -> None:
        self.host = host
        self.lesson = lesson
        self.done = done  # how many tasks, on this visit or an earlier one
        self._begin(done if done < len(lesson.tasks) else 0)

    def _begin(self, index: int) -> None:
        self.index = index
        self.attempt = Attempt(self.lesson.tasks[index])
        self.entry = MoveEntry(self.attempt.game)
        self.due: float | None = None  # when the guide makes its next move
        self.hinted = False
        self.barred: list[tuple[int, int]] = []
        self.motions: list[Json] = []

    @property
    def state(self) -> str:
        attempt = self.attempt
        if attempt.readers_turn:
            return "asking"
        if attempt.next_move:
            return "playing" if attempt.moves else "waiting"
        return "right" if attempt.line.right else "wrong"

    def click(self, square: int | None, dropped: bool) -> None:
        if self.state in ("waiting", "wrong"):
            self.act()
        elif self.state == "asking":
            entry = self.entry
            move = entry.click(square, dropped=dropped)
            self.barred = []
            if entry.refusal and entry.path and square and square != entry.path[-1]:
                self.barred = [(entry.path[-1], square)]
            if move:
                self._play(move, entry.hops)
            elif entry.hops:
                self.motions.append(motion(entry.hops))
                self.host.sound("move")

    def act(self) -> None:
        """Do what the lesson's one button offers."""
        match self.state:
            case "asking":
                self.hinted, self.barred, self.entry = True, [], MoveEntry(self.attempt.game)
            case "waiting":
                self.play_on()
            case "wrong":
                self._begin(self.index)
            case "right":
                self._begin((self.index + 1) % len(self.lesson.tasks))

    def play_on(self) -> None:
        if move := self.attempt.next_move:
            self._play(move, move.path)

    def _play(self, move: Move, hops: tuple[int, ...]) -> None:
        self.attempt.play(move)
        self.entry, self.hinted = MoveEntry(self.attempt.game), False
        self.motions.append(motion(hops, move.captured))
        self.host.sound("crown" if move.crowns else "capture" if move.captured else "move")
        pause = PAUSE_SECONDS + SECONDS_A_CAPTURE * len(move.captured)
        self.due = self.host.seconds() + pause if self.state == "playing" else None
        if self.state == "right":
            self.done = max(self.done, self.index + 1)

    def view(self) -> Json:
        state, count = self.state, len(self.lesson.tasks)
        last = self.index + 1 == count
        action = {"asking": "hint", "waiting": "watch", "wrong": "retry", "right": "again" if last else "next"}
        return {
            "board": self._board(),
            "step": step_label(self.lesson, self.index),
            "ask": self.attempt.task.ask,
            "state": "refused" if self.entry.refusal else state,
            "text": self._text(),
            "action": action.get(state),
            "finished": self.done >= count,
        }

    def _text(self) -> str:
        attempt = self.attempt
        match self.state:
            case "asking" if self.hinted:
                return entry_text(self.entry) or say("learn.follow_arrow")
            case "asking":
                return entry_text(self.entry) or (say("learn.your_turn") if attempt.moves else "")
            case "waiting":
                return ""
            case "playing":
                return say("learn.playing")
        return attempt.line.answer.say

    def _board(self) -> Json:
        attempt, game = self.attempt, self.attempt.game
        board = board_view(game.rules, game.position, attempt.reader)
        if game.moves:
            board |= last_move_view(game.rules, game.positions[-2], game.moves[-1])
        if game.outcome:
            board["winner"] = game.outcome.winner
        if attempt.readers_turn:
            board |= entry_view(self.entry, board["pieces"]) | {"barred": self.barred}
        if (self.state == "waiting" or (self.hinted and not self.entry.jumping)) and (move := attempt.next_move):
            board["routes"] = [move.path]
        board["motions"], self.motions = self.motions, []
        return board
