"""A lesson's live board: its tasks in turn, or its drill."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypedDict

from crownhead.app.attempt.attempt import Attempt, Event
from crownhead.app.board.session import MOVE, Owner
from crownhead.app.board.view import BoardView
from crownhead.app.wording import countdown_text, outcome_text
from crownhead.coach.course.lessons import Drill, Lesson
from crownhead.coach.exercises import kinds
from crownhead.store.attempts import AttemptDraft, Stage
from crownhead.text import say

State = Literal["asking", "waiting", "playing", "right", "wrong", "unavailable"]
Action = Literal["hint", "watch", "retry", "take_back", "next", "again"]
_STATES: dict[Stage, State] = {
    "ready": "waiting",
    "asking": "asking",
    "solved": "right",
    "wrong": "wrong",
    "over": "wrong",
}
_ACTIONS: dict[State, Action] = {"asking": "hint", "waiting": "watch", "wrong": "retry", "right": "again"}


class LessonView(TypedDict):
    board: BoardView
    step: str
    ask: str
    state: State | Literal["refused"]
    text: str
    action: Action | None
    can_restart: bool
    finished: bool


def step_label(lesson: Lesson, index: int) -> str:
    what = say("learn.see_it" if lesson.tasks[index].only_watched else "learn.try_it")
    count = len(lesson.tasks)
    return say("learn.step", what=what, number=index + 1, count=count) if count > 1 else what


class LiveBoard:
    def __init__(self, screen: Owner, lesson: Lesson, done: int, moves: str) -> None:
        """`moves` are a drill's, from before a reload."""
        self.lesson, self._assets = lesson, screen.host.assets
        self.done = done  # how many of the lesson's tasks, on this visit or an earlier one
        self.changed: Callable[[], None] = lambda: None
        self.attempt = Attempt(screen, self._heard, pace=1)
        self.begin(done)
        if moves:
            with suppress(ValueError):  # the lesson may have changed since
                self.attempt.begin(self.attempt.challenge, AttemptDraft(moves, "judging"))

    def begin(self, index: int) -> None:
        drill, tasks = self.lesson.drill, self.lesson.tasks
        self.index = index if index < len(tasks) else 0
        self.attempt.begin(kinds.drill(drill) if drill else kinds.task(tasks[self.index]))

    def _heard(self, event: Event) -> None:
        if event == "solved":
            self.done = max(self.done, self.index + 1)
        self.changed()

    @property
    def finished(self) -> bool:
        return self.done >= max(1, len(self.lesson.tasks))

    @property
    def state(self) -> State:
        return _STATES.get(self.attempt.stage, "playing") if self.attempt.has_tables else "unavailable"

    @property
    def action(self) -> Action | None:
        """What the lesson's main button offers."""
        if self.state == "right" and self.index + 1 < len(self.lesson.tasks):
            return "next"
        return "take_back" if self.lesson.drill and self.attempt.stage == "wrong" else _ACTIONS.get(self.state)

    def act(self) -> None:
        match self.action:
            case "hint":
                self.attempt.hint(plain=True, step=MOVE)
            case "watch":
                self.attempt.watch()
            case "take_back":
                self.attempt.take_back()
            case "retry" | "next" | "again":
                self.begin(self.index + (self.state == "right"))

    def view(self) -> LessonView:
        lesson, board, state = self.lesson, self.attempt.board, self.state
        if drill := lesson.drill:
            step, ask, text = say("learn.drill"), drill.ask, self._drill_text(drill)
            can_restart = bool(self.attempt.moves) and state != "right"
        else:
            step, ask, text = step_label(lesson, self.index), lesson.tasks[self.index].ask, self._task_text()
            can_restart = self.index > 0 and state == "asking"
        if state == "asking" and board.hint:
            text = say("learn.follow_arrow")
        shown = board.view(self.attempt.challenge.goal.side)
        return {
            "board": {**shown, "barred": board.entry.barred, "numbered": lesson.numbers},
            "step": step,
            "ask": ask,
            "state": "refused" if board.entry.refusal else state,
            "text": board.entry.text or text,
            "action": self.action,
            "can_restart": can_restart,
            "finished": self.finished,
        }

    def _task_text(self) -> str:
        if self.state in ("right", "wrong") or not self.attempt.moves:
            return self.attempt.verdict.said
        return say("learn.playing" if self.state == "playing" else "learn.your_turn")

    def _drill_text(self, drill: Drill) -> str:
        game, challenge, said = self.attempt.board.game, self.attempt.challenge, self.attempt.verdict.said
        match self.state:
            case "unavailable":
                return say(
                    "learn.tables_loading" if self._assets.is_coming("tables", game.rules) else "learn.no_tables"
                )
            case "right":
                return drill.say
            case "wrong" if self.attempt.verdict.why.line:
                return f"{said} {say('learn.slip_reply', side=game.turn)}"
            case "wrong":
                return said or outcome_text(game)
            case "playing":
                return say("play.thinking", side=challenge.goal.side.other)
        left = drill.hold and drill.hold - challenge.own_moves(game)
        standing = say("learn.holding", count=left) if left else say("learn.winning")
        return f"{said or standing} {countdown_text(game)}".strip() if game.moves else ""
