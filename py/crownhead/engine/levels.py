"""The ten levels. A weak one errs as a person does: it sees less far, misjudges positions, and overlooks some jumps."""

from random import Random
from typing import NamedTuple

from crownhead.engine.habits import Habit
from crownhead.engine.scores import DEEPEST, UNLIMITED
from crownhead.rules.variants import Rules
from crownhead.text import say


class Level(NamedTuple):
    number: int
    nodes: int  # a budget that is the same on every device; the top level has a time instead
    depth: int = DEEPEST
    noise: int = 0  # each position is misjudged by up to this much, though never by a whole piece
    habit: Habit | None = None
    leaning: int = 0  # how much it gives up for its habit
    oversight: int = 0  # the percentage of backward, distant and uncovered jumps that it fails to foresee
    carelessness: int = 0  # the same for the plainest jump: that of the piece just moved, by the one facing it
    finishes: bool = True  # it concentrates to finish off a won game
    book: bool = False

    @property
    def blurb(self) -> str:
        return say(f"levels.blurb_{self.number}")

    @property
    def is_timed(self) -> bool:
        return self.nodes == UNLIMITED


LEVELS = (
    Level(1, 200, 1, 60, Habit.OPEN_DOOR, 110, oversight=78, carelessness=40, finishes=False),
    Level(2, 200, 1, 60, Habit.KINGS, 100, oversight=46, carelessness=7, finishes=False),
    Level(3, 200, 1, 60, Habit.EDGES, 110, oversight=60),
    Level(4, 200, 1, 60, Habit.BACK_ROW, 100),
    Level(5, 600, 2, 34, Habit.TRADES, 56),
    Level(6, 800, 3, 37, Habit.TRAPS, 56),
    Level(7, 1_500, 5, 32, Habit.THREATS, 45),
    Level(8, 6_000, DEEPEST, 18, Habit.CENTRE, 20),
    Level(9, 20_000, DEEPEST, 8, Habit.NO_TRADES, 12, book=True),
    Level(10, UNLIMITED, book=True),
)
# A 10×10 game is longer and seldom drawn, so the same differences count for more. These keep the steps even there.
LARGE_BOARD_LEVELS = (
    LEVELS[0]._replace(oversight=68, carelessness=23),
    LEVELS[1]._replace(oversight=37, carelessness=3),
    LEVELS[2]._replace(oversight=25),
    LEVELS[3]._replace(noise=23, leaning=42),
    LEVELS[4]._replace(noise=17, leaning=28),
    LEVELS[5]._replace(noise=15, leaning=23),
    LEVELS[6]._replace(nodes=2_500, noise=12, leaning=17),
    LEVELS[7]._replace(nodes=10_000, noise=7, leaning=9),
    LEVELS[8]._replace(nodes=40_000, noise=3, leaning=6),
    LEVELS[9],
)
# A level that is winning, late in the game, searches this much more for each ply without progress, up to a limit.
FINISHING_NODES, MOST_FINISHING_NODES = 6_000, 200_000
# The weaker of two levels' slips count for more, so halfway between them takes two moves in three by the stronger.
MIX = 0.6


def player_at(level: float, rules: Rules, random: Random) -> Level:
    """The level that makes one move. A strength between two levels plays a share of its moves as each."""
    number, share = divmod(level, 1)
    levels = LARGE_BOARD_LEVELS if rules.size == 10 else LEVELS
    return levels[int(number) - 1 + (share > 0 and random.random() < share**MIX)]
