"""A search in progress, which the caller advances a slice at a time."""

from collections.abc import Callable, Generator, Iterator
from math import inf
from typing import NamedTuple

from crownhead.engine.search.deepening import STEP_NODES, Deepening, RootLine
from crownhead.engine.search.move_index import line_of
from crownhead.engine.search.time_management import TimeManager
from crownhead.game import Game
from crownhead.rules.position import Move

SLICE_NODES = 48 * STEP_NODES


class Found(NamedTuple):
    """The best `move`, its `score` for the side to move, the `depth` and `nodes` searched, and the expected `line`."""

    move: Move
    score: int  # for the side to move: see `scores`
    depth: int
    nodes: int
    line: tuple[Move, ...]  # the expected play, starting with `move`


class Timing(NamedTuple):
    clock: Callable[[], float]
    seconds: float = inf  # of work: time between slices does not count
    deadline: float = inf  # on the clock, from now
    thrifty: bool = False  # it may stop early: see `TimeManager`
    spare: float = 0  # on the clock, from now: time that would be lost anyway, so thrift saves none of it


class Thought:
    """A search in progress. It may be dropped at any time, and does not notice later changes to the game."""

    def __init__(self, game: Game, deepening: Deepening, work: Iterator[bool], timing: Timing) -> None:
        """`work` moves `deepening` on, and yields as `Deepening.run` does."""
        self.done = False
        self.has_enough = False  # it would have stopped by now, but for its spare time
        self._rules, self._position = game.rules, game.position
        self._game = game.copy() if game.rules.ending_limits else None
        self._deepening = deepening
        self._work = work
        self._timing = timing
        self._deadline = timing.clock() + timing.deadline
        self._spare_until = timing.clock() + timing.spare if timing.spare else -inf
        self._spent = 0.0
        self._time_manager = TimeManager(deepening, (game.position.dark | game.position.light).bit_count())

    @property
    def move(self) -> Move:
        """`found.move`, without the work of spelling out its line."""
        return line_of(self._rules, self._position, self._deepening.lines[0].indexes[:1])[0]

    @property
    def score(self) -> int:
        return self._deepening.lines[0].score

    @property
    def depth(self) -> int:
        return self._deepening.lines[0].depth

    @property
    def found(self) -> Found:
        """The best so far. It holds a legal move even before the first slice."""
        return self._found(self._deepening.lines[0])

    @property
    def lines(self) -> list[Found]:
        """The best few so far, best first, each with a different move."""
        return sorted(map(self._found, self._deepening.lines), key=lambda found: -found.score)

    def advance(self, nodes: int = SLICE_NODES) -> bool:
        """Work for about this many nodes. Say whether the thought is done."""
        if self.done:
            return True
        clock, seconds, _, thrifty, _ = self._timing
        began = clock() - self._spent
        for ends_depth in self._work:
            now = clock()
            self._spent = now - began
            if thrifty and ends_depth:
                self.has_enough = self._spent >= self._time_manager.last_start() * seconds
            if now >= self._deadline or self._spent >= seconds or (self.has_enough and now >= self._spare_until):
                break
            if not ends_depth:
                nodes -= STEP_NODES
                if nodes <= 0:
                    return False
        self.done = True
        return True

    def slices(self) -> Generator[None, None, Found]:
        """For a caller that is a generator too: `found = yield from thought.slices()`."""
        while not self.advance():
            yield
        return self.found

    def finish(self) -> Found:
        """Work to the end."""
        while not self.advance():
            pass
        return self.found

    def _found(self, line: RootLine) -> Found:
        moves = line_of(self._rules, self._position, line.indexes)
        if self._game and (self._position.kings or any(move.crowns for move in moves)):
            moves = _until_drawn(self._game.copy(), moves)
        return Found(moves[0], line.score, line.depth, self._deepening.search.nodes, moves)


def _until_drawn(game: Game, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The search does not follow an ending's limit that begins within its line, but the game ends there."""
    for count, move in enumerate(moves):
        if game.outcome:
            return moves[:count]
        game.play(move)
    return moves
