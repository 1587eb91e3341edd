"""What a worksheet's address asks for: a set that it holds, or puzzles or a lesson that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from crownhead.app.assets import Asset
from crownhead.app.board.view import BoardView, board_view
from crownhead.app.practise.sets import puzzle_set
from crownhead.app.scheduler import Steps
from crownhead.app.wording import rules_label
from crownhead.coach.course import syllabus
from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.exercises import lesson_set
from crownhead.coach.course.lessons import Lesson, chapters
from crownhead.coach.exercises.goals import problem_of
from crownhead.game import Game
from crownhead.links.games import LinkError
from crownhead.links.homework import guide_link, linked_game, read_puzzles_link, write_puzzles_link
from crownhead.links.lessons import lesson_link
from crownhead.links.sets import ExerciseSet, exercise_of, read_set_link, write_set_link
from crownhead.notation.move_text import read_path
from crownhead.notation.squares import excerpt
from crownhead.rules.position import Move
from crownhead.rules.variants import Rules
from crownhead.store.practice import PROBLEM
from crownhead.text import say

EXAMPLE_PLIES = 11
MOST_ANSWERS = 8  # of a task that has several


class SheetItem(TypedDict):
    number: int  # 0 for a picture, which asks nothing
    title: str
    task: str
    game: str  # the name of its rules
    board: BoardView
    answer: str


class Material(NamedTuple):
    chosen: ExerciseSet
    link: str = ""  # to the same thing on a screen
    text: Sequence[str] = ()  # a lesson's paragraphs
    items: Sequence[SheetItem] = ()  # they come before the exercises, and need no answer worked out


def material_at(values: dict[str, str], wait_for: Callable[[Asset, Rules], Steps[None]]) -> Steps[Material]:
    """Raises LinkError."""
    if "puzzles" in values:
        homework = read_puzzles_link(values)
        yield from wait_for("puzzles", linked_game(values))
        return Material(puzzle_set(homework), write_puzzles_link(homework))
    if name := values.get("guide"):
        rules = linked_game(values)
        guide = chapters(rules, on_paper=True)
        for lesson in (each for chapter in guide for each in chapter.lessons if each.name == name):
            return Material(_drills(lesson), guide_link(name, rules), _paragraphs(lesson.text), list(_items(lesson)))
    elif name := values.get("lesson"):
        rules = linked_game(values)
        yield from wait_for("course", rules)
        for taught in (each for each in syllabus.lessons(rules) if each.name == name):
            game, line = taught.example.start(), taught.example.line()
            caption = f"{_to_move(game)} {listed(line[:EXAMPLE_PLIES])}{' …' * (len(line) > EXAMPLE_PLIES)}"
            shown = _picture(game, line[:1], caption)
            shown["board"]["pointed"] = () if taught.example.before else taught.example.marks
            link = lesson_link(name, rules, homework=True)
            return Material(lesson_set(taught), link, _paragraphs(taught.text), [shown])
    else:
        chosen = read_set_link(values)
        return Material(chosen, write_set_link("exercise", chosen))
    raise LinkError(say("practise.homework.no_lesson", name=excerpt(name)))


def listed(moves: Sequence[Move]) -> str:
    return ", ".join(map(str, moves))


def _to_move(game: Game) -> str:
    return say("practise.homework.to_move", side=game.turn)


def _paragraphs(text: str) -> list[str]:
    """Without the marks for bold type and links."""
    bare = re.sub(r"\[([^]]+)\]\(#[^)]+\)|\*\*", r"\1", text.strip())
    return [each for each in re.split(r"\n\n|\n(?=- )", bare) if each]


def _drills(lesson: Lesson) -> ExerciseSet:
    drills = [exercise_of("", problem_of(drill.start(), []), PROBLEM) for drill in [lesson.drill] if drill]
    return ExerciseSet(lesson.title, drills)


def _item(game: Game, number: int, task: str, answer: str = "") -> SheetItem:
    board = board_view(game.rules, game.position, game.turn)
    return SheetItem(number=number, title="", task=task, game=rules_label(game.rules), board=board, answer=answer)


def _picture(game: Game, arrows: Sequence[Move], caption: str) -> SheetItem:
    item = _item(game, 0, caption)
    item["board"]["routes"] = [move.path for move in arrows]
    return item


def _items(lesson: Lesson) -> Iterator[SheetItem]:
    rules = lesson.rules
    if diagram := lesson.diagram:
        game = Game(rules, diagram.fen)
        picture = _picture(game, [game.copy().play(move) for move in diagram.arrows], "")
        picture["board"]["barred"] = [read_path(move, rules)[-2:] for move in diagram.barred]
        yield picture
    number = 0
    for task in lesson.tasks:
        game, right = task.start(), [line for line in lines_of(task) if line.right]
        if task.only_watched:
            yield _picture(game, right[0].moves[:1], f"{task.ask} {listed(right[0].moves)}. {right[0].said}")
        else:
            number += 1
            ways = dict.fromkeys(listed(line.moves) for line in right[:MOST_ANSWERS])
            ask = f"{_to_move(game)} {task.ask}"
            yield _item(game, number, ask, " / ".join(ways) + " …" * (len(right) > MOST_ANSWERS))
