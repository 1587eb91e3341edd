"""How far the player has got in the course, for every screen that adds to that or shows it."""

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.coach.course.progress import course_name
from crownhead.rules.variants import Rules
from crownhead.store.progress import GUIDE


class Study:
    def __init__(self, host: Host) -> None:
        self._host = host

    @property
    def done(self) -> dict[str, int]:
        return self._host.storage.load(GUIDE) or {}

    def steps(self, lesson: str, rules: Rules) -> int:
        return self.done.get(course_name(lesson, rules), 0)

    def reach(self, lesson: str, rules: Rules, steps: int) -> None:
        if steps > self.steps(lesson, rules):
            self._host.storage.keep(GUIDE, self.done | {course_name(lesson, rules): steps})
            self._host.service(Achievements).attend()
