"""How a level chooses its move: a blurred search, and then a second look at the moves that its habit likes better."""

from collections.abc import Callable, Iterator

from crownhead.engine.habits import Taste
from crownhead.engine.levels import Level
from crownhead.engine.scores import UNLIMITED, WIN, is_decided
from crownhead.engine.search.deepening import Deepening
from crownhead.engine.search.move_index import moves_by_index
from crownhead.engine.search.searcher import Searcher
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules

SHOT_DEPTH, SHOT_GAIN = 2, 60
SECOND_LOOK = 4  # times the level's nodes, at most: a repetition can take the first search very deep for nothing


def play_level(
    deepening: Deepening, level: Level, seed: int, rules: Rules, position: Position, spare: Callable[[], Searcher]
) -> Iterator[bool]:
    """`spare` makes another searcher, with which to look for traps."""
    search, forced = deepening.search, len(deepening.allowed) == 1
    search.blur(seed, level.noise, level.oversight, level.carelessness)
    yield from deepening.run(1 if forced else level.depth, level.nodes)
    best = deepening.lines[0]
    if forced or not level.habit or is_decided(best.score):
        return
    taste = Taste(level.habit, rules, position, _ShotFinder(position, spare))
    appeals = [taste.appeal(move) for move in moves_by_index(rules, position)]
    for appeal in sorted({each for each in appeals if each > appeals[best.indexes[0]]}, reverse=True):
        liked = Deepening(search, len(appeals), deepening.aspiration)
        liked.allow([index for index, each in enumerate(appeals) if each == appeal])
        yield from liked.run(best.depth, search.nodes + SECOND_LOOK * level.nodes)
        if liked.lines[0].depth and liked.lines[0].score + level.leaning >= best.score:
            deepening.lines = liked.lines
            return


class _ShotFinder:
    """Says whether the player does better by most of a piece, in a later position, than in the present one."""

    def __init__(self, position: Position, spare: Callable[[], Searcher]) -> None:
        self._position, self._spare = position, spare
        self._ready: tuple[Searcher, int] | None = None

    def __call__(self, position: Position) -> bool:
        if not self._ready:
            search = self._spare()
            self._ready = search, _score(search, self._position, -WIN, WIN) + SHOT_GAIN
        search, aim = self._ready
        return _score(search, position, aim - 1, aim) >= aim


def _score(search: Searcher, position: Position, alpha: int, beta: int) -> int:
    search.set_root([(position.own, position.enemy, position.kings)], position.turn is Side.LIGHT)
    search.begin(SHOT_DEPTH, alpha, beta, -1)
    search.run(UNLIMITED)
    return search.score
