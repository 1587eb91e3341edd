"""What is said of a line of the course, which is all read from its moves."""

from contextlib import suppress

from crownhead.coach.course.tasks import CourseTask
from crownhead.coach.exercises.challenge import Challenge
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.explain.tactics import TangledError, choices, in_danger, safe_moves
from crownhead.game import Game
from crownhead.text import say


def caption(task: CourseTask, example: Challenge, ply: int) -> str:
    """Of the pupil's move at this ply of an example, and of the reply that led to it."""
    line, opening = Continuation(task.rules, example.start.position, example.lines[0].moves), len(task.before)
    if ply < opening:
        return say("course.move.opening")
    if task.warning:
        return say("course.move.careless" if ply == opening else "course.move.caught")
    slipped, jumped = ply == opening > 0, ply and line.moves[ply - 1].captured
    reply = say("course.move.slip") if slipped else say("course.move.forced") if jumped else ""
    return f"{reply} {_purpose(task, line, ply)}".strip()


def _purpose(task: CourseTask, line: Continuation, ply: int) -> str:
    rules, move, after = task.rules, line.moves[ply], line.positions[ply + 1]
    if move.captured:
        return say("course.move.take", count=len(move.captured))
    if task.kind == "hold":
        return say("course.move.hold")
    if not choices(rules, after):
        return say("course.move.block")
    if given := sum(len(reply.captured) for reply in line.moves[ply + 1 : ply + 2]):
        return say("course.move.give", count=given)
    if move.crowns:
        return say("course.move.crown")
    if in_danger(rules, after):
        return say("course.move.attack")
    with suppress(TangledError):
        if not safe_moves(rules, after):
            return say("course.move.no_safe_step")
    return say("course.move.quiet")


def gains(challenge: Challenge, game: Game) -> str:
    """What has come of the play."""
    line = Continuation(game.rules, challenge.start.position, challenge.moves(game))
    story = line.story(challenge.goal.side)
    counts = say("course.counts", taken=story.taken.pieces, given=story.given.pieces)
    return f"{counts} {say('course.crowned')}" if line.moves[-1].crowns else counts
