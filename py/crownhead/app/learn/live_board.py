"""What every lesson's live board shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from crownhead.app.board.session import BoardSession, time_to_watch
from crownhead.app.board.view import BoardView
from crownhead.app.scheduler import Steps
from crownhead.app.screen import Screen
from crownhead.coach.course.lessons import Lesson
from crownhead.rules.position import Move, Side

State = Literal["asking", "waiting", "playing", "right", "wrong", "unavailable"]
Action = Literal["hint", "watch", "retry", "take_back", "next", "again"]


class Words(NamedTuple):
    step: str
    ask: str
    text: str
    action: Action | None
    can_restart: bool


class LessonView(TypedDict):
    board: BoardView
    step: str
    ask: str
    state: State | Literal["refused"]
    text: str
    action: Action | None
    can_restart: bool
    finished: bool


class LiveBoard(ABC):
    reader: Side

    def __init__(self, screen: Screen, lesson: Lesson, done: int, changed: Callable[[], None]) -> None:
        self.host, self.lesson, self.changed = screen.host, lesson, changed
        self.done = done  # how many of the lesson's tasks, on this visit or an earlier one
        self.board = BoardSession(screen, self._moved, lambda: self.state == "asking")
        self.job = screen.job()
        self.seen_by = 0.0  # when the reader has had time to take in the last move

    @property
    def finished(self) -> bool:
        return self.done >= max(1, len(self.lesson.tasks))

    @property
    @abstractmethod
    def state(self) -> State:
        """It is "asking" on the reader's turn."""

    @abstractmethod
    def act(self) -> None:
        """Do what the lesson's main button offers."""

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def answer(self, move: Move) -> Steps[None] | None:
        """Take in either side's move, and give the work that follows it."""

    @abstractmethod
    def words(self) -> Words: ...

    def _moved(self, move: Move) -> None:
        self.seen_by = self.host.seconds() + time_to_watch(self.board.game)
        self.job.stop()
        if work := self.answer(move):
            self.job.start(work)
        self.changed()

    def view(self) -> LessonView:
        (step, ask, text, action, can_restart), entry = self.words(), self.board.entry
        return {
            "board": {**self.board.view(self.reader), "barred": entry.barred, "numbered": self.lesson.numbers},
            "step": step,
            "ask": ask,
            "state": "refused" if entry.refusal else self.state,
            "text": entry.text or text,
            "action": action,
            "can_restart": can_restart,
            "finished": self.finished,
        }
