"""The standards by which a challenge judges a move that none of its lines vouches for."""

from crownhead.coach.advice import merits_of
from crownhead.coach.exercises.challenge import Challenge, Verdict
from crownhead.coach.exercises.drill import rule_on, ruling_text, tables_covering
from crownhead.coach.exercises.goals import WINNING, Aim, known_result
from crownhead.coach.explain.faults import naming_kings
from crownhead.coach.explain.remarks import Explanation, remark
from crownhead.coach.judge import Judge, Look, Work
from crownhead.coach.review.marking import ReviewedMove, assess
from crownhead.engine.player import Engine
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.text import say

TRY_NODES = 250_000
NEAR = 15  # points: a move that is this near the recorded one is as good


def _result_after(game: Game, move: Move) -> int | None:
    return known_result(game.rules, game.position.after(move, game.rules.board), game.turn)


def _showing(*line: Move) -> Explanation:
    return Explanation((), line, shown=1)


def wins(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """For a puzzle, whose win the engine is known to see. A wrong move comes with the answer to it."""
    judge, position = Judge(engine, game.rules), game.position
    look = yield from judge.look_after(position, move, TRY_NODES)
    if look.score >= WINNING:
        return Verdict(True, why=_showing(move).adding(remark("wins_too", game.turn)))
    loses = (yield from judge.proved(position, look, TRY_NODES)).proved
    kind = "loses_game" if loses else "draws" if _result_after(game, move) == 0 else "not_it"
    why = _showing(*look.line[:2]).adding(remark(kind, game.turn, reply=look.line[1]))
    return Verdict(False, why=naming_kings(game.rules, position, why))


def as_good_as_recorded(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    judge, aim, meant = Judge(engine, game.rules), challenge.goal.aim, challenge.meant(challenge.moves(game))
    known, known_meant = _result_after(game, move), _result_after(game, meant)
    if known is not None and (known == 1 or known_meant is not None or aim is not Aim.BEST):
        right = known >= (known_meant if known_meant is not None else aim is Aim.WIN)
    else:
        score, least = (yield from judge.look_after(game.position, move, TRY_NODES)).score, WINNING
        # The engine may not see the point of the recorded move, so where that wins, another must be seen to win.
        if aim is not Aim.WIN:
            least = (yield from judge.look_after(game.position, meant, TRY_NODES)).score - NEAR
        right = score >= max(min(least, WINNING), -WINNING)
    return Verdict(right, "" if right else say("practise.not_recorded"))


def keeps_goal(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """A move is wrong only if another is seen to do better."""
    judge, position, aim = Judge(engine, game.rules), game.position, challenge.goal.aim
    needed, before, after = aim is Aim.WIN, known_result(game.rules, position, game.turn), _result_after(game, move)
    if after is not None and (after >= needed or (before is not None and before < needed)):
        return Verdict(True)
    played = yield from judge.look_after(position, move, TRY_NODES)
    to_win = aim is not Aim.DRAW and played.score < WINNING / 2
    if before is None:
        if not (to_win or played.score <= -WINNING):
            return Verdict(True)
        best = rival.score if (rival := (yield from judge.rival(position, move, TRY_NODES))) else played.score
        to_win = to_win and best >= WINNING
        if not (to_win or played.score <= -WINNING < -WINNING / 2 < best):
            return Verdict(True)
    why = _showing(*played.line[:2])
    if after is not None:
        return Verdict(False, say("practise.loses" if after < 0 else "practise.only_draws"), why)
    return Verdict(False, say("practise.win_unseen" if to_win else "practise.seems_lost"), why, certain=False)


def keeps_goal_in_time(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """For an exact challenge: the tables also tell whether a win is getting closer, and can still be had in time."""
    after, tables, hold = game.copy(), tables_covering(challenge.start), challenge.hold
    after.play(move)
    assert tables
    ruling = yield from rule_on(after, tables, must_win=challenge.goal.aim is Aim.WIN)
    said = ruling_text(ruling, hold and hold - challenge.own_moves(after))
    if not ruling.slip or after.outcome:
        return Verdict(not ruling.slip, said)
    reply = (yield from challenge.think(engine, after)).move
    return Verdict(False, f"{said} {say('learn.slip_reply')}", _showing(move, reply))


def improves(judge: Judge, marked: ReviewedMove, game: Game, move: Move) -> Work[Verdict]:
    """Any move is right that beats the marked one and would earn no mark itself. No wrong one gives the answer away."""
    if move.effect == marked.move.effect:
        right, kind = False, "same_again"
    elif move.effect == marked.better[0].effect:
        why = yield from explain_better(judge, game, marked)
        return Verdict(True, why=why._replace(remarks=(remark("found_it", game.turn), *why.remarks), shown=1))
    else:
        tried = yield from assess(judge, game, move, judge.effort.last)
        if tried.mark and tried.explanation.shown:
            return Verdict(False, why=tried.explanation)
        right = not (tried.mark or judge.scale.mark(marked.before, tried.after)) and tried.after > marked.after
        kind = "good_too" if right else "not_yet"
    return Verdict(right, why=_showing(move).adding(remark(kind, game.turn)))


def explain_better(judge: Judge, game: Game, marked: ReviewedMove) -> Work[Explanation]:
    """Why the review prefers the move that it does."""
    return merits_of(judge, game, Look(marked.before, marked.better))
