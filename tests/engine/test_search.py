from itertools import islice, pairwise
from random import Random

import pytest

from crownhead import Engine, Game, Rules
from crownhead.engine.evaluation.evaluator import Evaluator
from crownhead.engine.scores import WIN, plies_to_end
from crownhead.engine.settings import NO_PRUNING, TIMED_PRUNING, EngineSettings
from positions import ALL_RULES, rules_id
from sitebuild.builds import run_python
from training.match import openings
from training.players import BASELINE


def scattered(rules, random, most):
    """A game in progress, from a random position with many kings."""
    board = rules.board
    while True:
        squares = random.sample(board.squares, random.randint(2, most))
        back_rows = board.dark_back_row | board.light_back_row
        pieces = [f"{'K' * bool(random.random() < 0.4 or board.bit[at] & back_rows)}{at}" for at in squares]
        game = Game(rules, f"{random.choice('BW')}:W{','.join(pieces[::2])}:B{','.join(pieces[1::2])}")
        if not game.outcome:
            return game


def minimax(game, evaluator, depth, ply=0):
    """The baseline's score, by the definition: no window, no table, and the game's own rules."""
    position, moves = game.position, game.legal_moves
    if game.outcome:
        return ply - WIN if game.outcome.winner else 0
    best = -WIN
    if depth <= 0:
        moves = [move for move in moves if move.captured]
        if not moves or game.rules.captures_optional:
            best = evaluator.evaluate(position.own, position.enemy, position.kings, position.turn == "light")
    for move in moves:
        game.play(move)
        best = max(best, -minimax(game, evaluator, depth - 1, ply + 1))
        game.undo()
    return best


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_the_baseline_agrees_with_plain_minimax(rules):
    random, evaluator = Random(1), Evaluator(rules)
    for _ in range(25):
        game, depth = scattered(rules, random, 7), random.randint(1, 2 if rules.flying_kings else 3)
        thought = Engine(BASELINE).analyse(game, lines=3, depth=depth)
        assert thought.finish().score == minimax(game, evaluator, depth), game.fen
        for found in thought.lines:
            game.play(found.move)
            assert found.score == -minimax(game, evaluator, depth - 1, 1), game.fen
            game.undo()


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_any_position_gives_a_legal_line_within_the_budget(rules):
    random, engine = Random(2), Engine()
    for _ in range(60):
        game, nodes = scattered(rules, random, 2 * rules.board.men_a_side), random.choice([1, 7, 300, 20_000])
        found = engine.search(game, nodes=nodes)
        assert found.nodes <= nodes
        assert found.move == found.line[0]
        for move in found.line:
            assert move in game.legal_moves
            game.play(move)


@pytest.mark.property
def test_the_deepest_search_stays_within_its_stack():
    found = Engine().search(Game(Rules.named("italian"), "B:WK32:BK5"), depth=100, nodes=3_000_000)
    assert found.depth > 40


def test_remembered_scores_are_the_evaluations():
    random, rules = Random(3), Rules()
    positions = [scattered(rules, random, 20).position for _ in range(40)]
    evaluator = Evaluator(rules)
    for _ in range(2):
        for number, position in enumerate(positions, 1):
            pieces = position.own, position.enemy, position.kings, position.turn == "light"
            key = number << 16 | number % 30  # some share a word
            assert evaluator.recall(key, *pieces) == evaluator.evaluate(*pieces)


@pytest.mark.parametrize("part", ["reductions", "probcut_margin", "futility_margin", "table_margin", "lmp_margin"])
def test_each_kind_of_pruning_saves_nodes(part):
    # Many shallow searches: in a few deep ones, a single change of mind outweighs the saving.
    games = list(islice(openings(Rules.named("international"), 1), 100))
    with_it, without = (
        sum(Engine(EngineSettings(pruning=pruning)).search(game, depth=7).nodes for game in games)
        for pruning in (NO_PRUNING._replace(**{part: getattr(TIMED_PRUNING, part)}), NO_PRUNING)
    )
    assert with_it < 0.95 * without


