"""The live board of a lesson with tasks, whose answers and replies are all in its data."""

from crownhead.app.host import Host, Json
from crownhead.app.learn.live_board import LiveBoard
from crownhead.coach.attempt import Attempt
from crownhead.coach.lessons import Lesson
from crownhead.rules.position import Move
from crownhead.text import say


def step_label(lesson: Lesson, index: int) -> str:
    what = say("learn.see_it" if lesson.tasks[index].only_watched else "learn.try_it")
    count = len(lesson.tasks)
    return say("learn.step", what=what, number=index + 1, count=count) if count > 1 else what


class TaskBoard(LiveBoard):
    def __init__(self, host: Host, lesson: Lesson, done: int) -> None:
        super().__init__(host, done)
        self.lesson = lesson
        self._begin(done if done < len(lesson.tasks) else 0)

    def _begin(self, index: int) -> None:
        self.index = index
        self.attempt = Attempt(self.lesson.tasks[index])
        self.show(self.attempt.game)
        if self.state == "waiting":
            self.arrow = self.attempt.next_move

    @property
    def state(self) -> str:
        attempt = self.attempt
        if attempt.readers_turn:
            return "asking"
        if attempt.next_move:
            return "playing" if attempt.moves else "waiting"
        return "right" if attempt.line.right else "wrong"

    def act(self) -> None:
        match self.state:
            case "asking":
                self.clear()
                self.point_at(self.attempt.next_move)
            case "waiting":
                self._play_on()
            case "wrong":
                self._begin(self.index)
            case "right":
                self._begin((self.index + 1) % len(self.lesson.tasks))

    def restart(self) -> None:
        self._begin(0)

    def wake(self) -> int | None:
        return self.pause.left if self.state == "playing" else None

    def tick(self) -> bool:
        self._play_on()
        return True

    def _play_on(self) -> None:
        if move := self.attempt.next_move:
            self.answer(move)

    def play(self, move: Move) -> None:
        self.attempt.play(move)
        if self.state == "right":
            self.done = max(self.done, self.index + 1)

    def words(self) -> Json:
        count = len(self.lesson.tasks)
        onward = "again" if self.index + 1 == count else "next"
        return {
            "step": step_label(self.lesson, self.index),
            "ask": self.attempt.task.ask,
            "text": self._text(),
            "action": {"asking": "hint", "waiting": "watch", "wrong": "retry", "right": onward}.get(self.state),
            "can_restart": self.index > 0 and self.state == "asking",
            "finished": self.done >= count,
        }

    def _text(self) -> str:
        match self.state:
            case "asking" if self.arrow:
                return say("learn.follow_arrow")
            case "asking" | "waiting":
                return say("learn.your_turn") if self.attempt.moves else ""
            case "playing":
                return say("learn.playing")
        return self.attempt.line.answer.say
