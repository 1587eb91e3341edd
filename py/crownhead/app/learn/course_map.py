"""The course as the map of lessons shows it, after the guide."""

from collections.abc import Mapping
from itertools import groupby
from typing import TypedDict

from crownhead.coach.course.progress import has_passed
from crownhead.coach.course.syllabus import CourseLesson, lessons, next_lesson
from crownhead.links.lessons import lesson_link
from crownhead.rules.variants import Rules
from crownhead.text import say


class CourseTile(TypedDict):
    title: str
    address: str
    finished: bool


class CourseMap(TypedDict):
    lead: str
    chapters: list[tuple[str, list[CourseTile]]]
    next: CourseTile | None
    done: int
    total: int
    progress: str


def course_map(done: Mapping[str, int], rules: Rules) -> CourseMap:
    """The course must have come."""

    def tile(lesson: CourseLesson) -> CourseTile:
        finished = has_passed(done, lesson.name, rules)
        return CourseTile(title=lesson.title, address=lesson_link(lesson.name, rules), finished=finished)

    every, following = lessons(rules), next_lesson(done, rules)
    passed = sum(has_passed(done, lesson.name, rules) for lesson in every)
    chapters = groupby(every, lambda lesson: lesson.chapter)
    return {
        "lead": say("course.lead"),
        "chapters": [(say(f"course.chapter.{name}"), list(map(tile, chapter))) for name, chapter in chapters],
        "next": following and tile(following),
        "done": passed,
        "total": len(every),
        "progress": say("learn.progress", done=passed, total=len(every)),
    }
