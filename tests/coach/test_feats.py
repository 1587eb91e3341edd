"""Praise is true of the game."""

import pytest

from crownhead import Game
from crownhead.coach.feats import feats_of, praise
from crownhead.rules.position import Side


def played(fen, moves):
    game = Game(fen=fen)
    for move in moves.split():
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("fen", "moves", "feat", "number"),
    [
        ("B:W6,15,24,29:B1", "1x28", "triple", 3),
        ("B:W6,15,29:B1", "1x19", "triple", None),
        ("B:W6,15,29:B1", "1x19", "double", 2),
        ("B:W18,29:B4,8,11", "11-15 18x11 8x15 29-25", "two_for_one", None),  # one for one
        ("B:W19,20,29:B3,8,12", "12-16 19x12 8-11", "two_for_one", None),
        ("B:W18,19,29:B4,8,11", "11-15 18x11 8x24 29-25", "two_for_one", 2),
        ("B:W18,19,28:B4,8,11", "11-15 18x11 8x24 28x19", "two_for_one", None),  # two for two
        ("B:W18,19,29:B4,8,11", "11-15 18x11 8x24", "two_for_one", None),  # Light has yet to answer
        ("B:W18,19:B4,8,11", "11-15 18x11 8x24", "two_for_one", 2),
        ("B:W13:B5,6", "5-9", "blockade", 1),
        ("B:W17:B14", "14x21", "blockade", None),
        ("B:W17:B14", "14x21", "back_row", 1),
        ("B:WK17:B14", "14x21", "back_row", None),
        ("B:W17:B14", "14x21", "unscathed", 1),
        ("B:W18,19:B4,8,11", "11-15 18x11 8x24", "unscathed", None),
        ("B:W6,15,24:B1", "1x28", "comeback", None),  # it was behind only in the middle of an exchange
        ("B:W10,15,24:BK5", "5-1 10-6 1x28", "comeback", 2),
        ("B:W13:B27", "27-31", "kings", 1),
    ],
)
def test_a_feat_is_found_only_where_it_happened(fen, moves, feat, number):
    assert feats_of(played(fen, moves), Side.DARK).get(feat) == number


def test_praise_names_the_best_feat_or_nothing():
    game = played("B:W6,15,24:B1", "1x28")
    assert praise(game, Side.DARK) == "You took 3 pieces in one move!"
    assert praise(game, Side.DARK, "Ann") == "Ann took 3 pieces in one move!"
    assert praise(game, Side.LIGHT) == ""
    assert praise(played("B:W17:B14", "14x21"), Side.DARK) == "You took a piece."


def test_a_resignation_proves_nothing_about_the_back_row():
    game = played(None, "11-15")
    game.resign(Side.LIGHT)
    assert feats_of(game, Side.DARK) == {}
