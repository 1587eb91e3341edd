"""How often a search sees the published result of a book's problems. The books are other people's, and stay outside."""

from collections.abc import Callable, Sequence
from pathlib import Path

from crownhead import Game, read_pdn
from crownhead.engine.player import WINNING
from crownhead.pdn.tree import DRAWN, FIRST_WINS, UNFINISHED
from training.tally import share_of

FEWEST_PIECES = 6


def problems_in(path: Path) -> list[tuple[Game, int]]:
    """The positions that are too large for the shipped tables, with 1, 0 or -1 for the side to move."""
    found = []
    for record in read_pdn(path.read_bytes()):
        game = Game(record.rules, record.game.start_fen)
        pieces = (game.position.dark | game.position.light).bit_count()
        if pieces >= FEWEST_PIECES and record.result != UNFINISHED and not game.outcome:
            mover_wins = (record.result == FIRST_WINS) == (game.turn is record.rules.first)
            found.append((game, 0 if record.result == DRAWN else 1 if mover_wins else -1))
    return found


def report_problems(score_of: Callable[[Game], int], paths: Sequence[Path]) -> str:
    problems = [problem for path in paths for problem in problems_in(path)]
    if not problems:
        raise ValueError(f"--pdn must name files with problems of {FEWEST_PIECES} pieces or more, and their results.")
    scores = [(score_of(game), result) for game, result in problems]
    seen = sum((score >= WINNING) - (score <= -WINNING) == result for score, result in scores)
    return f"Saw the published result in {seen} of {len(problems)} problems, {share_of(seen, len(problems))}"
