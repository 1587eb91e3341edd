"""The ten levels. A weak level sees less far, misjudges positions a little, and overlooks some captures."""

from typing import NamedTuple

from crownhead.engine.scores import DEEPEST, UNLIMITED
from crownhead.text import say


class Level(NamedTuple):
    number: int
    nodes: int  # a budget that is the same on every device; the top level has a time instead
    depth: int = DEEPEST
    noise: int = 0  # each position is misjudged by up to this much
    oversight: int = 0  # the percentage of captures past the horizon that it fails to see
    finishes: bool = True  # it concentrates to finish off a won game
    book: bool = False

    @property
    def blurb(self) -> str:
        return say(f"levels.blurb_{self.number}")

    @property
    def is_timed(self) -> bool:
        return self.nodes == UNLIMITED


LEVELS = (
    Level(1, 200, depth=1, noise=60, oversight=45, finishes=False),
    Level(2, 200, depth=1, noise=52, oversight=17, finishes=False),
    Level(3, 200, depth=1, noise=50, oversight=7),
    Level(4, 200, depth=1, noise=46),
    Level(5, 600, depth=2, noise=48),
    Level(6, 800, depth=3, noise=40),
    Level(7, 1_500, depth=5, noise=28),
    Level(8, 3_500, noise=16),
    Level(9, 20_000, noise=9, book=True),
    Level(10, UNLIMITED, book=True),
)
# On 10×10 these levels misjudge by another amount, which keeps the steps between them even there.
LARGE_BOARD_NOISE = {4: 73, 5: 34, 6: 33, 7: 34, 8: 26, 9: 30}
# A level that is winning, late in the game, searches this much more for each ply without progress, up to a limit.
FINISHING_NODES, MOST_FINISHING_NODES = 6_000, 200_000
