"""Does the engine win English endings that are too large for its tables? A champion, who has larger ones, defends."""

from functools import lru_cache, partial
from random import Random

from crownhead import Engine, Game, Move, Rules
from crownhead.engine.player import WINNING
from crownhead.engine.scores import WON, is_decided
from crownhead.engine.tablebase.distances import Distances, ending_of, result_of
from crownhead.engine.tablebase.material import Material
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import generator_of
from crownhead.rules.position import Side
from training.conversion import Chooser, best_move, converts, random_position
from training.endings import whole_tables
from training.players import Player
from training.tally import share_of

DEFENDING_NODES, ATTACKING_NODES = 300_000, 3_000_000
PLAIN_NODES = 2_000  # a win that the shipped tables prove in so few is a shot, and no ending


class Champion(Engine):
    """Perfect within its tables, but for the count of quiet moves, and searching into them from outside."""

    def __init__(self, tables: Tablebase) -> None:
        super().__init__()
        self.tables = tables
        self._distances = lru_cache(maxsize=16)(Distances)  # kings alone take a quarter of a minute, and recur

    def move(self, game: Game, nodes: int) -> Move:
        position = game.position
        if len(game.legal_moves) == 1:
            return game.legal_moves[0]
        if (position.dark | position.light).bit_count() > max(self.tables.most_pieces, self.tables.large_pieces):
            return self.search(game, nodes=nodes).move
        if game.legal_moves[0].captured:
            return max(
                game.legal_moves, key=lambda move: -result_of(self.tables, position.after(move, game.rules.board))
            )
        return best_move(self.tables, game, self._distances(self.tables, *ending_of(*position[:3])))

    def _endings(self, game: Game) -> Tablebase:
        return self.tables


def promising_ending(champion: Champion, pieces: int, random: Random) -> Game:
    """The pieces are shared as evenly as they can be, and none is attacked. The side to move wins, or seems to."""
    rules, fewer = Rules(), pieces // 2
    while True:
        men, enemy_men = random.randint(0, pieces - fewer), random.randint(0, fewer)
        position = random_position(rules, Material(men, pieces - fewer - men, enemy_men, fewer - enemy_men), random)
        own, enemy, kings, light = position.own, position.enemy, position.kings, position.turn is Side.LIGHT
        capturers = generator_of(rules).capturers
        if capturers(own, enemy, kings, light) or capturers(enemy, own, kings, not light):
            continue
        if pieces <= champion.tables.large_pieces and result_of(champion.tables, position) != WON:
            continue
        game = Game(rules, write_fen(position, rules))
        if game.outcome or is_decided(Engine().search(game, nodes=PLAIN_NODES).score):
            continue
        if pieces <= champion.tables.large_pieces or champion.search(game, nodes=DEFENDING_NODES).score >= WINNING:
            return game


def report_large_endings(player: Player, pieces: int, games: int, seed: int) -> str:
    """An ending that the player does not win counts only if the champion can win it in time."""
    champion, starts, random = Champion(whole_tables()), Random(seed), Random(seed)

    def wins(game: Game, choose: Chooser) -> bool:
        return converts(champion.tables, game.copy(), choose, partial(champion.move, nodes=DEFENDING_NODES))

    won, missed, unwinnable = 0, list[str](), 0
    while won + len(missed) < games:
        game = promising_ending(champion, pieces, starts)
        if wins(game, lambda game: player.reply(game, random.getrandbits(32), None).move):
            won += 1
        elif wins(game, partial(champion.move, nodes=ATTACKING_NODES)):
            missed.append(f"\nNot won: {game.start_fen}")
        else:
            unwinnable += 1
    summary = f"Won {won} of {games} endings, {share_of(won, games)}. The champion could not win {unwinnable} others."
    return summary + "".join(missed)
