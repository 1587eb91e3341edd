import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import FenError, Game, Rules
from positions import ALL_RULES, games


@pytest.mark.parametrize(
    ("variant", "text", "fen"),
    [
        ("english", "B:W21-23:B1-2", "B:W21,22,23:B1,2"),
        ("english", "W:BK1-2,9:W30.", "W:W30:BK1,K2,9"),
        ("english", " b : w 30 , k05 : b 09, ", "B:WK5,30:B9"),
        ("english", "?:W30:B9", "B:W30:B9"),
        ("english", "B:W30:B", "B:W30:B"),
        ("international", "?:W50:B9:H0:F1", "W:W50:B9"),
        ("russian", "W:WKa1,C3:Bb8", "W:Wc3,Ka1:Bb8"),
        ("russian", "W:WK29,22:B1", "W:Wc3,Ka1:Bb8"),
    ],
)
def test_every_way_of_writing_a_position(variant, text, fen):
    assert Game(Rules.named(variant), text).fen == fen


@pytest.mark.parametrize(
    ("variant", "text", "reason"),
    [
        ("english", "", "a turn and two lists"),
        ("english", "B:W21", "a turn and two lists"),
        ("english", "X:W21:B1", "starts with B or W"),
        ("english", "B:W21:W22", "one that starts with B"),
        ("english", "B:W33:B1", "no square 33"),
        ("english", "B:W0:B1", "no square 0"),
        ("english", "B:W21-999999999:B1", "no square 999999999"),
        ("english", "B:W2²:B1", "not a square"),
        ("english", "B:WK:B1", "not a square"),
        ("english", "B:W25-21:B1", "runs backwards"),
        ("english", "B:W21:B21", "Square 21 has two pieces"),
        ("english", "B:W21,K21:B1", "Square 21 has two pieces"),
        ("english", "B:W3:B9", "Light’s man on 3 is on its crowning row"),
        ("english", "B:W21:B1-13", "Dark has 13 pieces"),
        ("english", "B:W:B", "no pieces"),
        ("russian", "W:Wa2:Bb8", "a2 is a light square"),
        ("international", "W:Wa1:B1", "uses numbers"),
        ("english", b"B:W21:B1", "must be text"),
    ],
)
def test_a_bad_fen_says_why(variant, text, reason):
    with pytest.raises(FenError, match=reason):
        Game(Rules.named(variant), text)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(ALL_RULES).flatmap(games))
def test_a_written_position_reads_back(game):
    assert Game(game.rules, game.fen).position == game.position


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("WBK0123456789ah,-. ?²", max_size=7), min_size=2, max_size=2), st.sampled_from(ALL_RULES))
def test_any_text_gives_a_position_or_a_fen_error(lists, rules):
    try:
        game = Game(rules, f"W:W{lists[0]}:B{lists[1]}")
    except FenError:
        return
    assert not game.position.dark & game.position.light
    assert not (game.position.dark | game.position.light) & ~rules.board.all
