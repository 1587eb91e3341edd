"""The switches of the search. docs/strength.md says how to test a change to one."""

from typing import NamedTuple


class Pruning(NamedTuple):
    """How selective a search is. A margin is for each ply of depth, and zero turns its feature off.

    The levels were rated, and the coach and the exercises proved, with these values, so they stay as they are.
    """

    aspiration: int = 20  # half the width of the first window around the last score
    reductions: int = 100  # how much less deeply late moves are searched, in hundredths of log(depth) * log(moves)
    deficit_reductions: int = 0  # hundredths of a ply more, for each point by which the move seems to fall short
    unreduced: int = 1  # the plies that a reduction must leave
    probcut_margin: int = 7  # the lead at which a shallow search stands in for a deep one
    probcut_capture: int = 7  # the same where there is a capture to make
    probcut_base: int = 0  # is added to either
    futility_margin: int = 0  # the lead at which the evaluation does: reverse futility pruning
    table_margin: int = 0  # the lead at which a stored search does, for each ply that it lacks
    lmp_margin: int = 15  # the deficit at which steps that meet no piece are skipped
    lmp_depth: int = 1  # the most plies that such a step would have been searched further


NO_PRUNING = Pruning(aspiration=0, reductions=0, probcut_margin=0, lmp_margin=0)
# For the most strength in a given time.
TIMED_PRUNING = Pruning(
    aspiration=10,
    reductions=110,
    deficit_reductions=6,
    unreduced=0,
    probcut_margin=2,
    probcut_capture=8,
    probcut_base=10,
    futility_margin=10,
    table_margin=6,
    lmp_margin=14,
    lmp_depth=4,
)


class EngineSettings(NamedTuple):
    weights: str = "shipped"  # or "none" for the hand-written evaluation, a set's name, or a file's path
    tables: bool = True
    book: bool = True
    habits: bool = True  # the levels' own ways of playing
    history: bool = True  # try first the steps that have been best elsewhere
    context: bool = True  # go more by how steps have done with the same pieces round them
    extend_forced: bool = True  # an only move costs no depth
    extend_threats: bool = True  # search one more ply when the last one ends with a piece attacked
    pruning: Pruning = Pruning()  # in a search of so many nodes or plies
    timed_pruning: Pruning = TIMED_PRUNING  # in any other
