"""The guide's controller. The text is already in the page, so the view holds only the live boards and the progress."""

from crownhead.app.host import Host, Json
from crownhead.app.learn.drill_board import DrillBoard
from crownhead.app.learn.live_board import LiveBoard
from crownhead.app.learn.task_board import TaskBoard
from crownhead.app.move_entry import MoveEntry
from crownhead.app.screen import Screen
from crownhead.coach.lessons import chapters
from crownhead.records.guide_progress import read_progress, write_progress
from crownhead.rules.refusals import Refusal
from crownhead.text import say


class LearnScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = host.load("guide", read_progress) or {}
        self.boards: dict[str, LiveBoard] = {}
        for lesson in (lesson for chapter in chapters() for lesson in chapter.lessons):
            done = self.progress.get(lesson.name, 0)
            if lesson.drill:
                self.boards[lesson.name] = DrillBoard(host, lesson.drill, done)
            elif lesson.tasks:
                self.boards[lesson.name] = TaskBoard(host, lesson, done)
        self._in_use = ""  # the lesson whose board was last touched
        self._views: dict[str, Json] = {}
        for name in self.boards:
            self._changed(name)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self.host.settings["invitation"]:
            self.host.change_settings({"invitation": False})

    def adopt(self, name: str, focused: bool) -> None:
        if name == "guide":
            self.progress = self.host.load(name, read_progress) or self.progress
            for lesson, board in self.boards.items():
                if self.progress.get(lesson, 0) > board.done:
                    board.done = self.progress[lesson]
                    self._changed(lesson)

    def on_focus(self, lesson: str) -> None:
        """The keyboard is on this lesson's board, so typed moves are for it."""
        self._in_use = lesson

    def open_entry(self) -> MoveEntry | None:
        board = self.boards.get(self._in_use)
        return board.entry if board and board.state == "asking" else None

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        self._changed(self._in_use)

    def board_in_use(self) -> Json | None:
        return self._views[self._in_use]["board"] if self._in_use else None

    def on_cancel(self) -> None:
        if board := self.boards.get(self._in_use):
            board.clear()
            self._changed(self._in_use)

    def on_click(self, lesson: str = "", square: int | None = None, dropped: bool = False) -> None:
        self._in_use = lesson or self._in_use
        self.boards[self._in_use].click(square, dropped)
        self._changed(self._in_use)

    def on_act(self, lesson: str) -> None:
        self.boards[lesson].act()
        self._changed(lesson)

    def on_restart(self, lesson: str) -> None:
        self.boards[lesson].restart()
        self._changed(lesson)

    def wake(self) -> int | None:
        return min((wait for board in self.boards.values() if (wait := board.wake()) is not None), default=None)

    def tick(self) -> bool:
        changed = [name for name, board in self.boards.items() if board.wake() == 0 and board.tick()]
        for name in changed:
            self._changed(name)
        return bool(changed)

    def _changed(self, name: str) -> None:
        board = self.boards[name]
        # The page redraws a lesson only when its stamp changes.
        self._views[name] = board.view() | {"stamp": self.host.new_key()}
        if board.done > self.progress.get(name, 0):
            self.progress[name] = board.done
            self.host.keep("guide", write_progress(self.progress))

    def view(self) -> Json:
        for name, board in self.boards.items():
            if isinstance(board, DrillBoard) and board.look_for_tables():
                self._changed(name)
        needed = [lesson for chapter in chapters() if not chapter.extra for lesson in chapter.lessons if lesson.tasks]
        left = [lesson for lesson in needed if not self._views[lesson.name]["finished"]]
        done = len(needed) - len(left)
        resume = {"lesson": left[0].name, "label": say("learn.resume", title=left[0].title)} if left and done else None
        text = say("learn.progress", done=done, total=len(needed)) if left else say("learn.finished")
        return {
            "lessons": dict(self._views),
            "progress": {"done": done, "total": len(needed), "text": text, "resume": resume},
        }
