"""Building the endgame tables."""

import os
from array import array
from functools import cache
from pathlib import Path

import numpy as np

from crownhead.engine.sealed import DamagedError, seal
from crownhead.engine.tablebase.blocks import BlockCache, blocks_in, write_blocks
from crownhead.engine.tablebase.endgame import FOLDER, SHIPPED_FILE, SHIPPED_KIND, SHIPPED_KINGS, SHIPPED_VERSION
from crownhead.engine.tablebase.material import LARGE_PIECES, MOST_PIECES, Material, materials, materials_of, placements
from crownhead.engine.tablebase.solver import Solver
from crownhead.engine.tablebase.wdl import KIND, VERSION, Tablebase
from crownhead.rules.variants import Rules
from training.cells import record, tally
from training.runs import RUNS, write_whole

ALL_STEPS = (1 << 31) - 1
SIX_PIECES = Path(os.environ.get("CROWNHEAD_SIX_PIECES") or RUNS / "six-pieces")


def arrangements(material: Material) -> list[tuple[int, int]]:
    """Every way to place Dark's and Light's men. A man's move leads to an earlier one."""
    board = Rules().board
    dark = [men for men in reversed(placements(material.men)) if not men & board.light_back_row]
    light = [men for men in placements(material.enemy_men) if not men & board.dark_back_row]
    return [(ours, theirs) for ours in dark for theirs in light if not ours & theirs]


def build_tables(folder: Path, most_pieces: int = MOST_PIECES) -> None:
    """Solve every ending from nothing, and write a file for each material."""
    tables = Tablebase(folder)
    for material in materials():
        turned = material.turned
        if material.pieces > most_pieces or turned > material:
            continue
        spans = {each: tables.span(each) for each in (material, turned)}
        solver = solve(tables, material)
        for each, cells in spans.items():
            write_whole(folder / each.file_name, seal(KIND, VERSION, fill_gaps(cells)))
        if material == (0, SHIPPED_KINGS[0], 0, SHIPPED_KINGS[1]):
            write_whole(folder / SHIPPED_FILE, seal(SHIPPED_KIND, SHIPPED_VERSION, bytes(solver.plies)))


def build_large_tables(folder: Path, pieces: int = LARGE_PIECES) -> None:
    """Solve each ending of this many pieces whose files are not there yet, from the shipped tables for fewer."""
    tables = Tablebase(FOLDER)
    tables.look_for_files()
    folder.mkdir(parents=True, exist_ok=True)
    for material in materials_of(pieces):
        both = {material, material.turned}
        if material.turned > material or all((folder / each.file_name).exists() for each in both):
            continue
        # Room for the two tables, and for those that a crowning by either side leads to.
        large = BlockCache(folder, pieces, 4 * max(map(blocks_in, materials_of(pieces))))
        large.look_for_files()
        blocks = {each: large.begin_table(each) for each in both}
        tables.use_large(large)
        solve(tables, material)
        if large.failures:
            raise DamagedError(f"A table in {folder} is damaged. Delete the folder, and start again.")
        for each in both:
            write_whole(folder / each.file_name, write_blocks(map(fill_gaps, blocks[each])))


@cache
def whole_tables() -> Tablebase:
    """The shipped tables and the six-piece ones, which are made if need be, with a cache that can hold them all."""
    build_large_tables(SIX_PIECES)
    tables = Tablebase(FOLDER)
    tables.look_for_files()
    large = BlockCache(SIX_PIECES, LARGE_PIECES, sum(map(blocks_in, materials_of(LARGE_PIECES))))
    large.look_for_files()
    tables.use_large(large)
    return tables


def solve(tables: Tablebase, material: Material) -> Solver:
    """Write a material's results into the tables, for either side to move."""
    solver, longest = Solver(tables, material.kings, material.enemy_kings), 0
    for men in arrangements(material):
        solver.place_men(*men)
        solver.run(ALL_STEPS)
        longest = max(longest, record(solver, tables))
    print(f"{material.name}: at most {longest} plies to the next capture or man's move", flush=True)
    return solver


def fill_gaps(packed: memoryview) -> bytes:
    """Give the cells that are never read the commonest result round them, so that they compress well."""
    shifts = np.array([0, 2, 4, 6], np.uint8)
    cells = np.frombuffer(packed, np.uint8)[:, None] >> shifts & 3
    cells[cells == 0] = 1 + np.bincount(cells.ravel(), minlength=4)[1:].argmax()
    return bytes(np.bitwise_or.reduce(cells << shifts, axis=1))


def census(tables: Tablebase, material: Material) -> tuple[int, ...]:
    """How many positions the tables call lost, drawn and won."""
    solver, counts = Solver(tables, material.kings, material.enemy_kings), array("q", [0, 0, 0])
    for men in arrangements(material):
        solver.place_men(*men)
        tally(solver, tables, counts)
    return tuple(counts)
