"""The switches of the search. docs/strength.md says how to test a change to one."""

from typing import NamedTuple


class EngineSettings(NamedTuple):
    """A margin of zero turns its feature off."""

    weights: str = "shipped"  # or "none" for the hand-written evaluation, a set's name, or a file's path
    tables: bool = True
    book: bool = True
    history: bool = True  # try first the steps that have been best elsewhere
    aspiration: int = 20  # half the width of the first window around the last score
    reductions: int = 100  # how much less deeply late moves are searched, in hundredths of log(depth) * log(moves)
    probcut_margin: int = 7  # for each ply of depth: the lead at which a shallow search stands in for a deep one
    extend_forced: bool = True  # an only move costs no depth
    extend_threats: bool = True  # search one more ply when the last one ends with a piece attacked
    context: bool = True  # go more by how steps have done with the same pieces round them
    lmp_margin: int = 15  # for each of the last two plies: the deficit at which steps that meet no piece are skipped
    habits: bool = True  # the levels' own ways of playing
