"""The guide as values, with its positions from its pack and its words from the catalogue. See docs/lessons.md."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from crownhead.game import Game
from crownhead.rules.variants import Rules
from crownhead.text import ENGLISH, area_of, language

T = TypeVar("T")
Table = dict[str, Any]
Words = Mapping[str, str]  # the catalogue's "guide"

FOLDER = Path(__file__).parents[2] / "data" / "english" / "guide"
HANDOVER = "|"  # in a right line, the guide plays both sides from here on


class LessonError(ValueError):
    """A lesson's data is wrong. The message is for its author."""


class Answer(NamedTuple):
    """Moves that share a verdict and an explanation: some `lines`, or each first move that meets a `goal`."""

    say: str
    lines: tuple[str, ...] = ()
    goal: str | None = None
    # What `say` claims, for the checks to confirm.
    pieces: int | None = None  # won by the reader by the end of each line, less those lost
    result: str | None = None  # "win", "draw" or "loss" for the reader, with best play


class Task(NamedTuple):
    """One thing to do on the board."""

    rules: Rules
    ask: str
    right: tuple[Answer, ...]
    wrong: tuple[Answer, ...] = ()
    fen: str | None = None
    before: str = ""  # moves already played
    before_plies: int | None = None  # `before` is repeated for this long

    @property
    def only_watched(self) -> bool:
        return any(line.startswith(HANDOVER) for answer in self.right for line in answer.lines)

    def start(self) -> Game:
        """The game as the reader finds it. The reader has the side to move."""
        game = Game(self.rules, self.fen)
        moves = self.before.split()
        for move in islice(cycle(moves), self.before_plies or len(moves)):
            game.play(move)
        return game


class Drill(NamedTuple):
    """An ending to play out against the tables."""

    rules: Rules
    fen: str
    ask: str
    say: str  # once it is done
    hold: int | None = None  # keep a draw for this many moves, instead of winning

    def start(self) -> Game:
        return Game(self.rules, self.fen)


class Diagram(NamedTuple):
    """A picture, for a lesson with nothing to do."""

    fen: str | None = None
    arrows: tuple[str, ...] = ()  # legal moves
    barred: tuple[str, ...] = ()  # illegal ones, whose last hop is crossed out


class PlayButton(NamedTuple):
    """It starts a game under the lesson's rules."""

    label: str
    level: int | None = None


class Lesson(NamedTuple):
    name: str
    title: str
    text: str
    rules: Rules
    tasks: tuple[Task, ...] = ()
    explains: tuple[str, ...] = ()  # the refusals that link here
    drill: Drill | None = None
    diagram: Diagram | None = None
    play: PlayButton | None = None
    numbers: bool = False  # its board shows the squares' numbers


class Chapter(NamedTuple):
    name: str
    title: str
    lessons: tuple[Lesson, ...]
    text: str = ""
    strategy: bool = False  # its right answers are the best moves, and not merely the ones asked for
    extra: bool = False  # it is not needed for a first game, so it does not count towards finishing


def chapters() -> tuple[Chapter, ...]:
    return _chapters_in(language())


@cache
def _chapters_in(tag: str) -> tuple[Chapter, ...]:
    words = area_of(ENGLISH, "guide") | area_of(tag, "guide")
    return tuple(read_chapter(path.read_text("utf-8"), path.name, words) for path in sorted(FOLDER.glob("*.toml")))


def read_chapter(text: str, source: str, words: Words) -> Chapter:
    try:
        table = tomllib.loads(text)
        name, lessons = table.get("name"), tuple(_lesson(lesson, words) for lesson in table.pop("lesson", []))
        title, about = _entry(words, f"{name}.title"), words.get(f"{name}.text", "")
        return _made(Chapter, table, title=title, text=about, lessons=lessons)
    except ValueError as error:
        raise LessonError(f"{source}: {error}") from error


def _lesson(table: Table, words: Words) -> Lesson:
    name = table.get("name", "a lesson")
    try:
        house_rules = dict.fromkeys(table.pop("house_rules", []), True)
        rules = Rules.with_house_rules(table.pop("variant", "english"), house_rules)
        parts: dict[str, object] = {part: _entry(words, f"{name}.{part}") for part in ("title", "text")}
        tasks = enumerate(table.pop("task", []), 1)
        parts["tasks"] = tuple(_task(task, rules, words, f"{name}.task_{number}") for number, task in tasks)
        if "drill" in table:
            ask, say = (_entry(words, f"{name}.drill.{part}") for part in ("ask", "say"))
            parts["drill"] = _made(Drill, table["drill"], rules=rules, ask=ask, say=say)
        if "diagram" in table:
            parts["diagram"] = _made(Diagram, table["diagram"])
        if "play" in table:
            parts["play"] = _made(PlayButton, table["play"], label=_entry(words, f"{name}.play"))
        return _made(Lesson, table, rules=rules, **parts)
    except ValueError as error:
        raise LessonError(f"{name}: {error}") from error


def _task(table: Table, rules: Rules, words: Words, key: str) -> Task:
    right, wrong = (
        tuple(
            _made(Answer, answer, say=_entry(words, f"{key}.{verdict}_{number}"))
            for number, answer in enumerate(table.get(verdict, []), 1)
        )
        for verdict in ("right", "wrong")
    )
    return _made(Task, table, rules=rules, ask=_entry(words, f"{key}.ask"), right=right, wrong=wrong)


def _entry(words: Words, key: str) -> str:
    if key not in words:
        raise LessonError(f"The catalogue has no “guide.{key}”.")
    return words[key]


def _made(kind: Callable[..., T], table: Table, **parts: object) -> T:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    try:
        return kind(**fields | parts)
    except TypeError as error:  # it names the key that is missing or unknown
        raise LessonError(str(error).replace(".__new__()", "")) from error
