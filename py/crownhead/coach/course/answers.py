"""A task's answers, played through the rules."""

from collections.abc import Callable, Iterator
from functools import cache

from crownhead.coach.course.lessons import HANDOVER, Answer, LessonError, Task
from crownhead.coach.exercises.challenge import Line
from crownhead.game import Game
from crownhead.rules.position import Move


def _wins(game: Game, move: Move) -> bool:
    after = game.copy()
    after.play(move)
    return after.outcome is not None and after.outcome.winner is game.turn


GOALS: dict[str, Callable[[Game, Move], bool]] = {
    "move": lambda game, move: True,
    "step": lambda game, move: not move.captured,
    "jump": lambda game, move: bool(move.captured),
    "crown": lambda game, move: move.crowns,
    "win": _wins,
}


@cache
def lines_of(task: Task) -> tuple[Line, ...]:
    return tuple(line for line, _ in answered_lines(task))


def answered_lines(task: Task) -> tuple[tuple[Line, Answer], ...]:
    """Every way that the task can go, the right ones first. A wrong one is watched from the move that leads into it."""
    start = task.start()
    return tuple(
        (Line(moves, right, answer.say, handover if right else 0), answer)
        for right, answers in ((True, task.right), (False, task.wrong))
        for answer in answers
        for moves, handover in _expand(answer, start)
    )


def _expand(answer: Answer, start: Game) -> Iterator[tuple[tuple[Move, ...], int]]:
    for text in answer.lines:
        game = start.copy()
        moves = tuple(game.play(move) for move in text.replace(HANDOVER, " ").split())
        yield moves, len(text.partition(HANDOVER)[0].split())
    if answer.goal is not None:
        if answer.goal not in GOALS:
            raise LessonError(f"There is no goal called “{answer.goal}”. Choose from {', '.join(GOALS)}.")
        yield from (((move,), 1) for move in start.legal_moves if GOALS[answer.goal](start, move))
