"""The guide's controller. The text is already in the page, so the view holds only the live boards and the progress."""

from math import ceil

from crownhead.app.host import Host, Json
from crownhead.app.learn.lesson_board import LessonBoard
from crownhead.app.screen import Screen
from crownhead.coach.lessons import chapters
from crownhead.records.guide_progress import read_progress, write_progress
from crownhead.text import say


class LearnScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = host.load("guide", read_progress) or {}
        self.boards = {
            lesson.name: LessonBoard(host, lesson, self.progress.get(lesson.name, 0))
            for chapter in chapters()
            for lesson in chapter.lessons
            if lesson.tasks
        }
        self._views: dict[str, Json] = {}
        for name in self.boards:
            self._changed(name)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self.host.settings["invitation"]:
            self.host.change_settings({"invitation": False})

    def on_click(self, lesson: str, square: int | None, dropped: bool = False) -> None:
        self.boards[lesson].click(square, dropped)
        self._changed(lesson)

    def on_act(self, lesson: str) -> None:
        self.boards[lesson].act()
        self._changed(lesson)

    def wake(self) -> int | None:
        due = min((board.due for board in self.boards.values() if board.due is not None), default=None)
        return None if due is None else max(0, ceil((due - self.host.seconds()) * 1000))

    def tick(self) -> bool:
        now = self.host.seconds()
        due = [name for name, board in self.boards.items() if board.due is not None and board.due <= now]
        for name in due:
            self.boards[name].play_on()
            self._changed(name)
        return bool(due)

    def _changed(self, name: str) -> None:
        board = self.boards[name]
        # The page redraws a lesson only when its stamp changes.
        self._views[name] = board.view() | {"stamp": self.host.new_key()}
        if board.done > self.progress.get(name, 0):
            self.progress[name] = board.done
            self.host.keep("guide", write_progress(self.progress))

    def view(self) -> Json:
        needed = [lesson for chapter in chapters() if not chapter.extra for lesson in chapter.lessons if lesson.tasks]
        left = [lesson for lesson in needed if not self._views[lesson.name]["finished"]]
        done = len(needed) - len(left)
        resume = {"lesson": left[0].name, "label": say("learn.resume", title=left[0].title)} if left and done else None
        text = say("learn.progress", done=done, total=len(needed)) if left else say("learn.finished")
        return {
            "lessons": dict(self._views),
            "progress": {"done": done, "total": len(needed), "text": text, "resume": resume},
        }
