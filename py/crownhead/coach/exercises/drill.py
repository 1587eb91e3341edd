"""The endgame tables, for work that has to give way while an ending is solved."""

from crownhead.coach.judge import Work
from crownhead.engine.search.deepening import STEP_NODES
from crownhead.engine.search.thought import SLICE_NODES
from crownhead.engine.tablebase.endgame import Distances, covers, distances_for, tables_for
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.game import Game
from crownhead.rules.position import Position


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
