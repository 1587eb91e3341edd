"""A puzzle's solution, and what is said of it."""

from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.stories import Continuation
from crownhead.rules.position import Move
from crownhead.text import say


def solution_of(puzzle: Puzzle) -> tuple[Move, ...]:
    return tuple(map(puzzle.game().play, puzzle.moves))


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
