"""Iterative deepening: pass after pass of the search, each one ply deeper, for one line or several."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crownhead.engine.scores import DEEPEST, KNOWN, UNLIMITED, WIN, plies_to_end
from crownhead.engine.search.searcher import Searcher

STEP_NODES = 2048  # between looks at the clock


class RootLine(NamedTuple):
    indexes: Sequence[int]  # each move's index among the generated moves
    score: int
    depth: int


class Deepening:
    """`lines` holds the best that is known so far, best first. Before the search it holds one line of depth 0."""

    def __init__(self, search: Searcher, moves: int, aspiration: int) -> None:
        """Choose among the root's `moves` moves."""
        self.search = search
        self.aspiration = aspiration
        self.allowed: Sequence[int] = range(moves)
        self.barred: list[int] = []
        self.lines = [RootLine([0], 0, 0)]

    def allow(self, indexes: Sequence[int]) -> None:
        """Narrow the choice to these moves."""
        self.barred += [index for index in self.allowed if index not in indexes]
        self.allowed = indexes
        if self.lines[0].indexes[0] not in indexes:
            self.lines = [self.lines[0]._replace(indexes=indexes[:1])]

    def run(self, depth: int = DEEPEST, nodes: int = UNLIMITED, lines: int = 1) -> Iterator[bool]:
        """Yield False every STEP_NODES nodes and True after each depth, until a limit is reached or all is proven."""
        for now in range(1, min(depth, DEEPEST) + 1):
            for rank in range(min(lines, len(self.allowed))):
                yield from self._find_line(rank, now, nodes)
                if self.search.nodes >= nodes:
                    return
            self.lines.sort(key=lambda line: -line.score)
            yield True
            # Reductions can hide a quicker win, so look a little further than the one in hand.
            if all((plies_to_end(line.score) or DEEPEST) + 4 <= now for line in self.lines):
                return

    def _find_line(self, rank: int, depth: int, nodes: int) -> Iterator[bool]:
        """Find the best move but for those of the first `rank` lines, widening the window until it holds the score."""
        search = self.search
        search.barred = self.barred + [line.indexes[0] for line in self.lines[:rank]]
        alpha, beta, width = -WIN, WIN, self.aspiration
        if width and depth > 3 and abs(expected := self.lines[rank].score) < KNOWN:
            alpha, beta = expected - width, expected + width
        while True:
            search.begin(depth, alpha, beta, self.lines[rank].indexes[0] if rank < len(self.lines) else -1)
            while not search.run(min(nodes, (search.nodes // STEP_NODES + 1) * STEP_NODES)):
                self._note(rank, depth)
                if search.nodes >= nodes:
                    return
                yield False
            self._note(rank, depth)
            width *= 3
            if search.score <= alpha:
                alpha = max(search.score - width, -WIN)
            elif search.score >= beta:
                beta = min(search.score + width, WIN)
            else:
                return

    def _note(self, rank: int, depth: int) -> None:
        """Take up the pass's best line, if it has one yet. The line that it displaces moves down."""
        if indexes := self.search.line():
            # A pass that breaks out of its window gives only the start of a line, which may be known further.
            whole = next((line.indexes for line in self.lines if line.indexes[: len(indexes)] == indexes), indexes)
            others = [line for line in self.lines[rank:] if line.indexes[0] != indexes[0]]
            self.lines[rank:] = [RootLine(whole, self.search.score, depth), *others][: max(len(self.lines) - rank, 1)]
