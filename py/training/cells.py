"""Passes over every position of one of the solver's endings. A hot module."""

from array import array

from crownhead.engine import bits
from crownhead.engine.tablebase.solver import Solver
from crownhead.engine.tablebase.wdl import Tablebase


def record(solver: Solver, tables: Tablebase) -> int:
    """Write a solved ending into the tables, but for the compulsory captures. Return its longest distance."""
    longest = 0
    for index in range(solver.size):
        if not solver.set_up(index):
            continue
        own, enemy, kings, light = solver.own, solver.enemy, solver.kings, solver.light
        if solver.moves.captures_optional or not solver.moves.capturers(own, enemy, kings, light):
            code, cell = tables.code(own, enemy, kings), tables.index(own, enemy, kings, light)
            value = solver.results[index] + 2 << 2 * (cell & 3)
            if bits.count(own | enemy) == tables.large_pieces:
                tables.large.cells[tables.large.place(code, cell)] |= value
            else:
                tables.cells[code][cell >> 2] |= value
            longest = max(longest, solver.plies[index])
    return longest


def tally(solver: Solver, tables: Tablebase, counts: "array[int]") -> None:
    """Add up the losses, draws and wins that the tables give with Dark to move. The ending need not be solved."""
    for index in range(0, solver.size, 2):
        if solver.set_up(index):
            counts[tables.result(solver.own, solver.enemy, solver.kings, False) + 1] += 1
