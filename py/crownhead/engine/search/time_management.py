"""How much of its time the top level spends on a move: little on a plain one, and all of it on a hard one."""

from crownhead.engine.scores import SMALL_ENDING
from crownhead.engine.search.deepening import Deepening, RootLine

# By the number of depths that the best move has stood. These were tuned in self-play.
SHARES = 2.0, 1.6, 1.2, 0.9, 0.65, 0.5, 0.42, 0.36, 0.3
# A new depth takes about half as long as all before it, so none is begun after the latest share.
EARLIEST, LATEST = 0.1, 0.7
ALARMING_FALL = 12  # in the score, over two depths
# A small ending that has been level for many depths is a draw, in which equal moves take turns to be the best.
DEAD_SHARE, DEAD_SCORE, DEAD_DEPTH = 0.03, 5, 16


class TimeManager:
    def __init__(self, deepening: Deepening, pieces: int) -> None:
        self._deepening, self._pieces = deepening, pieces
        self._bests: list[RootLine] = []
        self._stood = self._nodes = 0

    def last_start(self) -> float:
        """Call at the end of each depth. Once this share of the time is spent, it is not worth beginning another."""
        search, best, before = self._deepening.search, self._deepening.lines[0], self._bests
        self._stood = self._stood + 1 if before and before[-1].indexes[0] == best.indexes[0] else 0
        share = SHARES[min(self._stood, len(SHARES) - 1)]
        if search.first_move_nodes > self._nodes:
            # Moves that are quick to refute are no rivals.
            share *= 0.3 + 1.4 * (search.nodes - search.first_move_nodes) / (search.nodes - self._nodes)
        if len(before) > 1:
            share *= min(max(1 + (before[-2].score - best.score) / ALARMING_FALL, 0.8), 1.8)
        before.append(best)
        self._nodes = search.nodes
        return DEAD_SHARE if self._is_dead() else min(max(share, EARLIEST), LATEST)

    def _is_dead(self) -> bool:
        is_level = all(abs(best.score) <= DEAD_SCORE for best in self._bests[-DEAD_DEPTH // 2 :])
        return is_level and self._pieces <= SMALL_ENDING and len(self._bests) >= DEAD_DEPTH
