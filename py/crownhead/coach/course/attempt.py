"""One try at a task: whose move it is, what the guide plays in reply, and the verdict."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from crownhead.coach.course.lessons import HANDOVER, Answer, LessonError, Task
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


class AnswerLine(NamedTuple):
    moves: tuple[Move, ...]
    answer: Answer
    right: bool
    own_plies: int  # the reader makes their side's moves among the first so many

    def begins_with(self, moves: Sequence[Move]) -> bool:
        return [move.effect for move in self.moves[: len(moves)]] == [move.effect for move in moves]


@cache
def lines_of(task: Task) -> tuple[AnswerLine, ...]:
    """Every way that the task can go, played through the rules. The first line that fits a move is the one followed."""
    start = task.start()
    return tuple(
        AnswerLine(moves, answer, right, own_plies if right else 0)
        for right, answers in ((True, task.right), (False, task.wrong))
        for answer in answers
        for moves, own_plies in _expand(answer, start)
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


class TaskAttempt:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.game = task.start()
        self.reader = self.game.turn
        self.moves: list[Move] = []

    @property
    def line(self) -> AnswerLine:
        """The line being followed: a right one, for as long as one fits."""
        return next(line for line in lines_of(self.task) if line.begins_with(self.moves))

    @property
    def next_move(self) -> Move | None:
        """What the guide plays next, or on the reader's turn, a right move. None once there is a verdict."""
        return next(iter(self.line.moves[len(self.moves) :]), None)

    @property
    def readers_turn(self) -> bool:
        if not self.moves:  # the lines are not needed yet, and replaying every lesson's would slow the guide's opening
            return not self.task.only_watched
        return self.game.turn is self.reader and len(self.moves) < self.line.own_plies

    def play(self, move: Move) -> None:
        self.moves.append(self.game.play(move))
