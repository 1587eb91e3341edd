import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import Game, Rules, perft
from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.variants import Priority
from positions import ALL_RULES, games, pieces_of, rules_id
from reference import Reference

DATA = Path(__file__).parents[1] / "data"
PERFT = json.loads((DATA / "perft.json").read_text())
CASES = json.loads((DATA / "rule-cases.json").read_text())["cases"]


@pytest.mark.parametrize("table", PERFT["published"] + PERFT["house_rules"])
def test_perft_to_a_million_leaves(table):
    game = Game(Rules.named(table["variant"], **dict.fromkeys(table.get("switches", []), True)), table["fen"])
    reached = next((depth for depth, count in enumerate(table["counts"], 1) if count >= 1_000_000), None)
    counts = table["counts"][:reached]
    assert [perft(game, depth) for depth in range(1, len(counts) + 1)] == counts


@pytest.mark.parametrize("case", CASES)
def test_rule_cases(case):
    game = Game(Rules.named(case["variant"]), case["fen"])
    assert sorted(map(str, game.legal_moves)) == sorted(case["legal"])


def assert_agrees_with_reference(game):
    expected = Reference(game.rules.variant, game.rules.house_rules).moves(pieces_of(game), game.turn)
    assert sorted((move.path, move.captured) for move in game.legal_moves) == sorted(expected)
    effects = {move.effect: move for move in game.legal_moves}
    assert perft(game, 1) == len(effects)
    replies = 0
    for move in effects.values():
        game.play(move)
        assert pieces_of(game) == expected[move.path, move.captured]
        replies += perft(game, 1)
        game.undo()
    # The search makes its moves from the generator's columns, and a game makes them from routes.
    assert perft(game, 2) == replies


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_random_positions_agree_with_the_reference(rules, data):
    assert_agrees_with_reference(data.draw(games(rules)))


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_random_games_agree_with_the_reference(rules):
    chance = random.Random(1)
    for _ in range(3):
        game = Game(rules)
        while not game.outcome:
            assert_agrees_with_reference(game)
            game.play(chance.choice(game.legal_moves))


# Both positions were found by hill climbing on the number of routes.
LATTICE = "W:WK6,K46,K47:BK2,K8,K9,K13,K18,K19,K22,K24,K26,K27,K30,K31,K34,K35,K36,K37,K39,K42,K43,K44"
SMALL_LATTICE = "W:WK5,K31,K32:BK6,K7,K8,K9,K13,K15,K16,K17,K18,K25,K26,K27"


@pytest.mark.property
@pytest.mark.parametrize(
    ("variant", "fen", "routes"), [("international", LATTICE, 568), ("russian", SMALL_LATTICE, 94)]
)
def test_hundreds_of_routes_are_all_found(variant, fen, routes):
    game = Game(Rules.named(variant), fen)
    assert len(game.legal_moves) == routes
    assert_agrees_with_reference(game)


@pytest.mark.property
def test_the_stack_grows_and_keeps_its_moves():
    game = Game(Rules.named("international"), LATTICE)
    position = game.position
    generator = MoveGenerator(game.rules)
    first_capacity, each = generator.capacity, perft(game, 1)
    while generator.top <= 2 * first_capacity:
        generator.generate(position.own, position.enemy, position.kings, True)
    taken = list(generator.taken)[: generator.top]
    assert taken == taken[:each] * (generator.top // each)
    assert all(taken)


@pytest.mark.parametrize("depth", [-1, 101, 2.0, "3"])
def test_perft_refuses_a_bad_depth(depth):
    with pytest.raises(ValueError, match="depth"):
        perft(Game(), depth)


def test_every_priority_says_how_it_ranks_captures():
    assert {name: [test.name for test in priority] for name, priority in Priority.__members__.items()} == {
        "ANY": [],
        **{name: [name] for name in ("MOST_PIECES", "KING_FIRST", "MOST_KINGS", "EARLIEST_KING")},
        "ITALIAN": ["MOST_PIECES", "KING_FIRST", "MOST_KINGS", "EARLIEST_KING"],
        "SPANISH": ["MOST_PIECES", "MOST_KINGS"],
    }


def test_spanish_squares_are_numbered_from_lights_right_hand_corner():
    rules = Rules.named("spanish")
    assert (rules.board.place[1], rules.board.place[32]) == ((7, 7), (0, 0))
    assert [str(move) for move in Game(rules).legal_moves][:3] == ["9-13", "10-13", "10-14"]
    assert Game(rules, "W:W1-12:B21-32").position == Game(rules, "W:W21-32:B1-12").position == rules.start
