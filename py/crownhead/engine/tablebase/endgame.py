"""Perfect play in the English endings that the tables cover."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from crownhead.engine.scores import DRAWN, NOT_LOADED, plies_to_end
from crownhead.engine.sealed import DamagedError, unseal
from crownhead.engine.search.deepening import STEP_NODES, Deepening
from crownhead.engine.search.move_index import moves_by_index
from crownhead.engine.tablebase import arrivals
from crownhead.engine.tablebase.blocks import BlockCache
from crownhead.engine.tablebase.material import LARGE_PIECES, MOST_PIECES
from crownhead.engine.tablebase.solver import Solver
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.packs import path_of
from crownhead.rules.moves import legal_moves
from crownhead.rules.per_thread import per_thread
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

FOLDER = path_of(Rules(), "tables")
LARGE_FOLDER = Path(os.environ.get("CROWNHEAD_SIX_PIECES") or FOLDER / "six")
CACHED_BLOCKS = 2048  # 8 MB
RULES = Rules()
# Three kings against two would take seconds to solve on a device, so their distances are shipped.
SHIPPED_KINGS = 3, 2
SHIPPED_FILE, SHIPPED_KIND, SHIPPED_VERSION = "3K-2K-plies.bin", b"CHDZ", 1
TIE_BREAK_NODES = 10_000
FINISH_NODES = 300_000


class Result(StrEnum):
    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"


class Verdict(NamedTuple):
    result: Result  # for the side to move, without the 40-move rule


@per_thread()
def _tables_in(folder: Path) -> Tablebase:
    return Tablebase(folder)


@per_thread()
def _large_tables_in(folder: Path) -> BlockCache:
    return BlockCache(folder, LARGE_PIECES, CACHED_BLOCKS)


@per_thread(maxsize=1)
def _looked_at(folder: Path, large_folder: Path, _changes: int) -> Tablebase:
    tables = _tables_in(folder)
    if tables.most_pieces < MOST_PIECES:
        tables.look_for_files()
    tables.large_pieces = 0
    if tables.most_pieces == MOST_PIECES and large_folder.is_dir():
        large = _large_tables_in(large_folder)
        large.look_for_files()
        tables.use_large(large)
    return tables


def tables_for(rules: Rules) -> Tablebase | None:
    """The tables that have arrived so far, if they are for these rules."""
    if rules != RULES:
        return None
    arrivals.files_changed()  # polling: delete this line once whatever fetches the files makes the call
    return _looked_at(FOLDER, LARGE_FOLDER, arrivals.count)


def covers(tables: Tablebase, position: Position) -> bool:
    """Whether they give the way to the win as well as the result, which the large ones do not."""
    return bool(position.enemy) and (position.dark | position.light).bit_count() <= tables.most_pieces


def result_of(tables: Tablebase, position: Position) -> int:
    return tables.result(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)


def probe(rules: Rules, position: Position) -> Verdict | None:
    tables = tables_for(rules)
    pieces = (position.dark | position.light).bit_count()
    if tables is None or not position.enemy or pieces > max(tables.most_pieces, tables.large_pieces):
        return None
    result = result_of(tables, position)
    return None if result == NOT_LOADED else Verdict(tuple(Result)[result + 1])


class Distances:
    """Plies to the next capture or man's move, for every position with the same men and numbers of kings."""

    def __init__(self, tables: Tablebase, dark_men: int, light_men: int, dark_kings: int, light_kings: int) -> None:
        # Without men the colours can change places, so one table serves both.
        self._swapped = not (dark_men or light_men) and light_kings > dark_kings
        kings = (light_kings, dark_kings) if self._swapped else (dark_kings, light_kings)
        self._solver = Solver(tables, *kings)
        self._shipped = b""
        if kings == SHIPPED_KINGS:
            with suppress(OSError, DamagedError):
                self._shipped = unseal(SHIPPED_KIND, SHIPPED_VERSION, (tables.folder / SHIPPED_FILE).read_bytes())
        if not self._shipped:
            self._solver.place_men(dark_men, light_men)

    def solve(self) -> Iterator[bool]:
        """Do what is left of the work, yielding as a search does. If it is dropped, the next call goes on with it."""
        while not (self._shipped or self._solver.run(STEP_NODES)):
            yield False

    def plies(self, position: Position) -> int:
        light = (position.turn is Side.LIGHT) != self._swapped
        index = self._solver.index(position.own, position.enemy, position.kings, light)
        return (self._shipped or self._solver.plies)[index]


_distances = per_thread(maxsize=2)(Distances)


def distances_for(tables: Tablebase, position: Position) -> Distances:
    dark, light, kings, _ = position
    return _distances(tables, dark & ~kings, light & ~kings, (dark & kings).bit_count(), (light & kings).bit_count())


def plies_to_progress(distances: Distances, position: Position, move: Move) -> int:
    """After this move, and counting it: none if it is itself a capture or a man's move."""
    quiet = not move.captured and position.kings & RULES.board.bit[move.start]
    return distances.plies(position.after(move, RULES.board)) + 1 if quiet else 0


def play_ending(deepening: Deepening, tables: Tablebase, position: Position) -> Iterator[bool]:
    """The work of choosing a move that the tables cover. At every pause, the move in hand keeps the result."""
    moves = moves_by_index(RULES, position)
    after = [position.after(move, RULES.board) for move in moves]
    result = result_of(tables, position)
    sound = [index for index, reached in enumerate(after) if -result_of(tables, reached) == result]
    deepening.allow(sound)
    yield from deepening.run(nodes=STEP_NODES)

    if result == DRAWN:
        merits = [_share_of_errors(tables, after[index]) for index in sound]
    else:
        distances = distances_for(tables, position)
        yield from distances.solve()
        merits = [-result * plies_to_progress(distances, position, moves[at]) for at in sound]
    deepening.allow(_best(sound, merits))
    yield from deepening.run(nodes=TIE_BREAK_NODES)

    if result != DRAWN:
        # The quickest capture may be a sacrifice. When the end itself is in sight, go by the distance to that.
        to_the_end = Deepening(deepening.search, len(moves), deepening.aspiration)
        to_the_end.allow(sound)
        for ends_depth in to_the_end.run(nodes=FINISH_NODES):
            if ends_depth and plies_to_end(to_the_end.lines[0].score):
                deepening.lines = list(to_the_end.lines)
            yield ends_depth


def _share_of_errors(tables: Tablebase, position: Position) -> float:
    """How many of the moves in a drawn position lose."""
    results = [result_of(tables, position.after(move, RULES.board)) for move in legal_moves(RULES, position)]
    return 1 - results.count(DRAWN) / len(results)


def _best(indexes: Sequence[int], merits: Sequence[float]) -> list[int]:
    return [index for index, merit in zip(indexes, merits, strict=True) if merit == max(merits)]
