"""How far a player has got in each game's guide and course, from the stored count of the steps done in each lesson."""

from collections.abc import Mapping

from crownhead.coach.course.lessons import needed
from crownhead.rules.variants import VARIANTS, Rules

PASSED = 100  # in place of the count, for a lesson of the course


def stored_name(lesson: str, rules: Rules) -> str:
    return lesson if rules.variant == "english" else f"{rules.variant}/{lesson}"


def left(done: Mapping[str, int], rules: Rules) -> list[str]:
    return [name for name, tasks in needed(rules).items() if done.get(stored_name(name, rules), 0) < tasks]


def lessons_done(done: Mapping[str, int], rules: Rules) -> tuple[int, int]:
    """How many lessons are done, and of how many."""
    total = len(needed(rules))
    return total - len(left(done, rules)), total


def finished_any(done: Mapping[str, int]) -> bool:
    return any(not left(done, rules) for rules in VARIANTS.values())


def course_name(lesson: str, rules: Rules) -> str:
    return f"course/{rules.variant}/{lesson}"


def has_passed(done: Mapping[str, int], lesson: str, rules: Rules) -> bool:
    """Whether the test of a lesson of the course has been passed."""
    return done.get(course_name(lesson, rules), 0) >= PASSED


def lessons_passed(done: Mapping[str, int], rules: Rules) -> int:
    """Of the course, which need not have been downloaded."""
    return sum(steps >= PASSED for name, steps in done.items() if name.startswith(course_name("", rules)))
