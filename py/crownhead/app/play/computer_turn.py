"""The computer's turn: a search in slices, and a natural moment before the move."""

from random import Random

from crownhead.app.host import Host
from crownhead.app.pause import Pause
from crownhead.records.played_game import PlayedGame
from crownhead.rules.position import Move

FORCED_PAUSE = 0.35
PAUSE = 0.55, 1.0
HOP_SECONDS = 0.2  # the page takes about this long to show each hop of the player's move


class ComputerTurn:
    """It belongs to one position. Dropping it is what makes sure that a stale answer is never played."""

    def __init__(self, host: Host, played: PlayedGame) -> None:
        game = played.game
        seed = played.seed + played.ply
        forced = len({move.effect for move in game.legal_moves}) == 1
        pause = FORCED_PAUSE if forced else Random(seed).uniform(*PAUSE)
        pause += HOP_SECONDS * (len(game.moves[-1].path) - 2) if game.moves else 0
        budget = played.clock.budget(game.turn, played.ply) if played.clock else None
        self._pause = Pause(host, min(pause, budget or pause))
        self._searched = forced
        self._thought = host.engine.think(
            game, level=played.level, seed=seed, seconds=host.settings["seconds"], deadline=budget
        )

    @property
    def best(self) -> Move:
        """The move that it would play now."""
        return self._thought.found.move

    def wait(self) -> int:
        """The milliseconds until `advance` has something to do."""
        return self._pause.left if self._searched else 0

    def advance(self) -> bool:
        """Search one slice. Say whether it is time to move."""
        self._searched = self._searched or self._thought.advance()
        return self._searched and self.wait() == 0
