"""The positions of the course, as `build.py train course` writes them. docs/lessons.md describes the file."""

from typing import Literal, NamedTuple, cast

from crownhead.coach.course.lessons import HANDOVER
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.rules.variants import Rules

# To find the one move that wins at each turn, or one of the few that do not lose. Against the tables: to win an
# ending, to keep its win as far as a capture, or to hold its draw.
Kind = Literal["win", "save", "play_out", "convert", "hold"]
HOLD_MOVES = 5


class CourseTask(NamedTuple):
    rules: Rules
    kind: Kind
    fen: str  # none for the usual start
    moves: tuple[str, ...]  # the best play
    asked: int  # the plies of it that are the pupil's to find. The rest are watched
    before: tuple[str, ...] = ()  # the opening that leads to it
    warning: tuple[str, ...] = ()  # a careless move, and what it walks into
    marks: tuple[int, ...] = ()  # the squares that show the idea

    def start(self) -> Game:
        game = Game(self.rules, self.fen or None)
        for move in self.before:
            game.play(move)
        return game

    def line(self) -> tuple[Move, ...]:
        return tuple(map(self.start().play, self.moves))


def read_task(rules: Rules, row: str) -> CourseTask:
    kind, fen, before, moves, warning, marks = row.split("\t")
    asked, _, watched = (part.split() for part in moves.partition(HANDOVER))
    played = tuple(before.split()), tuple(warning.split())
    squares = tuple(map(int, marks.split()))
    return CourseTask(rules, cast("Kind", kind), fen, (*asked, *watched), len(asked), *played, squares)


def write_task(task: CourseTask) -> str:
    asked, watched = task.moves[: task.asked], task.moves[task.asked :]
    lists = task.before, (*asked, *[HANDOVER] * bool(watched), *watched), task.warning, map(str, task.marks)
    return "\t".join((task.kind, task.fen, *map(" ".join, lists)))
