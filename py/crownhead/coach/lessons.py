"""The guide as values, read from text/en/guide: one TOML file a chapter. docs/lessons.md describes the files."""

import tomllib
from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from crownhead.game import Game
from crownhead.rules.variants import Rules

T = TypeVar("T")
Table = dict[str, Any]

FOLDER = Path(__file__).parents[1] / "text" / "en" / "guide"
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
    """An English ending to play out against the tables."""

    fen: str
    ask: str
    say: str  # once it is done
    hold: int | None = None  # keep a draw for this many moves, instead of winning

    def start(self) -> Game:
        return Game(fen=self.fen)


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


class Chapter(NamedTuple):
    name: str
    title: str
    lessons: tuple[Lesson, ...]
    text: str = ""
    strategy: bool = False  # its right answers are the best moves, and not merely the ones asked for
    extra: bool = False  # it is not needed for a first game, so it does not count towards finishing


@cache
def chapters() -> tuple[Chapter, ...]:
    return tuple(read_chapter(path.read_text(encoding="utf-8"), path.name) for path in sorted(FOLDER.glob("*.toml")))


def read_chapter(text: str, source: str) -> Chapter:
    try:
        table = tomllib.loads(text)
        return _made(Chapter, table, lessons=tuple(map(_lesson, table.pop("lesson", []))))
    except ValueError as error:
        raise LessonError(f"{source}: {error}") from error


def _lesson(table: Table) -> Lesson:
    try:
        house_rules = dict.fromkeys(table.pop("house_rules", []), True)
        rules = Rules.with_house_rules(table.pop("variant", "english"), house_rules)
        tasks = tuple(_task(task, rules) for task in table.pop("task", []))
        drill = _made(Drill, table["drill"]) if "drill" in table else None
        diagram = _made(Diagram, table["diagram"]) if "diagram" in table else None
        play = _made(PlayButton, table["play"]) if "play" in table else None
        return _made(Lesson, table, rules=rules, tasks=tasks, drill=drill, diagram=diagram, play=play)
    except ValueError as error:
        raise LessonError(f"{table.get('name', 'a lesson')}: {error}") from error


def _task(table: Table, rules: Rules) -> Task:
    right, wrong = (tuple(_made(Answer, answer) for answer in table.get(key, [])) for key in ("right", "wrong"))
    return _made(Task, table, rules=rules, right=right, wrong=wrong)


def _made(kind: Callable[..., T], table: Table, **parts: object) -> T:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    try:
        return kind(**fields | parts)
    except TypeError as error:  # it names the key that is missing or unknown
        raise LessonError(str(error).replace(".__new__()", "")) from error
