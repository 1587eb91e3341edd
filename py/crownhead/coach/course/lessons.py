"""One game's guide as values, from data/guide and the catalogue. See docs/lessons.md."""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from crownhead.coach.course.placing import Placing
from crownhead.coach.course.traits import holds
from crownhead.coach.course.wording import Words
from crownhead.game import Game
from crownhead.rules.variants import Rules
from crownhead.text import ENGLISH, area_of, language

T = TypeVar("T")
Table = dict[str, Any]

FOLDER = Path(__file__).parents[2] / "data" / "guide"
HANDOVER = "|"  # in a right line, the guide plays both sides from here on


class LessonError(ValueError):
    """A lesson's data is wrong. The message is for its author."""


class Answer(NamedTuple):
    """Moves that share a verdict and an explanation: some `lines`, or each first move that meets a `goal`."""

    say: str
    lines: tuple[str, ...] = ()
    goal: str | None = None  # a second word is the goal of the reply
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
    plies_to_draw: int | None = None  # `before` is repeated until a count of moves has only this many left

    @property
    def only_watched(self) -> bool:
        return any(line.startswith(HANDOVER) for answer in self.right for line in answer.lines)

    def start(self) -> Game:
        """The game as the reader finds it. The reader has the side to move."""
        game = Game(self.rules, self.fen)
        moves: Iterable[str] = self.before.split()
        if self.plies_to_draw:
            moves = islice(cycle(moves), game.countdowns[0].plies_left - self.plies_to_draw)
        for move in moves:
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


def chapters(rules: Rules | None = None, *, on_paper: bool = False) -> tuple[Chapter, ...]:
    """The guide to a variant, whatever its house rules, in the language in use."""
    return _chapters_in(language(), (rules or Rules()).variant, on_paper)


def words_of(rules: Rules, on_paper: bool = False) -> Words:
    return Words(area_of(ENGLISH, "guide") | area_of(language(), "guide"), rules, on_paper)


@cache
def _chapters_in(_tag: str, variant: str, on_paper: bool) -> tuple[Chapter, ...]:
    words = words_of(Rules(variant), on_paper)
    return tuple(read_chapter(text, source, words) for source, text in _files().items())


@cache
def needed(rules: Rules) -> dict[str, int]:
    """The lessons that count towards finishing, with the number of their tasks. It is quick, since it builds none."""
    tables = (dict(_parsed(text)) for text in _files().values())
    lessons = (lesson for table in tables if not table.get("extra") for lesson in _held(table, "lesson", rules))
    return {lesson["name"]: count for lesson in lessons if (count := len(list(_held(lesson, "task", rules))))}


@cache
def _files() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.toml"))}


_parsed = cache(tomllib.loads)  # every game and language reads the same tables, so none may be changed


def read_chapter(text: str, source: str, words: Words) -> Chapter:
    try:
        table = dict(_parsed(text))
        name, lessons = table.get("name"), tuple(_lesson(each, words) for each in _held(table, "lesson", words.rules))
        about = words.say(f"{name}.text") if f"{name}.text" in words else ""
        return _made(Chapter, table, title=words.say(f"{name}.title"), text=about, lessons=lessons)
    except ValueError as error:
        raise LessonError(f"{source}: {error}") from error


def _held(table: Table, key: str, rules: Rules) -> Iterator[Table]:
    """Take out a list of tables, and give those that hold for the guide's game."""
    for each in map(dict, table.pop(key, [])):
        if holds(each.pop("when", ""), rules):
            yield each


def _lesson(table: Table, words: Words) -> Lesson:
    name = table.get("name", "a lesson")
    try:
        own, house_rules = table.pop("variant", None), dict.fromkeys(table.pop("house_rules", []), True)
        rules = Rules.with_house_rules(own or words.rules.variant, house_rules)
        parts: dict[str, object] = {part: words.say(f"{name}.{part}", _placed({}, rules)) for part in ("title", "text")}
        tasks = enumerate(_held(table, "task", words.rules), 1)
        parts["tasks"] = tuple(_task(task, rules, words, f"{name}.task_{number}") for number, task in tasks)
        if "drill" in table:
            placing = _placed(drill := dict(table["drill"]), rules)
            ask, say = (words.say(f"{name}.drill.{part}", placing) for part in ("ask", "say"))
            parts["drill"] = _made(Drill, drill, rules=rules, ask=ask, say=say)
        if "diagram" in table:
            _placed(diagram := dict(table["diagram"]), rules)
            parts["diagram"] = _made(Diagram, diagram)
        if "play" in table:
            parts["play"] = _made(PlayButton, table["play"], label=words.say(f"{name}.play"))
        return _made(Lesson, table, rules=rules, **parts)
    except ValueError as error:
        raise LessonError(f"{name}: {error}") from error


def _task(table: Table, rules: Rules, words: Words, key: str) -> Task:
    key, placing = table.pop("words", key), _placed(table, rules)
    task = _made(Task, table, rules=rules, ask="", right=(), wrong=())

    def said(entry: str) -> str:
        return words.say(entry, placing, lambda: task.start().countdowns[0].moves)

    def answers(verdict: str) -> Iterator[Answer]:
        for number, answer in enumerate(_held(table, verdict, words.rules), 1):
            say = said(answer.pop("words", f"{key}.{verdict}_{number}"))
            yield _made(Answer, answer, say=say, lines=tuple(map(placing.moves, answer.get("lines", ()))))

    return task._replace(ask=said(f"{key}.ask"), right=tuple(answers("right")), wrong=tuple(answers("wrong")))


def _placed(table: Table, rules: Rules) -> Placing:
    """Put a table's position and moves on the board of these rules."""
    source = Rules(table.pop("written_in", "english"))
    placing = Placing(source, rules, Game(source, table.get("fen")).turn, table.pop("inset", 1))
    if "fen" in table:
        table["fen"] = placing.fen(table["fen"])
    if "before" in table:
        table["before"] = placing.moves(table["before"])
    for key in table.keys() & {"arrows", "barred"}:
        table[key] = list(map(placing.moves, table[key]))
    return placing


def _made(kind: Callable[..., T], table: Table, **parts: object) -> T:
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    try:
        return kind(**fields | parts)
    except TypeError as error:  # it names the key that is missing or unknown
        raise LessonError(str(error).replace(".__new__()", "")) from error
