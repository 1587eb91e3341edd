"""An ending that neither side can win reads as a draw."""

import pytest

from crownhead import Engine, Game, Rules
from crownhead.engine.scores import DECISIVE, DRAWISH
from fake_page import FakePage

DRAWS = [
    ("international", "W:WK46,K47,K48:BK3"),
    ("international", "B:WK46,K47,40:BK3"),
    ("international", "W:WK46,K47,K48,K49:BK2,K3"),
    ("russian", "W:WKc1,Ke1,Kg1:BKh8"),
    ("pool", "W:WK30,K31:BK1"),
    ("spanish", "W:WK30,K31:BK1"),
    ("english", "B:WK32,28:BK1,K2"),
]


@pytest.mark.parametrize(("variant", "fen"), DRAWS)
def test_the_search_and_the_analysis_board_call_it_level(variant, fen):
    assert abs(Engine().search(Game(Rules.named(variant), fen), nodes=50_000).score) <= DRAWISH
    page = FakePage(f"#analyse?variant={variant}&fen={fen}")
    for _ in range(5):
        page.time += 1
        page.tell("tick")
    assert (page.desk["engine"]["lines"][0]["score"], page.desk["engine"]["share"]) == ("0.00", 0.5)


@pytest.mark.parametrize(
    ("variant", "fen"),
    [("international", "W:WK46,K47,K48,K49:BK3"), ("russian", "W:WKa1,Kc1,Ke1:BKh6"), ("international", "W:WK46:B3")],
)
def test_enough_to_win_is_no_draw(variant, fen):
    game = Game(Rules.named(variant), fen)
    assert not Engine().is_known_draw(game.rules, game.position)
    assert Engine().search(game, nodes=200_000).score >= DECISIVE
