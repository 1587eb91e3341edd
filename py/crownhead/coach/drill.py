"""An ending played against the tables, with each of the reader's moves judged exactly."""

from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from crownhead.engine.endgame import covers, distances_for, result_of, tables_for
from crownhead.engine.scores import DRAWN, LOST
from crownhead.engine.tables import Tables
from crownhead.game import Game


class Slip(StrEnum):
    """How a move threw the result away."""

    DRAWS = "draws"
    LOSES = "loses"
    TOO_SLOW = "too_slow"  # it wins in theory, but not within the 40-move rule


class Judgement(NamedTuple):
    slip: Slip | None
    plies: int | None = None  # in a win, until a piece is taken or a man moves


def tables_covering(game: Game) -> Tables | None:
    """None until the tables for this many pieces have arrived."""
    tables = tables_for(game.rules)
    return tables if tables and covers(tables, game.position) else None


def judge(game: Game, tables: Tables, must_win: bool) -> Generator[bool, None, Judgement]:
    """Judge the move just played. This may have to solve an ending, so it yields as a search does."""
    if outcome := game.outcome:  # a move can end the game only by winning it, or by the 40-move rule
        return Judgement(Slip.TOO_SLOW if must_win and not outcome.winner else None)
    result = result_of(tables, game.position)  # for the opponent
    if result != LOST:
        return Judgement(Slip.LOSES if result != DRAWN else Slip.DRAWS if must_win else None)
    if not must_win:
        return Judgement(None)
    distances = distances_for(tables, game.position)
    yield from distances.solve()
    plies = distances.plies(game.position)
    return Judgement(Slip.TOO_SLOW if plies > game.countdowns[0].plies_left else None, plies)
