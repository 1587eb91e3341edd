"""Checking lessons against the rules. The build runs this, so a faulty lesson never reaches a reader."""

import re
from collections.abc import Iterator, Sequence

from crownhead.coach.course.answers import answered_lines, lines_of
from crownhead.coach.course.lessons import Answer, Chapter, Lesson, LessonError, Task
from crownhead.coach.exercises.challenge import Line
from crownhead.coach.explain.tactics import lead
from crownhead.engine.tablebase.endgame import probe
from crownhead.game import Game
from crownhead.notation.move_text import IllegalMoveError

MOST_TASKS = 3
RESULTS = ("win", "draw", "loss")


def check(chapters: Sequence[Chapter]) -> None:
    """Raise a LessonError that lists every fault."""
    lessons = [lesson for chapter in chapters for lesson in chapter.lessons]
    names = [chapter.name for chapter in chapters] + [lesson.name for lesson in lessons]
    faults = [f"{name}: the name is used twice." for name in sorted(set(names)) if names.count(name) > 1]
    faults += [f"{name}: a name is small letters and hyphens." for name in names if not re.fullmatch("[a-z-]+", name)]
    for lesson in lessons:
        try:
            for fault in _lesson_faults(lesson, names):
                faults.append(f"{lesson.name}: {fault}")
        except ValueError as error:  # a bad position or an illegal move
            faults.append(f"{lesson.name}: {error}")
    if faults:
        raise LessonError("\n".join(faults))


def _lesson_faults(lesson: Lesson, names: Sequence[str]) -> Iterator[str]:
    for name in re.findall(r"\(#learn/([^)]*)\)", lesson.text):
        if name not in names:
            yield f"there is no lesson called “{name}” to link to."
    if len(lesson.tasks) > MOST_TASKS:
        yield f"a lesson has at most {MOST_TASKS} tasks."
    for task in lesson.tasks:
        yield from _task_faults(task)
    if drill := lesson.drill:
        verdict, wanted = probe(lesson.rules, drill.start().position), "draw" if drill.hold else "win"
        if lesson.tasks:
            yield "a lesson has tasks or a drill, not both."
        if verdict is None or verdict.result != wanted:
            yield f"the endgame tables do not give the drill as a {wanted}."
    if diagram := lesson.diagram:
        game = Game(lesson.rules, diagram.fen)
        for move in diagram.arrows:
            game.copy().play(move)
        for move in diagram.barred:
            try:
                game.copy().play(move)
            except IllegalMoveError:
                continue
            yield f"{move} is crossed out, but it is legal."


def _task_faults(task: Task) -> Iterator[str]:
    start, lines = task.start(), lines_of(task)
    if not any(line.right and line.moves for line in lines):
        yield "a task has no right answer."
    for line, answer in answered_lines(task):
        game = start.copy()
        for ply, played in enumerate(line.moves):
            if ply < (line.handover or 0) and game.turn is start.turn:
                for move in game.legal_moves:
                    moves = (*line.moves[:ply], move)
                    if not any(other.begins_with(moves) for other in lines):
                        yield f"no answer covers {' '.join(map(str, moves))}."
            game.play(played)
        yield from _false_claims(line, answer, start, game)


def _false_claims(line: Line, answer: Answer, start: Game, end: Game) -> Iterator[str]:
    """A result that is still some way off takes a search to confirm, which the tests do."""
    reader, text = start.turn, " ".join(map(str, line.moves))
    won = lead(end.position, reader) - lead(start.position, reader)
    if answer.pieces not in (None, won):
        yield f"{text} wins {won} pieces, not {answer.pieces}."
    if answer.result not in (None, *RESULTS):
        yield f"a result is one of {', '.join(RESULTS)}, not “{answer.result}”."
    elif answer.result and end.outcome:
        result = {reader: "win", None: "draw", reader.other: "loss"}[end.outcome.winner]
        if result != answer.result:
            yield f"{text} ends in a {result}, not a {answer.result}."
