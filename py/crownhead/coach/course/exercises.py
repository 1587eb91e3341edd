"""The course's tasks as exercises, which can be sent or come back by themselves, and as a lesson asks them."""

from functools import lru_cache

from crownhead.coach.course.syllabus import CourseLesson
from crownhead.coach.course.tasks import HOLD_MOVES, CourseTask
from crownhead.coach.exercises import kinds
from crownhead.coach.exercises.challenge import Challenge, Line, Verdict
from crownhead.coach.exercises.goals import WINNING, Aim, Goal, problem_of
from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.judge import Judge, Work
from crownhead.engine.player import Engine
from crownhead.game import Game
from crownhead.links.sets import ExerciseSet, exercise_of
from crownhead.pdn.tree import DRAWN, result_of_win
from crownhead.rules.position import Move
from crownhead.store.practice import PROBLEM, Exercise
from crownhead.text import say


@lru_cache(maxsize=32)
def exercise_for(task: CourseTask) -> Exercise:
    """It has no words, since its lesson's would give the idea away when it comes back."""
    game = task.start()
    result = {"save": "*", "hold": DRAWN}.get(task.kind) or result_of_win(game.turn, task.rules)
    return exercise_of("", problem_of(game, task.line()[: task.asked], result), PROBLEM)


def lesson_set(lesson: CourseLesson) -> ExerciseSet:
    """For homework or a worksheet: the lesson's tasks, and those of its test that have its own idea."""
    tasks = [*lesson.tasks, *(task for name, task in lesson.test if name == lesson.name)]
    exercises = [exercise_for(task)._replace(title=lesson.title, about=lesson.look) for task in tasks]
    return ExerciseSet(lesson.title, exercises)


def challenge_of(task: CourseTask, reason: str) -> Challenge:
    """`reason` is the last step of a hint, if it is to have one."""
    game = task.start()
    match task.kind:
        case "win":
            puzzle = kinds.puzzle(Puzzle(task.rules.variant, game.fen, task.moves, "combination", 0))
            return puzzle._replace(start=game, lines=[Line(task.line(), handover=task.asked)], reason=lambda: reason)
        case "save":
            return Challenge(game, Goal(game.turn, Aim.BEST), [Line(task.line())], _safe, reason=lambda: reason)
        case "convert":
            return _UntilCapture(*kinds.ending(game, None))
    return kinds.ending(game, HOLD_MOVES if task.kind == "hold" else None)


def example_of(task: CourseTask) -> Challenge:
    """The pupil is led through it, from the start of the game if it is an opening."""
    game = Game(task.rules, task.fen or None)
    line = tuple(map(game.copy().play, task.before + (task.warning or task.moves)))
    return Challenge(game, Goal(task.start().turn, Aim.LINE), [Line(line)])


def _safe(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """Each move has been proved either to hold or to lose, with nothing in between."""
    look = yield from Judge(engine, game.rules).look_after(game.position, move, kinds.TRY_NODES)
    if look.score > -WINNING * 2 // 3:
        return Verdict(True)
    return Verdict(False, say("course.unsafe"), Explanation((), look.line[:2], shown=1))


class _UntilCapture(Challenge):
    """Each move that was accepted has kept the win."""

    def settled(self, game: Game) -> Verdict | None:
        taken = game.turn is not self.goal.side and any(move.captured for move in self.moves(game)[-1:])
        return Verdict(True) if taken else super().settled(game)
