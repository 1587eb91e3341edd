"""A game against the first opponent that is one move from being won."""

from functools import cache
from itertools import count

from crownhead import Engine, Game
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import write_game

NOON = 1_767_268_800_000  # of 1 January 2026


@cache
def winning_moves(winner=Side.DARK):
    engine = Engine()
    for seed in count():
        game = Game()
        while not game.outcome and len(game.moves) < 90:
            game.play(engine.choose(game, 7 if game.turn is winner else 1, seed))
        if game.outcome and game.outcome.winner is winner:
            return game.moves
    return None


def stored_game(moves, helps=frozenset(), level=1, key="won", day=0):
    played = PlayedGame(Game(), key=key, started=NOON + day * 86_400_000, computer=Side.LIGHT, level=level)
    played.helps = helps
    for move in moves:
        played.play(move)
    return write_game(played)


def about_to_win(**options):
    """The stores, and the squares of the winning move."""
    *moves, last = winning_moves()
    return {"state": {"game": stored_game(moves, **options)}}, last.path
