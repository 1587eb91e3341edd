"""The verdict on a move that a player tries in place of a marked one."""

from crownhead.coach.judge import Judge, Judgement, Work
from crownhead.coach.marking import ReviewedMove, reviewed
from crownhead.coach.remarks import Explanation, Reaction, remark
from crownhead.rules.position import Move, Position


def judge_second_try(judge: Judge, position: Position, marked: ReviewedMove, move: Move) -> Work[Reaction]:
    """Any move is right that beats the marked one and would earn no mark itself. No reaction gives the answer away."""

    def reaction(right: bool, kind: str) -> Reaction:
        return Reaction(right, Explanation((remark(kind, position.turn),), (move,), shown=1))

    if move.effect == marked.move.effect:
        return reaction(False, "same_again")
    if move.effect == marked.better[0].effect:
        return reaction(True, "found_it")
    tried = yield from judge.look_after(position, move, judge.effort.closer)
    better = yield from judge.look_after(position, marked.better[0], judge.effort.closer)
    verdict = yield from reviewed(judge, Judgement(position, tried, better), counting=True)
    if verdict.mark and verdict.explanation.shown:
        return Reaction(False, verdict.explanation)
    right = not (verdict.mark or judge.scale.mark(better.score, tried.score)) and tried.score > marked.after
    return reaction(right, "good_too" if right else "not_yet")
