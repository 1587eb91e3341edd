"""Every kind of challenge: its maker, and the standard for a move that none of its lines vouches for.

To add a kind, write its maker here and give what it makes to an `Attempt`. Most need only lines, or a standard that is
here already.
"""

from collections.abc import Callable, Iterator

from crownhead.coach.advice import merits_of
from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.lessons import Drill, Task
from crownhead.coach.exercises.challenge import Challenge, Line, Verdict
from crownhead.coach.exercises.goals import WINNING, Aim, Goal, is_played_out, known_result, recorded
from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.faults import naming_kings
from crownhead.coach.explain.remarks import Explanation, remark, shot_called
from crownhead.coach.explain.shots import shot_in
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.judge import Judge, Look, Work, solved, tables_covering
from crownhead.coach.review.marking import ReviewedMove, assess
from crownhead.engine.player import Engine
from crownhead.engine.scores import DECISIVE
from crownhead.engine.tablebase.distances import result_of
from crownhead.engine.tablebase.proof import Proof, needs_proof
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.game import Game
from crownhead.pdn.tree import Node, Record, game_along
from crownhead.rules.position import Move
from crownhead.text import say

TRY_NODES = 250_000
NEAR = 15  # points: a move that is this near the recorded one is as good


def _result_after(game: Game, move: Move) -> int | None:
    after = game.copy()
    after.replay([move])
    return known_result(game.rules, after.position, game.turn, after)


def _showing(*line: Move) -> Explanation:
    return Explanation((), line, shown=1)


# Puzzles


def puzzle(puzzle: Puzzle) -> Challenge:
    game, lines = puzzle.game(), [Line(tuple(map(puzzle.game().play, puzzle.moves)))]
    return Challenge(
        game,
        Goal(game.turn, Aim.WIN),
        lines,
        _wins,
        reason=lambda: _with_name(puzzle, say(f"puzzles.{puzzle.theme}_hint")),
        as_good=lambda _: say("coach.said.wins_too"),
        shot=puzzle.shot,
    )


def _with_name(puzzle: Puzzle, text: str) -> str:
    """A theme's words may have named the shot already."""
    return f"{text} {shot_called(puzzle.shot)}" if puzzle.shot not in ("", puzzle.theme) else text


