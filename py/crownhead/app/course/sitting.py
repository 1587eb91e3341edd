"""Going through a lesson: its example, its tasks and its test, as one set of exercises."""

from crownhead.app.board.session import Owner
from crownhead.app.course.study import Study
from crownhead.app.exercise.sitting import Sitting
from crownhead.app.practise.history import LESSON
from crownhead.app.practise.sets import game_of
from crownhead.app.routes import ToExercise
from crownhead.coach.course.exercises import challenge_of, example_of, exercise_for
from crownhead.coach.course.progress import PASSED
from crownhead.coach.course.syllabus import PRACTICE, CourseLesson, lesson_named
from crownhead.coach.course.tasks import CourseTask
from crownhead.coach.exercises.challenge import Challenge
from crownhead.links.sets import ExerciseSet
from crownhead.store.attempts import COURSE
from crownhead.store.practice import Exercise, Help

EXAMPLE, TEST = 0, 1 + PRACTICE  # their places in the set
MISSES_ALLOWED = 1  # in a test that is passed


def _steps(lesson: CourseLesson) -> list[CourseTask]:
    return [lesson.example, *lesson.tasks, *(task for _, task in lesson.test)]


class LessonSitting(Sitting):
    """The draft's results are those of this time through. The player's practice hears of them too."""

    slot = COURSE
    lesson: CourseLesson

    def __init__(self, screen: Owner) -> None:
        self.study = screen.host.service(Study)
        draft = screen.host.storage.load(COURSE)
        self.left_in = draft and lesson_named(draft.source.rpartition(":")[2], game_of(draft.source))
        if self.left_in:
            self.lesson = self.left_in
        super().__init__(screen)

    def open(self, lesson: CourseLesson, first: int | None = None, *, homework: bool = False) -> None:
        """With no `first`, where the player left it. It stays `homework` until another lesson is opened."""
        is_on_board = bool(self.shown) and lesson == self.lesson
        homework = homework or (is_on_board and self.draft.homework)
        is_between = is_on_board and self.index == TEST - 1 and self.attempt.ended  # as Today leaves it
        if first is not None or not is_on_board or self.draft.finished or is_between:
            self._start(lesson, first)
        self._keep(self.draft._replace(homework=homework))

    def _start(self, lesson: CourseLesson, first: int | None) -> None:
        """A lesson that has been passed is taken from its example."""
        steps = self.study.steps(lesson.name, lesson.rules)
        self.lesson, first = lesson, (EXAMPLE if steps >= PASSED else min(steps, TEST)) if first is None else first
        self.begin(ToExercise(f"lesson:{lesson.rules.variant}:{lesson.name}", first=first, afresh=True), self._set())

    def _set(self) -> ExerciseSet:
        exercises = map(exercise_for, _steps(self.lesson))
        return ExerciseSet("", [each._replace(key=LESSON + each.key) for each in exercises])

    def find_set(self) -> None:
        self.chosen = self._set()

    @property
    def task(self) -> CourseTask:
        return _steps(self.lesson)[self.index]

    @property
    def marks(self) -> list[bool | None]:
        """Whether each task of the test was right at the first try."""
        return [self.first_try(each.key) for each in self.chosen.exercises[TEST:]]

    @property
    def has_passed(self) -> bool:
        return len(self.marks) - self.marks.count(True) <= MISSES_ALLOWED

    def _challenge(self) -> Challenge:
        if self.left_in and not self.chosen.exercises:  # after a reload
            self.find_set()
        if self.index < 0:
            raise ValueError("another release has changed the lesson")
        if self.index == EXAMPLE:
            return example_of(self.task)
        return challenge_of(self.task, self.lesson.look if self.index < TEST else "")

    def _count(self, exercise: Exercise, help_given: Help, *, comes_back: bool) -> None:
        if self.index != EXAMPLE:
            super()._count(exercise, help_given, comes_back=comes_back)
            self.history.note(exercise, help_given)
        if self.attempt.ended:
            self.study.reach(self.lesson.name, self.lesson.rules, min(self.index + 1, TEST))

    def move_on(self) -> None:
        self.study.reach(self.lesson.name, self.lesson.rules, min(self.index + 1, TEST))
        super().move_on()
        if self.draft.finished and self.has_passed:
            self.study.reach(self.lesson.name, self.lesson.rules, PASSED)
