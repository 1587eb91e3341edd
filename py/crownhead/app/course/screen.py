"""The controller of a lesson of the course."""

from collections.abc import Callable
from typing import Any

from crownhead.app.board.session import BoardSession
from crownhead.app.course.sitting import EXAMPLE, TEST, LessonSitting
from crownhead.app.course.view import CourseView, lesson_view, waiting_view
from crownhead.app.host import Host
from crownhead.app.routes import Route, ToLesson
from crownhead.app.scheduler import Steps
from crownhead.app.screen import BoardScreen
from crownhead.coach.course.syllabus import lesson_after, lesson_named, lessons, next_lesson
from crownhead.links.games import read_query
from crownhead.notation.squares import excerpt
from crownhead.rules.variants import VARIANTS
from crownhead.store.practice import Help
from crownhead.text import say


class CourseScreen(BoardScreen):
    sitting: LessonSitting  # once the course has come

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardSession(self, lambda _: None, lambda: False)
        self._waiting, self._is_here, self._unknown = self.job(), False, ""
        self._once_here(None)

    def _once_here(self, route: ToLesson | None) -> None:
        def wait() -> Steps[None]:
            yield from self.host.assets.arrived("course")
            self._open(route)

        if self.host.assets.is_missing("course"):
            self._waiting.start(wait())
        else:
            self._waiting.stop()
            if route or not self._is_here:
                self._open(route)

    def _open(self, route: ToLesson | None) -> None:
        """With no route: the lesson that was on the board, or else the player's next."""
        if not self._is_here:
            self.sitting, self._is_here = LessonSitting(self), True
            self.attempt, self.board = self.sitting.attempt, self.sitting.attempt.board
        sitting, own = self.sitting, self.host.my_game
        if route:
            lesson = lesson_named(route.name, VARIANTS.get(route.variant, own))
        elif sitting.shown:
            return
        else:
            lesson = sitting.left_in or next_lesson(sitting.study.done, own) or lessons(own)[0]
        self._unknown = "" if lesson or not route else excerpt(route.name) or "?"
        if lesson:
            sitting.open(lesson, homework=bool(route and route.homework))

    def enter(self, route: Route) -> None:
        self._once_here(route if isinstance(route, ToLesson) else None)

    def follow_link(self, query: str) -> bool:
        """An address stays until its lesson is open, so that a reload in the wait does not lose it."""
        values = read_query(query)
        self._once_here(ToLesson(values.get("lesson", ""), values.get("game", ""), "homework" in values))
        return self._is_here and not self._unknown

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        if self._is_here and not self._unknown:
            super().hear(kind, fields)

    def touch_board(self) -> None:
        self.attempt.try_again()

    def _in_task(self, act: Callable[[], None]) -> None:
        if self.sitting.index != EXAMPLE and not self.sitting.draft.finished:
            act()

    def on_hint(self) -> None:
        if self.sitting.index < TEST or self.attempt.help:
            self._in_task(self.attempt.hint)

    def on_solution(self) -> None:
        self._in_task(self.attempt.reveal)

    def on_step(self) -> None:
        """The example's next move. A quick second tap hurries the reply."""
        if self.sitting.index == EXAMPLE and not self.attempt.ended:
            self.attempt.take_back()
            self.board.play(self.attempt.challenge.meant(self.attempt.moves))

    def on_again(self) -> None:
        self.sitting.again()

    def on_next(self) -> None:
        attempt = self.attempt
        if not self.sitting.draft.finished and (attempt.ended or attempt.help == Help.SHOWN or not attempt.has_tables):
            self.sitting.move_on()

    def on_restart(self, first: int) -> None:
        """From the example or the test."""
        if first == EXAMPLE or self.sitting.draft.finished:
            self.sitting.open(self.sitting.lesson, TEST if first else EXAMPLE)

    def on_onward(self) -> None:
        if self.sitting.draft.finished:
            if following := lesson_after(self.sitting.lesson):
                self.sitting.open(following)
            else:
                self.host.reply["go"] = "#learn/course"

    def view(self) -> CourseView:
        if not self._is_here:
            return waiting_view(self.host.assets.excuse("course"))
        return waiting_view(say("course.unknown", name=self._unknown)) if self._unknown else lesson_view(self.sitting)