def _wins(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """The engine is known to see the win. A wrong move comes with the answer to it."""
    judge, position = Judge(engine, game.rules), game.position
    look = yield from judge.look_after(position, move, TRY_NODES)
    if look.score >= WINNING:
        return Verdict(True, why=_showing(move).adding(remark("wins_too", game.turn)))
    loses = (yield from judge.proved(position, look, TRY_NODES)).proved
    kind = "loses_game" if loses else "draws" if _result_after(game, move) == 0 else "not_it"
    why = _showing(*look.line[:2]).adding(remark(kind, game.turn, reply=look.line[1]))
    return Verdict(False, why=naming_kings(game.rules, position, why))


def idea(puzzle: Puzzle) -> str:
    """What the solution does."""
    game = puzzle.game()
    story = Continuation(game.rules, game.position, list(map(game.play, puzzle.moves))).story(puzzle.game().turn)
    if game.outcome and puzzle.theme == "ending":
        return _with_name(puzzle, say("puzzles.ending_over"))
    count = story.given.pieces if puzzle.theme == "breakthrough" else story.profit
    return _with_name(puzzle, say(f"puzzles.{puzzle.theme}_about", count=count))


# Problems and repertoires


def problem(record: Record, goal: Goal) -> Challenge:
    game = game_along([record.root], record.rules)
    if is_played_out(record, goal):
        return Challenge(game, goal, standard=_keeps_goal)
    challenge = Challenge(game, goal, list(_lines(record, goal)), _as_good_as_recorded)
    main = challenge.lines[0]
    if game.turn is goal.side and main.right and (shot := shot_in(game.rules, game.position, main.moves)):
        return challenge._replace(shot=shot.name, reason=lambda: shot_called(shot.name))
    return challenge


def repertoire(record: Record, goal: Goal, mode: str, rank: Callable[[Node], float]) -> Challenge:
    """The other side plays the move that `rank` puts lowest. The book has not every good move, so others are judged."""
    game, lines = game_along([record.root], record.rules), list(_lines(record, goal, rank))
    return Challenge(game, goal, lines, _as_good_as_recorded if mode.startswith("book_") else None)


def _lines(record: Record, goal: Goal, rank: Callable[[Node], float] = lambda _: 0) -> Iterator[Line]:
    waiting = [(record.root, Line(()))]
    while waiting:
        node, line = waiting.pop()
        options, mine = recorded(node, goal.side), node.position.turn is goal.side
        if not (options and line.right):
            yield line
        if not line.right:
            continue
        poor = [each for each in node.children if each.move and each not in options]
        for index, each in reversed(list(enumerate(options + poor if mine else sorted(options, key=rank)))):
            assert each.move
            moves = (*line.moves, each.move)
            if each in poor:
                waiting.append((each, Line(moves, False, say("practise.marked_poor"))))
            else:
                # A problem's variations may be tries that fail, so only its main line goes unjudged.
                unproven = (len(line.moves),) * (mine and index > 0 and goal.aim is not Aim.LINE)
                waiting.append((each, Line(moves, unproven=line.unproven + unproven)))


def _as_good_as_recorded(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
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


def _keeps_goal(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """A move is wrong only if another is seen to do better."""
    judge, position, aim = Judge(engine, game.rules), game.position, challenge.goal.aim
    needed, before, after = (
        aim is Aim.WIN,
        known_result(game.rules, position, game.turn, game),
        _result_after(game, move),
    )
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


# Lessons


def task(task: Task) -> Challenge:
    """A lesson's, whose every answer is in its data."""
    game = task.start()
    return Challenge(game, Goal(game.turn, Aim.LINE), lines_of(task))


def drill(drill: Drill) -> Challenge:
    return ending(drill.start(), drill.hold)


# Endings


def ending(game: Game, hold: int | None) -> Challenge:
    """One that the tables cover, for the side to move to win, or else to `hold` for this many moves."""
    return Challenge(game, Goal(game.turn, Aim.DRAW if hold else Aim.WIN), standard=_in_time, exact=True, hold=hold)


def _in_time(engine: Engine, challenge: Challenge, game: Game, move: Move) -> Work[Verdict]:
    """The tables tell whether a win is getting closer, and can still be had. This may have to solve an ending.

    A move is refused only where that is proved, under all of the game's counts of moves.
    """
    after, side, must_win = game.copy(), game.turn, challenge.goal.aim is Aim.WIN
    after.play(move)
    # Which of several limits will draw may depend on the play.
    too_slow = "practise.too_slow" if game.rules.ending_limits else "learn.too_slow"
    slip = say(too_slow, side=side.other, moves=game.rules.quiet_moves)
    if outcome := after.outcome:  # a move can end the game only by winning it, or by a limit on moves
        return Verdict(False, slip) if must_win and not outcome.winner else Verdict(True)
    tables = tables_covering(game)
    assert tables
    result = -result_of(tables, after.position)
    if result >= 0 and not must_win:
        return Verdict(True)
    in_time = bool(result) and (yield from _is_won_in_time(tables, after))
    if result > 0 and in_time is not False:
        distances = yield from solved(tables, after.position)
        # Distances can be compared only while nothing has been taken and no man has moved.
        *earlier, plies = map(distances.plies, after.positions[-1 - after.quiet_plies :])
        closer, no_closer = earlier and plies < min(earlier), len(earlier) > 1 and plies >= earlier[-2]
        said = say("learn.closer") if closer else say("learn.no_closer") if no_closer else ""
        return Verdict(True, said * bool(in_time))
    if result < 0 and in_time:
        slip = say("learn.loses", side=side.other)
    elif not must_win:
        return Verdict(True)
    elif result <= 0:
        slip = remark("draws", side, reply="").words(plain=True)
    reply = (yield from challenge.think(engine, after)).move
    return Verdict(False, slip, _showing(move, reply))


def _is_won_in_time(tables: Tablebase, game: Game) -> Work[bool | None]:
    """Whether the winner in theory wins before a count of moves runs out. None if that is too hard to tell."""
    if not needs_proof(tables, game.quiet_plies):
        return True
    proof = Proof(tables, game)
    yield from proof.slices()
    return proof.wins


# A review's mistakes


def retry(judge: Judge, game: Game, marked: ReviewedMove) -> Challenge:
    """A move that a review has marked, from the game before it."""
    return Challenge(
        game,
        Goal(game.turn, Aim.BEST),
        [Line(marked.better[:1], unproven=(0,))],
        lambda _engine, _challenge, before, move: improves(judge, marked, before, move),
        barred=marked.move,
    )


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
        # One win is as good as another, and the marked move may have been the quicker for what it threw away.
        beats = tried.after > min(marked.after - (marked.after == marked.before), DECISIVE - 1)
        right = beats and not (tried.mark or judge.scale.mark(marked.before, tried.after))
        kind = "good_too" if right else "not_yet"
    return Verdict(right, why=_showing(move).adding(remark(kind, game.turn)))


def explain_better(judge: Judge, game: Game, marked: ReviewedMove) -> Work[Explanation]:
    """Why the review prefers the move that it does."""
    return merits_of(judge, game, Look(marked.before, marked.better))
