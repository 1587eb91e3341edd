"""The guide's lessons, listed for tests."""

from crownhead.coach.lessons import chapters

LESSONS = {lesson.name: lesson for chapter in chapters() for lesson in chapter.lessons}
TO_DO = [lesson for lesson in LESSONS.values() if lesson.tasks]


def readers_moves(line):
    """The moves of a line that the reader makes, if it is a right one."""
    return line.moves[: line.own_plies : 2]
