"""The explorer for one player, and games by opening and by position."""

import pytest

from fake_page import FakePage
from library import upload

CLUB = """
[Event "a"][Black "Müller, Jan"][White "Ng"] 1. 11-15 22-18 2. 15x22 25x18 1-0
[Event "b"][Black "Ng"][White "Müller, Jan"] 1. 9-13 24-20 2. 11-15 1-0
[Event "c"][Black "Mullers"][White "Ng"] 1. 11-15 24-20 2. 9-13 1/2-1/2
[Event "d"][Black "Müller, Eva"][GameType "20"] 1. 32-28 19-23 2-0
"""


@pytest.fixture
def games():
    return upload(FakePage("#games"), CLUB.encode())


def events(games):
    return "".join(row["about"] for row in games.view["rows"])


def explored(games, name, value):
    view = games.send("whose", name=name, value=value).desk["explorer"]
    return {row["move"]: row["games"] for row in view["rows"]}, view["names"]


def test_the_explorer_is_limited_to_a_player_and_a_colour(games):
    games.go("#analyse").send("tab", library=True)
    assert explored(games, "player", "mul") == ({}, ["Müller, Jan", "Mullers", "Müller, Eva"])
    assert explored(games, "player", "muller") == ({"9-13": 1, "11-15": 1}, ["Müller, Jan", "Müller, Eva"])
    assert explored(games, "player", "Jan Müller") == ({"9-13": 1, "11-15": 1}, [])
    assert explored(games, "side", "light") == ({"9-13": 1}, [])
    assert (events(games.send("games")), "Jan Müller (Light)" in games.view["limit"]) == ("b", True)
    assert explored(games.go("#analyse"), "player", "nobody") == ({}, [])
    assert games.desk["explorer"]["empty"] == "No game matches."
    assert explored(games, "player", " ") == ({"11-15": 2, "9-13": 1}, [])


def test_a_players_new_games_reach_the_explorer(games):
    assert explored(games.go("#analyse").send("tab", library=True), "player", "mullers")[0] == {"11-15": 1}
    upload(games.go("#games"), b'[Black "Mullers"] 1. 10-14 *').go("#analyse")
    assert explored(games, "player", "mullers")[0] == {"10-14": 1, "11-15": 1}


def test_games_that_end_in_the_position_can_be_listed(games):
    view = games.go("#analyse?moves=11-15.24-20.9-13").send("step", plies=3).send("tab", library=True).desk["explorer"]
    assert (view["rows"], view["reached"], events(games.send("games"))) == ([], True, "bc")


def test_games_are_found_by_opening_and_open_there(games):
    *_, (name, _, options) = games.view["filters"]
    assert {"value": "Single Corner", "label": "Single Corner"} in options
    [row] = games.send("search", name=name, value="Single Corner").view["rows"]
    assert games.send("open", store=row["store"], key=row["key"]).board["last"]["path"] == [22, 18]


@pytest.mark.parametrize(
    ("words", "found"),
    [("1. 11-15 24-20 2. 9-13", "bc"), ("11-15", "ac"), ("B:W28,31,33-50:B1-20", "d"), ("11-19", ""), ("eva", "d")],
)
def test_games_are_found_by_moves_or_a_fen(games, words, found):
    assert events(games.send("search", name="words", value=words)) == found
