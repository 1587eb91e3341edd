"""The live board of a lesson with tasks, whose answers and replies are all in its data."""

from crownhead.app.learn.live_board import Action, LiveBoard, State, Words
from crownhead.app.scheduler import Pause, Steps
from crownhead.coach.course.attempt import TaskAttempt
from crownhead.coach.course.lessons import Lesson
from crownhead.rules.position import Move
from crownhead.text import say


def step_label(lesson: Lesson, index: int) -> str:
    what = say("learn.see_it" if lesson.tasks[index].only_watched else "learn.try_it")
    count = len(lesson.tasks)
    return say("learn.step", what=what, number=index + 1, count=count) if count > 1 else what


class TaskBoard(LiveBoard):
    def begin(self, index: int) -> None:
        self.index = index if index < len(self.lesson.tasks) else 0
        self.attempt = TaskAttempt(self.lesson.tasks[self.index])
        self.reader = self.attempt.reader
        self.board.set_out(self.attempt.game)
        self.job.stop()
        if self.state == "waiting" and (move := self.attempt.next_move):
            self.board.marks["routes"] = [move.path]

    @property
    def state(self) -> State:
        attempt = self.attempt
        if attempt.readers_turn:
            return "asking"
        if attempt.next_move:
            return "playing" if attempt.moves else "waiting"
        return "right" if attempt.line.right else "wrong"

    def act(self) -> None:
        if self.state in ("right", "wrong"):
            self.begin(self.index + (self.state == "right"))
        elif self.state != "playing" and (move := self.attempt.next_move):
            (self.board.point_at if self.state == "asking" else self.board.play)(move)

    def restart(self) -> None:
        self.begin(0)

    def answer(self, move: Move) -> Steps[None] | None:
        self.attempt.play(move)
        if self.state == "right":
            self.done = max(self.done, self.index + 1)
        return self._play_on() if self.state == "playing" else None

    def _play_on(self) -> Steps[None]:
        yield Pause(self.seen_by - self.host.seconds())
        if move := self.attempt.next_move:
            self.board.play(move)

    def words(self) -> Words:
        state, onward = self.state, self.index + 1 < len(self.lesson.tasks)
        actions: dict[State, Action] = {"asking": "hint", "waiting": "watch", "wrong": "retry"}
        if state in ("right", "wrong"):
            text = self.attempt.line.answer.say
        elif state == "asking" and self.board.marks:
            text = say("learn.follow_arrow")
        else:
            text = say("learn.playing" if state == "playing" else "learn.your_turn") if self.attempt.moves else ""
        action = ("next" if onward else "again") if state == "right" else actions.get(state)
        step = step_label(self.lesson, self.index)
        return Words(step, self.attempt.task.ask, text, action, self.index > 0 and state == "asking")