def test_a_line_is_not_cut_short_by_a_pass_that_is_stopped():
    thoughts = [Engine().search(Game(), nodes=nodes) for nodes in range(3000, 60_000, 500)]
    kept = [(before, after) for before, after in pairwise(thoughts) if before.move == after.move]
    assert len(kept) > 50
    assert not [after for before, after in kept if after.line == before.line[: len(after.line)] != before.line]


def test_a_proven_win_takes_as_long_as_its_score_says():
    game = Game(Rules.named("italian"), "B:WK29:BK10,K14")
    plies = plies_to_end(Engine().search(game, depth=60).score)
    while not game.outcome:
        game.play(Engine().search(game, depth=60).move)
    assert game.outcome.winner == "dark"
    assert 10 < len(game.moves) <= plies


def shuffled(rules, fen, plies):
    """The game after some quiet moves that offer no capture and repeat no position."""
    game, random = Game(rules, fen), Random(0)
    while len(game.moves) < plies:
        seen = game.positions
        game.play(random.choice(game.legal_moves))
        if game.position in seen or game.outcome or any(move.captured for move in game.legal_moves):
            game = Game(rules, fen) if random.random() < 0.02 else game
            if game.moves:
                game.undo()
    return game


@pytest.mark.parametrize(
    ("variant", "fen", "plies"),
    [("italian", "B:WK32,K28:BK1,K2,K3,K4", 79), ("international", "W:WK47,K48,K49:BK1", 31)],
)
def test_a_lead_is_worth_nothing_when_the_count_runs_out(variant, fen, plies):
    game = shuffled(Rules.named(variant), fen, plies)
    assert game.countdowns[0].plies_left == 1
    assert Engine().search(game, depth=4).score == 0
    assert Engine(BASELINE).search(game, depth=4).score == 0
    assert Engine(BASELINE).search(Game(game.rules, game.fen), depth=4).score < 0


def test_the_side_behind_repeats_and_the_side_ahead_does_not():
    game = Game(fen="B:WK32,29,30:BK1,2,3,4,8")
    for move in ("1-5", "32-27", "5-1", "27-32", "1-5", "32-27", "5-1"):
        game.play(move)
    found = Engine().search(game, depth=6)
    assert (str(found.move), found.score) == ("27-32", 0)
    game.play(found.move)
    found = Engine().search(game, depth=6)
    assert str(found.move) != "1-5"
    assert found.score > 100


SAME_EVERYWHERE = """
from crownhead import Engine, Game, Rules
from crownhead.engine.settings import TIMED_PRUNING, EngineSettings
from training.players import BASELINE
from crownhead.rules.variants import VARIANTS
for rules in [*VARIANTS.values(), Rules.named(captures_optional=True)]:
    game = Game(rules)
    for seed in range(69):
        if seed % 34 == 0:
            print(Engine().search(game, nodes=700), Engine(BASELINE).search(game, depth=3))
            print(Engine(EngineSettings(pruning=TIMED_PRUNING)).search(game, nodes=700))
        move = Engine().choose(game, level=1 + seed % 2, seed=seed)
        game.play(move)
        if game.outcome:
            break
    print(game.moves)
for fen in ("B:WK28,K32,24:BK1,K2,K19", "W:WK19,K23:B12,K28"):
    print(Engine().search(Game(fen=fen), nodes=1000))
print([Engine().choose(Game(), level=9, seed=seed) for seed in range(5)])
"""


@pytest.mark.parametrize("build", ["interpreted", "wasm"])
def test_every_build_gives_the_same_moves_scores_and_node_counts(build):
    expected = run_python("native", SAME_EVERYWHERE)
    assert expected.count("nodes=700") > 10
    assert run_python(build, SAME_EVERYWHERE) == expected
