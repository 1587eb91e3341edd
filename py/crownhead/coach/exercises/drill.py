"""An ending played against the tables, with each of the reader's moves judged exactly."""

from enum import StrEnum
from typing import NamedTuple

from crownhead.coach.judge import Work
from crownhead.engine.scores import DRAWN, LOST
from crownhead.engine.search.deepening import STEP_NODES
from crownhead.engine.search.thought import SLICE_NODES
from crownhead.engine.tablebase.endgame import Distances, covers, distances_for, result_of, tables_for
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.game import Game
from crownhead.rules.position import Position
from crownhead.text import say


class Slip(StrEnum):
    """How a move threw the result away."""

    DRAWS = "draws"
    LOSES = "loses"
    TOO_SLOW = "too_slow"  # it wins in theory, but not within the 40-move rule


class Ruling(NamedTuple):
    slip: Slip | None
    closer: bool | None = None  # to the win than ever before; False if no closer than a move ago; None if neither


def tables_covering(game: Game) -> Tablebase | None:
    """None until the tables for this many pieces have arrived."""
    tables = tables_for(game.rules)
    return tables if tables and covers(tables, game.position) else None


def solved(tables: Tablebase, position: Position) -> Work[Distances]:
    distances = distances_for(tables, position)
    for steps, _ in enumerate(distances.solve()):
        if steps % (SLICE_NODES // STEP_NODES) == 0:
            yield
    return distances


def rule_on(game: Game, tables: Tablebase, must_win: bool) -> Work[Ruling]:
    """Judge the move just played. This may have to solve an ending."""
    if outcome := game.outcome:  # a move can end the game only by winning it, or by the 40-move rule
        return Ruling(Slip.TOO_SLOW if must_win and not outcome.winner else None)
    result = result_of(tables, game.position)  # for the opponent
    if result != LOST:
        return Ruling(Slip.LOSES if result != DRAWN else Slip.DRAWS if must_win else None)
    if not must_win:
        return Ruling(None)
    distances = yield from solved(tables, game.position)
    # Distances can be compared only while nothing has been taken and no man has moved.
    *earlier, plies = map(distances.plies, game.positions[-1 - game.quiet_plies :])
    if plies > game.countdowns[0].plies_left:
        return Ruling(Slip.TOO_SLOW)
    if earlier and plies < min(earlier):
        return Ruling(None, True)
    return Ruling(None, False if len(earlier) > 1 and plies >= earlier[-2] else None)


def ruling_text(ruling: Ruling, moves_to_hold: int | None = None) -> str:
    if ruling.slip:
        return say(f"learn.slip.{ruling.slip}")
    if moves_to_hold:
        return say("learn.holding", count=moves_to_hold)
    return say("learn.winning" if ruling.closer is None else "learn.closer" if ruling.closer else "learn.no_closer")
