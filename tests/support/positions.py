"""Every set of rules, and random positions for them."""

from itertools import combinations

from hypothesis import strategies as st

from crownhead import Game, Rules
from crownhead.rules.variants import HOUSE_RULES, VARIANTS

ALL_RULES = [
    Rules.named("english", **dict.fromkeys(switches, True))
    for count in range(1, 4)
    for switches in combinations(HOUSE_RULES, count)
] + list(VARIANTS.values())


def rules_id(rules):
    return "+".join((rules.variant, *rules.house_rules))


def fen_of(pieces, turn):
    def listed(side):
        return ",".join("K" * king + str(square) for square, (owner, king) in pieces.items() if owner == side)

    return f"{'B' if turn == 'dark' else 'W'}:W{listed('light')}:B{listed('dark')}"


def pieces_of(game):
    position, board = game.position, game.rules.board
    return {
        square: (side, bool(position.kings & board.bit[square]))
        for side in ("dark", "light")
        for square in board.squares_in(getattr(position, side))
    }


def random_game(rules, random):
    """A game from a scattered position, anywhere from all men to all kings."""
    board = rules.board
    dark, light = random.randint(1, board.men_a_side), random.randint(1, board.men_a_side)
    share_of_kings = random.choice([0, 0.3, 0.7, 1])
    pieces = {}
    for index, square in enumerate(random.sample(board.squares, dark + light)):
        side, far_row = ("dark", board.light_back_row) if index < dark else ("light", board.dark_back_row)
        pieces[square] = side, bool(board.bit[square] & far_row) or random.random() < share_of_kings
    return Game(rules, fen_of(pieces, random.choice(["dark", "light"])))


def games(rules):
    return st.randoms(use_true_random=True).map(lambda random: random_game(rules, random))
