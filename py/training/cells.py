"""Passes over every position of one of the solver's endings. A hot module."""

from array import array

from crownhead.engine import bits
from crownhead.engine.tablebase.solver import Solver
from crownhead.engine.tablebase.wdl import Tablebase


def record(solver: Solver, tables: Tablebase) -> int:
    """Write a solved ending into the tables, but for the positions with a capture. Return its longest distance."""
    longest = 0
    for index in range(solver.size):
        if solver.set_up(index) and not solver.moves.capturers(solver.own, solver.enemy, solver.kings, solver.light):
            own, enemy, kings, value = solver.own, solver.enemy, solver.kings, solver.results[index] + 2
            if bits.count(own | enemy) == tables.large_pieces:
                cell = tables.index(own, enemy, kings, solver.light)
                tables.large.cells[tables.large.place(tables.code(own, enemy, kings), cell)] |= value << 2 * (cell & 3)
            else:
                cell = tables.cell(own, enemy, kings, solver.light)
                tables.cells[cell >> 2] |= value << 2 * (cell & 3)
            longest = max(longest, solver.plies[index])
    return longest


def tally(solver: Solver, tables: Tablebase, counts: "array[int]") -> None:
    """Add up the losses, draws and wins that the tables give with Dark to move. The ending need not be solved."""
    for index in range(0, solver.size, 2):
        if solver.set_up(index):
            counts[tables.result(solver.own, solver.enemy, solver.kings, False) + 1] += 1
