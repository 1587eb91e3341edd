"""The guide's controller. The text is already in the page, so the view holds only the live boards and the progress."""

from contextlib import suppress
from typing import Any, TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.learn.drill_board import DrillBoard
from crownhead.app.learn.live_board import LessonView, LiveBoard
from crownhead.app.learn.task_board import TaskBoard
from crownhead.app.screen import BoardScreen
from crownhead.coach.course.lessons import chapters
from crownhead.store.attempts import DrillsDraft, draft_reader, write_draft
from crownhead.store.progress import GUIDE
from crownhead.store.stored import STATE
from crownhead.text import say


class LearnView(TypedDict):
    lessons: dict[str, LessonView]
    done: int
    total: int
    progress: str
    resume: str | None  # the first lesson that is left


class LearnScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = self.storage.load(GUIDE) or {}
        self._set_out()

    def language_changed(self) -> None:
        self._set_out()

    def _set_out(self) -> None:
        begun = self.storage.load("drills", draft_reader(DrillsDraft)) or DrillsDraft()
        self.lessons: dict[str, LiveBoard] = {}
        for lesson in (lesson for chapter in chapters() for lesson in chapter.lessons):
            done = self.progress.get(lesson.name, 0)
            if lesson.drill:
                self.lessons[lesson.name] = drill = DrillBoard(self, lesson, done, self._keep)
                drill.begin(lesson.drill)
                with suppress(ValueError):  # the lesson may have changed since
                    drill.begin(lesson.drill, begun.moves.get(lesson.name, ""))
            elif lesson.tasks:
                self.lessons[lesson.name] = tasks = TaskBoard(self, lesson, done, self._keep)
                tasks.begin(done)
        self.on_focus(next(iter(self.lessons)))

    def _keep(self) -> None:
        if gained := {name: live.done for name, live in self.lessons.items() if live.done > self.progress.get(name, 0)}:
            self.progress |= gained
            self.host.service(Achievements).attend()
            self.storage.keep(GUIDE, self.progress)
        drills = {name: live.board.game.moves for name, live in self.lessons.items() if isinstance(live, DrillBoard)}
        begun = {name: " ".join(map(str, moves)) for name, moves in drills.items() if moves}
        self.storage.keep("drills", write_draft(DrillsDraft(begun)) if begun else None)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self.host.settings["invitation"]:
            self.host.change_setting("invitation", False)

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "guide"):
            self.progress = self.storage.load(GUIDE) or self.progress
            for name, live in self.lessons.items():
                live.done = max(live.done, self.progress.get(name, 0))

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        super().hear(kind, fields)
        self._keep()

    def on_focus(self, lesson: str) -> None:
        """The messages that follow are for this lesson's board."""
        self.live = self.lessons[lesson]
        self.board = self.live.board

    def on_click(self, square: int | None, dropped: bool = False, lesson: str = "") -> None:
        self.on_focus(lesson or self.live.lesson.name)
        # A tap on the board does what the button would, but a stray one must not wipe out a fresh explanation.
        if self.live.state == "waiting" or (self.live.state == "wrong" and self.host.seconds() >= self.live.seen_by):
            self.live.act()
        else:
            self.board.click(square, dropped)

    def on_act(self, lesson: str) -> None:
        self.lessons[lesson].act()

    def on_restart(self, lesson: str) -> None:
        self.lessons[lesson].restart()

    def view(self) -> LearnView:
        needed = [lesson for chapter in chapters() if not chapter.extra for lesson in chapter.lessons if lesson.tasks]
        left = [lesson for lesson in needed if not self.lessons[lesson.name].finished]
        done = len(needed) - len(left)
        return {
            "lessons": {name: live.view() for name, live in self.lessons.items()},
            "done": done,
            "total": len(needed),
            "progress": say("learn.progress", done=done, total=len(needed)) if left else say("learn.finished"),
            "resume": left[0].name if left else None,
        }
