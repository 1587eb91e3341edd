"""The verdict on a move that a player tries in place of a marked one."""

from crownhead.coach.advice import merits_of
from crownhead.coach.explain.remarks import Explanation, Reaction, remark
from crownhead.coach.judge import Judge, Look, Work
from crownhead.coach.review.marking import ReviewedMove, assess
from crownhead.game import Game
from crownhead.rules.position import Move


def judge_second_try(judge: Judge, game: Game, marked: ReviewedMove, move: Move) -> Work[Reaction]:
    """Any move is right that beats the marked one and would earn no mark itself. No wrong one gives the answer away."""

    def reaction(right: bool, kind: str) -> Reaction:
        return Reaction(right, Explanation((remark(kind, game.turn),), (move,), shown=1))

    if move.effect == marked.move.effect:
        return reaction(False, "same_again")
    if move.effect == marked.better[0].effect:
        why = yield from explain_better(judge, game, marked)
        return Reaction(True, why._replace(remarks=(remark("found_it", game.turn), *why.remarks), shown=1))
    verdict = yield from assess(judge, game, move, judge.effort.last)
    if verdict.mark and verdict.explanation.shown:
        return Reaction(False, verdict.explanation)
    right = not (verdict.mark or judge.scale.mark(marked.before, verdict.after)) and verdict.after > marked.after
    return reaction(right, "good_too" if right else "not_yet")


def explain_better(judge: Judge, game: Game, marked: ReviewedMove) -> Work[Explanation]:
    """Why the review prefers the move that it does."""
    return merits_of(judge, game, Look(marked.before, marked.better))
