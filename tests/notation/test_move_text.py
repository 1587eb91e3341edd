import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import Game, Rules
from crownhead.notation.move_text import write_move
from positions import ALL_RULES, games


@pytest.mark.parametrize(
    ("variant", "fen", "text", "route"),
    [
        ("english", None, " 09 - 13 ", "9-13"),
        ("english", None, "9\N{EN DASH}13", "9-13"),
        ("english", None, "9x13", "9-13"),
        ("english", "W:W18,20:B7,15,16", "20x2", "20x11x2"),
        ("english", "W:W18:B7,15", "18-2", "18x11x2"),
        ("english", "W:W18:B7,15", "18:11:2", "18x11x2"),
        ("english", "B:W6,7,14,15:B2", "2x11x18", "2x11x18"),
        ("english", "B:W14,15,22,23:BK10", "10x10", "10x17x26x19x10"),
        ("russian", None, "a3b4", "a3-b4"),
        ("russian", None, "A3-B4", "a3-b4"),
        ("russian", None, "21-17", "a3-b4"),
        ("international", "W:WK4:B13,20,32,37", "4x31x15", "4x31x42x15"),
    ],
)
def test_every_way_of_writing_a_move(variant, fen, text, route):
    assert str(Game(Rules.named(variant), fen).play(text)) == route


def test_a_capture_is_written_short_unless_that_is_ambiguous():
    for fen, written in [("W:W18:B7,15", ["18x2"]), ("B:W6,7,14,15:B2", ["2x9x18", "2x11x18"])]:
        moves = Game(fen=fen).legal_moves
        assert [write_move(move, moves) for move in moves] == written


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(ALL_RULES).flatmap(games))
def test_a_written_move_reads_back(game):
    moves = game.legal_moves
    for move in moves:
        assert game.copy().play(str(move)) == move
        assert game.copy().play(write_move(move, moves)).effect == move.effect
