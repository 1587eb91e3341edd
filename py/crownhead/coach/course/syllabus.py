"""The course that follows the guide: a game's lessons in order, with their words and their tasks.

A page has none of it until the asset "course" has come.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crownhead.coach.course.progress import has_passed
from crownhead.coach.course.tasks import CourseTask, read_task
from crownhead.packs import find
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import ENGLISH, area_of, say

PRACTICE, OWN_TESTS = 5, 2  # a lesson's tasks after its example, and then those for its own test
SHORTEST = 1 + PRACTICE + OWN_TESTS
LOOKS_BACK = 1, 4  # a test also has a task from each of the lessons this far before


class CourseLesson(NamedTuple):
    name: str
    chapter: str
    rules: Rules
    example: CourseTask
    tasks: tuple[CourseTask, ...]  # from easy to hard
    test: tuple[tuple[str, CourseTask], ...]  # each with the name of the lesson whose idea it is

    @property
    def title(self) -> str:
        return title_of(self.name)

    @property
    def text(self) -> str:
        return say(f"course.lesson.{self.name}.text")

    @property
    def look(self) -> str:
        """What to look for, in a sentence."""
        return say(f"course.lesson.{self.name}.look")


def title_of(name: str) -> str:
    """A named shot's is the one that the coach uses."""
    is_own = f"lesson.{name}.title" in area_of(ENGLISH, "course")
    return say(f"course.lesson.{name}.title" if is_own else f"shots.name.{name}")


Rows = dict[tuple[str, str], list[CourseTask]]  # by chapter and lesson


def rows_of(rules: Rules) -> Rows:
    file = find(rules, "course.tsv")
    return _rows_in(rules, file) if file else {}


def _rows_in(rules: Rules, file: Path) -> Rows:
    rows: Rows = {}
    for row in file.read_text(encoding="utf-8").splitlines():
        chapter, name, task = row.split("\t", 2)
        rows.setdefault((chapter, name), []).append(read_task(rules, task))
    return rows


def lessons(rules: Rules) -> tuple[CourseLesson, ...]:
    """Those of a variant, whatever its house rules."""
    rules = VARIANTS[rules.variant]
    file = find(rules, "course.tsv")
    return _lessons_in(rules, file) if file else ()


@cache
def _lessons_in(rules: Rules, file: Path) -> tuple[CourseLesson, ...]:
    rows, made = list(_rows_in(rules, file).items()), []
    for index, ((chapter, name), (example, *tasks)) in enumerate(rows):
        test = [(name, task) for task in tasks[PRACTICE:][:OWN_TESTS]]
        for turn, back in enumerate(LOOKS_BACK):
            # The first lessons have little to look back on.
            if (earlier := index - back if index >= back else 0 if index > 1 else -1) >= 0:
                (_, other), theirs = rows[earlier]
                unseen = theirs[SHORTEST:][turn:] if index >= back else []
                test.insert(2 * turn, (other, (unseen or theirs[2 + (index + turn) % 3 :])[0]))
        made.append(CourseLesson(name, chapter, rules, example, tuple(tasks[:PRACTICE]), tuple(test)))
    return tuple(made)


def lesson_named(name: str, rules: Rules) -> CourseLesson | None:
    """The game's own, or else that of the first game to have it."""
    games = rules, *VARIANTS.values()
    return next((lesson for game in games for lesson in lessons(game) if lesson.name == name), None)


def lesson_after(lesson: CourseLesson) -> CourseLesson | None:
    every = lessons(lesson.rules)
    return next(iter(every[every.index(lesson) + 1 :]), None)


def next_lesson(done: Mapping[str, int], rules: Rules) -> CourseLesson | None:
    """The first that has not been passed. `done` is what the guide's slot holds."""
    return next((lesson for lesson in lessons(rules) if not has_passed(done, lesson.name, rules)), None)
