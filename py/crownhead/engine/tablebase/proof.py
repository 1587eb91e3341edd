"""Whether a win in theory is a win under the game's counts of moves.

The tables ignore the counts, which depend on a game's past. A count can only turn a win into a draw. So their draws
are draws, and the side that they call the winner cannot lose, but a win may be promised only in two cases:

- The tables are `sure`: their game counts only quiet moves, and the next capture or man's move comes in time.
- A proof has played it out to the end against every defence, in a `Game`, which keeps each count as the rules do.

Elsewhere `probe` says nothing, and the search takes the tables' win as no more than "at least a draw". It scores a
win only when it has seen the end, with the ending limits followed by `counts`.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from math import inf
from operator import ge, le

from crownhead.engine.scores import WON
from crownhead.engine.tablebase.distances import Distances, distances_for, ending_of, plies_to_progress, result_of
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.game import Game
from crownhead.rules.position import Move, Position

# The plies within which each attempt looks for the end, and the positions after which it gives up. The last attempt
# follows the distances, which can lead the long way round, so the first ones find the quick wins.
ATTEMPTS = (4, 300), (8, 600), (12, 600), (inf, 3000)


def needs_proof(tables: Tablebase, quiet_plies: int) -> bool:
    return not tables.sure or quiet_plies > tables.spare_plies


class Proof:
    """For a game that the tables cover, and call won or lost."""

    def __init__(self, tables: Tablebase, game: Game) -> None:
        self.wins: bool | None = None  # whether the winner in theory really wins, if the proof has found out
        self.move: Move | None = None  # the one that wins in time, or that holds out until the draw
        self._tables, self._game = tables, game.copy()
        self._budget = 0
        self._distances: dict[tuple[int, ...], Distances] = {}
        # For each position, the plies that were left on its counts, and whether they were enough.
        self._known: dict[Position, list[tuple[list[float], bool]]] = defaultdict(list)

    def run(self) -> Iterator[bool]:
        """Yield as a search does."""
        for plies, positions in ATTEMPTS[-1:] if self._tables.sure else ATTEMPTS:
            self.move, self._budget = None, positions
            wins = yield from self._wins(plies)
            if wins or plies == inf:
                self.wins = wins
                return

    def _wins(self, plies: float) -> Generator[bool, None, bool | None]:
        game, position = self._game, self._game.position
        left = [plies, *(countdown.plies_left for countdown in sorted(game.countdowns))]
        for before, won in self._known[position]:
            if all(map(ge if won else le, left, before)):
                return won
        if outcome := game.outcome:
            return outcome.winner is not None
        if (ending := ending_of(position)) not in self._distances:
            self._distances[ending] = distances_for(self._tables, position)
        distances = self._distances[ending]
        yield from distances.solve()
        in_time = distances.plies(position) <= min(plies, 2 * game.rules.quiet_moves - game.quiet_plies)
        if self._tables.sure or not in_time:
            return in_time
        self._budget -= 1
        if self._budget < 0:
            return None
        yield False

        result, board = result_of(self._tables, position), game.rules.board
        sound = [move for move in game.legal_moves if -result_of(self._tables, position.after(move, board)) == result]
        for move in sorted(sound, key=lambda move: result * plies_to_progress(distances, position, move)):
            game.replay([move])
            wins = yield from self._wins(plies - 1)
            game.undo()
            self.move = move if wins == (result == WON) else None
            if wins is None:
                return None
            if self.move:
                break
        self._known[position].append((left, bool(wins)))
        return wins
