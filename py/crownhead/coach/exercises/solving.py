"""What is said of a puzzle: its hint, its idea, and a move that is not the one in its solution."""

from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.faults import naming_kings
from crownhead.coach.explain.remarks import Explanation, Reaction, remark
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.judge import Judge, Work
from crownhead.engine.player import Engine
from crownhead.engine.tablebase.endgame import Result, probe
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.text import say

WINNING = 90  # a move that wins a puzzle scores at least this
TRY_NODES = 250_000


def theme_hint(puzzle: Puzzle) -> str:
    return say(f"puzzles.{puzzle.theme}_hint")


def idea(puzzle: Puzzle) -> str:
    """What the solution does."""
    game = puzzle.game()
    story = Continuation(game.rules, game.position, list(map(game.play, puzzle.moves))).story(puzzle.game().turn)
    if game.outcome and puzzle.theme == "ending":
        return say("puzzles.ending_over")
    count = story.given.pieces if puzzle.theme == "breakthrough" else story.profit
    return say(f"puzzles.{puzzle.theme}_about", count=count)


def judge_try(engine: Engine, game: Game, move: Move) -> Work[Reaction]:
    """Any move is right that keeps the win. A wrong one comes with the answer to it."""
    rules, position, side = game.rules, game.position, game.turn
    judge = Judge(engine, rules)
    look = yield from judge.look_after(position, move, TRY_NODES)
    if look.score >= WINNING:
        return Reaction(True, Explanation((remark("wins_too", side),), (move,), shown=1))
    verdict = probe(rules, position.after(move, rules.board))
    loses = (yield from judge.proved(position, look, TRY_NODES)).proved
    kind = "loses_game" if loses else "draws" if verdict and verdict.result is Result.DRAW else "not_it"
    said = Explanation((remark(kind, side, reply=look.line[1]),), look.line[:2], shown=1)
    return Reaction(False, naming_kings(rules, position, said))
