"""Does the engine win the endings that can be won? It plays sampled ones against the solver's best defence."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean

from crownhead import Game, Move, Rules, Side
from crownhead.engine.scores import WON
from crownhead.engine.tablebase.distances import Distances, distances_for, plies_to_progress, result_of
from crownhead.engine.tablebase.material import Material, materials, materials_of
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position
from training.endings import pack_tables
from training.players import Player

Chooser = Callable[[Game], Move]


def random_position(rules: Rules, material: Material, random: Random) -> Position:
    """Any position with this material, with either colour to move."""
    board, turn = rules.board, random.choice(list(Side))
    while True:
        squares = iter(random.sample(board.squares, material.pieces))
        men, kings, enemy_men, enemy_kings = (board.mask([next(squares) for _ in range(n)]) for n in material)
        own, enemy = men | kings, enemy_men | enemy_kings
        dark, light = (own, enemy) if turn is Side.DARK else (enemy, own)
        all_men = men | enemy_men
        if not all_men & (dark & board.light_back_row | light & board.dark_back_row):
            return Position(dark, light, kings | enemy_kings, turn)


def won_ending(tables: Tablebase, among: Sequence[Material], random: Random) -> Game:
    """A game that the side to move wins in theory, but in which it has no capture to make."""
    while True:
        position = random_position(tables.rules, random.choice(among), random)
        if any(move.captured for move in legal_moves(tables.rules, position)):
            continue
        if result_of(tables, position) == WON:
            return Game(tables.rules, write_fen(position, tables.rules))


def best_move(tables: Tablebase, game: Game, distances: Distances | None = None) -> Move:
    """The best result, and then the winner's shortest way to a capture or man's move, or the loser's longest."""
    position = game.position
    distances = distances or distances_for(tables, position)
    for _ in distances.solve():
        pass

    def merit(move: Move) -> tuple[int, int]:
        result = -result_of(tables, position.after(move, game.rules.board))
        return result, (-1 if result == WON else 1) * plies_to_progress(distances, position, move)

    return max(game.legal_moves, key=merit)


def converts(tables: Tablebase, game: Game, choose: Chooser, defend: Chooser | None = None) -> bool:
    """Play the game out, with `choose` for the side to move. The defender claims any repetition."""
    attacker, defend = game.turn, defend or partial(best_move, tables)
    while not game.outcome and not game.can_claim_draw:
        game.play(choose(game) if game.turn is attacker else defend(game))
    return game.outcome is not None and game.outcome.winner is attacker


def report_endings(player: Player, pieces: int, games: int, seed: int) -> str:
    """With `pieces` at 4, English endings of up to four pieces or three kings against two. At 5, of five."""
    tables, random = pack_tables(Rules(), 5), Random(seed)
    among = materials_of(5) if pieces == 5 else [*materials(pieces), Material(0, 3, 0, 2)]
    lengths, missed = [], []
    for _ in range(games):
        game = won_ending(tables, among, random)
        if not converts(tables, game, lambda game: player.reply(game, random.getrandbits(32), None).move):
            missed.append(f"\nNot won: {game.start_fen}")
        lengths.append(len(game.moves))
    summary = f"Won {games - len(missed)} of {games} endings, in {fmean(lengths):.1f} plies on average"
    return f"{summary} and {max(lengths)} at most." + "".join(missed)
