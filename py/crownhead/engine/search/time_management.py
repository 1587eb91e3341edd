"""How much of its time the top level spends on a move: little on a plain one, and all of it on a hard one."""

from crownhead.engine.search.deepening import Deepening, RootLine

# By the number of depths that the best move has stood. These were tuned in self-play.
SHARES = 2.0, 1.6, 1.2, 0.9, 0.65, 0.5, 0.42, 0.36, 0.3
# A new depth takes about half as long as all before it, so none is begun after the latest share.
EARLIEST, LATEST = 0.1, 0.7
ALARMING_FALL = 12  # in the score, over two depths


class TimeManager:
    def __init__(self, deepening: Deepening) -> None:
        self._deepening = deepening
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
        return min(max(share, EARLIEST), LATEST)
