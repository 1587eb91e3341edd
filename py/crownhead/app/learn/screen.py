"""The guide's controller. The text is already in the page, so the view holds only the live boards and the progress."""

from typing import TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.learn.live_board import LessonView, LiveBoard
from crownhead.app.screen import BoardScreen
from crownhead.coach.course.lessons import chapters
from crownhead.store.attempts import DRILLS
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
        for live in self.lessons.values():
            live.attempt.stop()
        self._set_out()

    def _set_out(self) -> None:
        begun = self.storage.load(DRILLS) or {}
        self.lessons = {
            lesson.name: LiveBoard(self, lesson, self.progress.get(lesson.name, 0), begun.get(lesson.name, ""))
            for chapter in chapters()
            for lesson in chapter.lessons
            if lesson.tasks or lesson.drill
        }
        for live in self.lessons.values():
            live.changed = self._keep
        self.on_focus(next(iter(self.lessons)))

    def _keep(self) -> None:
        if gained := {name: live.done for name, live in self.lessons.items() if live.done > self.progress.get(name, 0)}:
            self.progress |= gained
            self.host.service(Achievements).attend()
            self.storage.keep(GUIDE, self.progress)
        drills = {name: live.attempt.draft.moves for name, live in self.lessons.items() if live.lesson.drill}
        self.storage.keep(DRILLS, {name: moves for name, moves in drills.items() if moves} or None)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self.host.settings["invitation"]:
            self.host.change_setting("invitation", False)

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "guide"):
            self.progress = self.storage.load(GUIDE) or self.progress
            for name, live in self.lessons.items():
                live.done = max(live.done, self.progress.get(name, 0))

    def on_focus(self, lesson: str) -> None:
        """The messages that follow are for this lesson's board."""
        self.live = self.lessons[lesson]
        self.board = self.live.attempt.board

    def on_click(self, square: int | None, dropped: bool = False, lesson: str = "") -> None:
        self.on_focus(lesson or self.live.lesson.name)
        # A tap on the board does what the button would, but a stray one must not wipe out a fresh explanation.
        state, seen = self.live.state, self.host.seconds() >= self.live.attempt.seen_by
        if state == "waiting" or (state == "wrong" and seen):
            self.live.act()
        else:
            self.board.click(square, dropped)

    def on_act(self, lesson: str) -> None:
        self.lessons[lesson].act()

    def on_restart(self, lesson: str) -> None:
        self.lessons[lesson].begin(0)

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
