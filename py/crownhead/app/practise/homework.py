"""What a teacher sets from Crownhead's own material: some puzzles of a theme, or a lesson."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple, TypedDict

from crownhead.app.protocol import Option
from crownhead.app.scheduler import Steps
from crownhead.app.screen import Screen
from crownhead.app.share import ShareLink
from crownhead.app.wording import option
from crownhead.coach.course import syllabus
from crownhead.coach.course.lessons import chapters
from crownhead.coach.exercises.puzzles import (
    ANY,
    DIFFICULTIES,
    Puzzle,
    spread,
    theme_label,
    themed_puzzles,
    themes_of,
)
from crownhead.links.homework import PuzzleHomework, guide_link, lesson_sheet_link, sheet_link, write_puzzles_link
from crownhead.links.lessons import lesson_link
from crownhead.text import say

COUNTS = 6, 12, 18, 24  # whole pages of a worksheet
Field = Literal["kind", "theme", "difficulty", "count", "lesson"]


class Handout(NamedTuple):
    link: str  # for the pupil
    sheet: str


class HomeworkView(TypedDict):
    values: dict[Field, str]
    options: dict[Field, list[Option]]  # a field with none is left out
    about: str  # what is set, or why nothing can be yet
    can_change: bool  # whether there are other puzzles to pick
    link: ShareLink | None


class Homework:
    """It is always of the player's own game. A choice that is not on offer there gives way to the first that is."""

    def __init__(self, screen: Screen) -> None:
        self.host, self._fetching = screen.host, screen.job()
        self._wanted: dict[Field, str] = {}
        self.change()
        self.fetch()

    def fetch(self) -> None:
        self._fetching.start(self._fetch())

    def _fetch(self) -> Steps[None]:
        self.host.assets.is_coming("course")  # so that they come side by side
        yield from self.host.assets.arrived("puzzles", self.host.my_game)
        yield from self.host.assets.arrived("course")

    def close(self) -> None:
        self._fetching.stop()

    def choose(self, name: Field, value: str) -> None:
        self._wanted[name] = value

    def change(self) -> None:
        self._seed = self.host.new_key()

    def _form(self) -> tuple[dict[Field, str], dict[Field, list[Option]]]:
        rules = self.host.my_game
        values: dict[Field, str] = {}
        options: dict[Field, list[Option]] = {"theme": [], "difficulty": [], "count": [], "lesson": []}

        def offer(name: Field, labels: dict[str, str]) -> str:
            options[name] = [option(*each) for each in labels.items()]
            values[name] = self._wanted[name] if self._wanted.get(name) in labels else next(iter(labels), "")
            return values[name]

        kind = offer("kind", {each: say(f"practise.homework.{each}") for each in ("puzzles", "guide", "lesson")})
        if kind == "guide":
            offer("lesson", {each.name: each.title for chapter in chapters(rules) for each in chapter.lessons})
        elif kind == "lesson":
            offer("lesson", {each.name: each.title for each in syllabus.lessons(rules)})
        elif theme := offer("theme", {each: theme_label(each) for each in themes_of(rules.variant)}):
            pools = {each: themed_puzzles(rules.variant, theme, each) for each in DIFFICULTIES}
            labels = {each: say(f"puzzles.level.{each}") for each in pools if pools[each]}
            most = len(pools[offer("difficulty", labels)])
            offer("count", {str(min(count, most)): str(min(count, most)) for count in COUNTS})
        return values, options

    def _pool(self, values: dict[Field, str]) -> Sequence[Puzzle]:
        return themed_puzzles(self.host.my_game.variant, values["theme"], values["difficulty"])

    def sheet(self) -> str:
        """The address of its worksheet, once its puzzles or lessons have come."""
        return handout.sheet if (handout := self._handout(self._form()[0])) else ""

    def _handout(self, values: dict[Field, str]) -> Handout | None:
        rules, kind = self.host.my_game, values["kind"]
        if lesson := values.get("lesson"):
            link = guide_link(lesson, rules) if kind == "guide" else lesson_link(lesson, rules, homework=True)
            return Handout(link, lesson_sheet_link(kind, lesson, rules))
        if not values.get("theme"):
            return None
        keys = tuple(each.key for each in spread(self._pool(values), int(values["count"]), Random(self._seed)))
        theme, difficulty = (values[name] * (values[name] != ANY) for name in ("theme", "difficulty"))
        link = write_puzzles_link(PuzzleHomework(rules.variant, theme, difficulty, keys))
        return Handout(link, sheet_link(link))

    def view(self) -> HomeworkView:
        (values, options), rules = self._form(), self.host.my_game
        handout, kind = self._handout(values), "set" if values["kind"] == "puzzles" else "lesson"
        about = say("share.about.set") if kind == "set" else say("practise.homework.lesson_about")
        excuse = self.host.assets.excuse("puzzles" if kind == "set" else "course", rules)
        label = say("practise.homework.link")
        return {
            "values": values,
            "options": options,
            "about": "" if handout else excuse,
            "can_change": "count" in values and int(values["count"]) < len(self._pool(values)),
            "link": ShareLink(name="homework", label=label, about=about, address=handout.link) if handout else None,
        }
