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
    Level(1, 200, 1, 60, Habit.OPEN_DOOR, 110, oversight=60, carelessness=22, finishes=False),
    Level(2, 200, 1, 60, Habit.KINGS, 100, oversight=42, carelessness=4, finishes=False),
    Level(3, 200, 1, 60, Habit.EDGES, 110, oversight=45),
    Level(4, 200, 1, 60, Habit.BACK_ROW, 100),
    Level(5, 600, 2, 42, Habit.TRADES, 62),
    Level(6, 800, 3, 40, Habit.TRAPS, 60),
    Level(7, 1_500, 5, 30, Habit.THREATS, 45),
    Level(8, 3_500, DEEPEST, 20, Habit.CENTRE, 22),
    Level(9, 20_000, DEEPEST, 8, Habit.NO_TRADES, 12, book=True),
    Level(10, UNLIMITED, book=True),
)
# On 10×10 these levels misjudge by another amount, which keeps the steps between them even there.
LARGE_BOARD_NOISE: dict[int, int] = {}
# A level that is winning, late in the game, searches this much more for each ply without progress, up to a limit.
FINISHING_NODES, MOST_FINISHING_NODES = 6_000, 200_000


def player_at(level: float, rules: Rules, random: Random) -> Level:
    """The level that makes one move. A strength between two levels plays a share of its moves as each."""
    number, share = divmod(level, 1)
    player = LEVELS[int(number) - 1 + (share > 0 and random.random() < share)]
    return player._replace(noise=LARGE_BOARD_NOISE.get(player.number, player.noise)) if rules.size == 10 else player
