"""The guide's controller, for the player's own game."""

from functools import lru_cache
from typing import Any, TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.learn.course_map import CourseMap, course_map
from crownhead.app.learn.live_board import LessonView, LiveBoard
from crownhead.app.learn.page import edition_of, page_html
from crownhead.app.screen import BoardScreen
from crownhead.app.wording import GameSwitch, game_switch
from crownhead.coach.course.lessons import chapters
from crownhead.coach.course.progress import left, lessons_done, stored_name
from crownhead.rules.variants import Rules
from crownhead.store.attempts import DRILLS
from crownhead.store.progress import GUIDE
from crownhead.store.stored import STATE
from crownhead.text import ENGLISH, say, speaking


class LearnView(TypedDict):
    game: GameSwitch
    edition: str
    html: str | None  # the edition's words and diagrams, until the page has them
    lessons: dict[str, LessonView]
    done: int
    total: int
    progress: str
    resume: str | None  # the first lesson that is left, unless the player has gone on to the course
    course: CourseMap | str  # or why it is not here


@lru_cache(maxsize=1)
def _html(_edition: str, rules: Rules) -> str:
    return page_html(chapters(rules), rules)


class LearnScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = self.storage.load(GUIDE) or {}
        with speaking(ENGLISH):
            self._on_page = edition_of(Rules())  # index.html has it
        self._set_out()
        self._fetching = self.job()
        if host.assets.is_missing("course"):
            self._fetching.start(host.assets.arrived("course"))

    def language_changed(self) -> None:
        self.game_changed()

    def game_changed(self) -> None:
        for live in self.lessons.values():
            live.attempt.stop()
        self._set_out()

    def _set_out(self) -> None:
        self.rules, self._drills = self.host.my_game, self.storage.load(DRILLS) or {}
        self.by_stored_name = {
            name: LiveBoard(self, lesson, self.progress.get(name, 0), self._drills.get(name, ""))
            for chapter in chapters(self.rules)
            for lesson in chapter.lessons
            if (lesson.tasks or lesson.drill) and (name := stored_name(lesson.name, self.rules))
        }
        self.lessons = {live.lesson.name: live for live in self.by_stored_name.values()}
        for live in self.lessons.values():
            live.changed = self._keep
        self.on_focus(next(iter(self.lessons)))

    def _keep(self) -> None:
        if gained := {
            name: live.done for name, live in self.by_stored_name.items() if live.done > self.progress.get(name, 0)
        }:
            self.progress |= gained
            self.host.service(Achievements).attend()
            self.storage.keep(GUIDE, self.progress)
        self._drills |= {
            name: live.attempt.draft.moves for name, live in self.by_stored_name.items() if live.lesson.drill
        }
        self.storage.keep(DRILLS, {name: moves for name, moves in self._drills.items() if moves} or None)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self.host.settings["invitation"]:
            self.host.change_setting("invitation", False)

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "guide"):
            self.progress = self.storage.load(GUIDE) or self.progress
            for name, live in self.by_stored_name.items():
                live.done = max(live.done, self.progress.get(name, 0))

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        """A tap may be on its way when another tab changes the game, and with it the lessons."""
        if not (lesson := fields.get("lesson")) or lesson in self.lessons:
            super().hear(kind, fields)

    def on_showing(self, edition: str) -> None:
        self._on_page = edition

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
        edition, to_do = edition_of(self.rules), left(self.progress, self.rules)
        (done, total), assets = lessons_done(self.progress, self.rules), self.host.assets
        course = None if assets.is_missing("course") else course_map(self.progress, self.rules)
        return {
            "game": game_switch(self.rules),
            "edition": edition,
            "html": None if edition == self._on_page else _html(edition, self.rules),
            "lessons": {name: live.view() for name, live in self.lessons.items()},
            "done": done,
            "total": total,
            "progress": say("learn.progress", done=done, total=total) if to_do else say("learn.finished"),
            "resume": to_do[0] if to_do and not (course and course["done"] and course["next"]) else None,
            "course": course or assets.excuse("course"),
        }
