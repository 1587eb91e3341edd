"""The lesson and the puzzles that treat each weakness."""

from typing import NamedTuple

from crownhead.app.protocol import Option
from crownhead.coach.diagnosis.weaknesses import Theme
from crownhead.links.lessons import lesson_link
from crownhead.rules.variants import Rules
from crownhead.text import say


class Treatment(NamedTuple):
    puzzles: str  # their theme
    guide: str  # a lesson that every game has
    course: str = ""  # one that goes further, where the game has it


TREATMENTS = {
    Theme.HANGING: Treatment("two_for_one", "support"),
    Theme.ALLOWED_SHOT: Treatment("combination", "overlooking-a-jump", "safe_move"),
    Theme.TRAPPED: Treatment("trapped", "crowding-the-edges"),
    Theme.MISSED_SHOT: Treatment("two_for_one", "two-for-one", "two_for_one"),
    Theme.MISSED_PIECE: Treatment("trapped", "choosing-a-jump"),
    Theme.MISSED_KING: Treatment("breakthrough", "crown-first", "breakthrough"),
    Theme.BACK_ROW: Treatment("breakthrough", "opening-the-back-row", "back_row"),
    Theme.EXCHANGE_BEHIND: Treatment("ending", "exchange"),
    Theme.SPOILED_ENDING: Treatment("ending", "exchange", "opposition"),
}


def treatment_links(theme: Theme, rules: Rules) -> list[Option]:
    from crownhead.coach.course.syllabus import lessons  # it is slow to import, and a newcomer has no weakness

    puzzles, guide, course = TREATMENTS[theme]
    has_course = course and any(lesson.name == course for lesson in lessons(rules))
    return [
        Option(value=lesson_link(course, rules) if has_course else f"#learn/{guide}", label=say("review.lesson")),
        Option(value=f"#puzzles?variant={rules.variant}&theme={puzzles}", label=say("diagnosis.puzzles")),
    ]
