"""When the computer offers to resign, or a draw. It makes each offer once a game, after its own move."""

from typing import TYPE_CHECKING

from crownhead.app.scheduler import Steps
from crownhead.engine.levels import LEVELS
from crownhead.engine.scores import DECISIVE, plies_to_end
from crownhead.game import Game
from crownhead.store.played_game import Offer

if TYPE_CHECKING:
    from crownhead.engine.player import Engine

FIRST_TO_OFFER = len(LEVELS) // 2  # the levels below let a child take the last piece
NODES = 20_000
LAST_PLIES = 3  # an end that is this near is left to the player
SHUFFLING_PLIES, DEAD_LEVEL = 10, 20


def find_offer(engine: "Engine", game: Game, made: dict[Offer, int]) -> Steps[Offer | None]:
    """With the player to move. Only what the board shows anyway can prompt one, so an offer hints at no move."""
    if game.can_claim_draw or any(move.captured for move in game.legal_moves):
        return None
    resigns, draws = "resign" not in made and _is_far_ahead(game), "draw" not in made and _is_played_out(game)
    if not (resigns or draws):
        return None
    score = (yield from engine.analyse(game, lines=1, nodes=NODES).slices()).score
    if resigns and score >= DECISIVE and plies_to_end(score) not in range(LAST_PLIES + 1):
        return "resign"
    return "draw" if draws and abs(score) <= DEAD_LEVEL else None


def _is_far_ahead(game: Game) -> bool:
    """By half as many pieces again, and by more where a flying king has to be caught."""
    position = game.position
    own, enemy = position.own.bit_count(), position.enemy.bit_count()
    flying = (position.enemy & position.kings).bit_count() * game.rules.flying_kings
    return own - enemy >= max(2, enemy / 2) + 2 * flying


def _is_played_out(game: Game) -> bool:
    """Two thirds of the pieces are gone, and only kings have been moving."""
    pieces = (game.position.dark | game.position.light).bit_count()
    return 3 * pieces <= 2 * game.rules.board.men_a_side and game.quiet_plies >= SHUFFLING_PLIES
