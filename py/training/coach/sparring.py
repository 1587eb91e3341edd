"""Seeded games at the engine's lower levels, which make the kinds of mistake that people do."""

from random import Random

from crownhead import Engine, Game, Move
from crownhead.coach.exercises.solutions import without_past
from crownhead.packs import rules_of

LEVELS = (1, 2, 3, 4, 5)
HOPELESS = 400  # a side resigns after two turns at this score
MOST_PLIES = 160


class Sparring:
    def __init__(self, variant: str, seed: int) -> None:
        self.engine = Engine()
        self.game = Game(rules_of(variant))
        self._random = Random(f"{variant} {seed}")
        # Both sides have one level, so that a lead on the board says nothing about who is the better player.
        self._level = self._random.choice(LEVELS)

    @property
    def over(self) -> bool:
        return bool(self.game.outcome) or self.game.can_claim_draw or len(self.game.moves) >= MOST_PLIES

    def next_move(self) -> Move:
        return self.engine.choose(self.game, self._level, self._random.getrandbits(32))


def sparring_game(variant: str, seed: int, nodes: int) -> tuple[Game, list[int]]:
    """A game, and the score before each move by a search of this size."""
    sparring = Sparring(variant, seed)
    game = sparring.game
    scores: list[int] = []
    while not sparring.over:
        score = sparring.engine.search(without_past(game), nodes=nodes).score
        if len(scores) > 1 and max(score, scores[-2]) <= -HOPELESS:
            game.resign()
        else:
            scores.append(score)
            game.play(sparring.next_move())
    return game, scores
