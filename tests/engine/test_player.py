import itertools
import math
import tracemalloc

import pytest

from crownhead import Engine, Game, Rules, Side
from crownhead.engine.levels import LEVELS
from crownhead.engine.player import LARGEST_TABLE
from crownhead.engine.settings import EngineSettings
from positions import ALL_RULES, rules_id


def middlegame(rules=None):
    game = Game(rules)
    for seed in range(10):
        game.play(Engine().choose(game, level=4, seed=seed))
    while len(game.legal_moves) < 4:
        game.play(game.legal_moves[0])
    return game


def ticking(step):
    """A clock that moves on by `step` each time that it is read."""
    ticks = itertools.count()
    return lambda: next(ticks) * step


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_every_level_plays_under_any_rules_and_leaves_the_game_alone(rules):
    game, engine = middlegame(rules), Engine()
    before = game.fen, game.moves
    for level in LEVELS:
        assert engine.choose(game, level=level.number, seed=1, seconds=0.01) in game.legal_moves
    assert (game.fen, game.moves) == before


def test_levels_are_described_and_numbered():
    assert [level.number for level in LEVELS] == list(range(1, 11))
    assert len({level.blurb for level in LEVELS}) == 10


@pytest.mark.parametrize("level", [1, 3, 7, 9])
def test_a_seed_gives_one_answer_however_it_is_sliced_and_whatever_came_before(level):
    game, used = middlegame(), Engine()
    expected = Engine().think(game, level=level, seed=5).finish()
    used.search(game, seconds=0.02)
    used.think(Game(Rules.named("russian")), level=9, seed=2).advance()
    thought = used.think(game, level=level, seed=5)
    while not thought.advance(nodes=1):
        used.is_winning(game, Side.DARK)
        assert thought.found.move in game.legal_moves
    assert thought.found == expected


@pytest.mark.parametrize("level", range(1, 11))
def test_games_vary(level):
    def opening(seed):
        game = Game()
        for _ in range(4):
            game.play(Engine(clock=ticking(0.001)).choose(game, level=level, seed=seed, seconds=0.02))
        return game.fen

    assert len({opening(seed) for seed in range(6)}) >= 3


def test_a_thought_has_a_move_before_it_starts_and_ignores_later_moves():
    game = middlegame()
    legal = game.legal_moves
    thought = Engine().think(game, level=9, seed=1)
    assert thought.found.move in legal
    game.play(legal[0])
    assert thought.finish().move in legal
    assert thought.advance()


def test_time_limits():
    game = middlegame()

    def nodes(**arguments):
        engine = Engine(EngineSettings(book=False), clock=ticking(0.01))
        return engine.think(game, seed=1, **arguments).finish().nodes

    assert nodes(level=10, seconds=0.3) < nodes(level=10, seconds=1)
    assert nodes(level=9, seconds=0.01) == nodes(level=9, seconds=100) >= LEVELS[8].nodes
    assert nodes(level=9, deadline=0) < nodes(level=9, deadline=0.12) < LEVELS[8].nodes


def test_the_top_level_thinks_through_time_that_is_spare_but_no_longer_than_its_own():
    def seconds_taken(**arguments):
        clock = ticking(0.005)
        Engine(EngineSettings(book=False), clock=clock).think(middlegame(), seed=1, seconds=1, **arguments).finish()
        return clock()

    assert seconds_taken() < 0.8
    assert seconds_taken(spare=0.9) == pytest.approx(0.9, abs=0.05)
    assert seconds_taken(spare=5) == pytest.approx(1, abs=0.05)
    with pytest.raises(ValueError, match="spare"):
        seconds_taken(spare=-1)


def test_a_change_of_rules_never_holds_two_large_tables():
    engine = Engine(EngineSettings(weights="none"))
    tracemalloc.start()
    for variant in ("pool", "russian"):
        engine.search(Game(Rules.named(variant)), seconds=100, depth=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak // (8 * LARGEST_TABLE) == 1


def test_thinking_on_the_opponents_time_is_bounded():
    assert Engine(clock=ticking(1)).ponder(middlegame(Rules.named("pool")), 1000).finish().nodes < 100_000


def test_thinking_on_the_opponents_time_helps_the_next_move():
    def nodes_for_the_reply(variant):
        game, fresh, pondering = middlegame(Rules.named(variant)), Engine(), Engine(clock=ticking(0.01))
        found = pondering.ponder(game, 0.5).finish()
        game.play(found.move)
        return [engine.search(game, seconds=100, depth=found.depth - 2).nodes for engine in (pondering, fresh)]

    # In any one position, a search from nothing may be lucky.
    with_it, without = zip(*map(nodes_for_the_reply, ("pool", "russian", "italian", "international")), strict=True)
    assert sum(with_it) < 0.7 * sum(without)


def test_an_only_move_is_played_at_once():
    thought = Engine().think(Game(fen="B:W18,29,30,31:B1,2,3,14"), level=10, seconds=100)
    assert thought.advance()
    assert str(thought.found.move) == "14x23"


def test_analysis_gives_different_moves_best_first():
    game = middlegame()
    lines = Engine().analyse(game, lines=3, depth=8)
    assert lines.finish() == lines.lines[0]
    assert len({line.move for line in lines.lines}) == 3
    assert {line.depth for line in lines.lines} == {8}
    assert [line.score for line in lines.lines] == sorted((line.score for line in lines.lines), reverse=True)
    everything = Engine().analyse(game, lines=99, depth=3)
    everything.finish()
    assert sorted(line.move for line in everything.lines) == game.legal_moves


def test_draw_offers():
    engine, ahead = Engine(), Game(fen="B:W21,22,29,30:B1,2,3,4,5,6")
    assert engine.accepts_draw(ahead, Side.LIGHT)
    assert not engine.accepts_draw(ahead, Side.DARK)
    assert engine.is_winning(ahead, "dark")
    assert not engine.is_winning(ahead, "light")
    level_ending = Game(fen="B:WK28,K32:BK1,K5")
    for side in Side:
        assert not engine.accepts_draw(Game(), side)
        assert engine.accepts_draw(level_ending, side)
        assert not engine.is_winning(level_ending, side)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("search", {}, "needs a limit"),
        ("search", {"depth": 0}, "depth must be a whole number from 1 to 100"),
        ("search", {"depth": 101}, "depth must be"),
        ("search", {"nodes": -5}, "nodes must be"),
        ("search", {"nodes": 2.5}, "nodes must be"),
        ("search", {"nodes": 1 << 70}, "nodes must be"),
        ("search", {"seconds": 0}, "seconds must be"),
        ("search", {"seconds": math.nan}, "seconds must be"),
        ("search", {"seconds": "1"}, "seconds must be"),
        ("analyse", {"lines": 0}, "lines must be"),
        ("choose", {"level": 0}, "level must be a number from 1 to 10, not 0"),
        ("choose", {"level": 11}, "level must be"),
        ("choose", {"level": True}, "level must be"),
        ("choose", {"seed": "a"}, "seed must be"),
        ("think", {"deadline": -1}, "deadline must be"),
        ("accepts_draw", {"side": "red"}, "side must be"),
    ],
)
def test_bad_arguments_are_named(method, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(Engine(), method)(Game(), **arguments)


def test_only_a_game_in_progress_can_be_searched():
    game = Game()
    game.resign()
    for ask in (Engine().choose, Engine().analyse, lambda game: Engine().accepts_draw(game, Side.DARK)):
        with pytest.raises(ValueError, match="game is over"):
            ask(game)
        with pytest.raises(ValueError, match="needs a Game"):
            ask("B:W21:B1")


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("english", "W:WK29,K30:BK1"),
        ("english", "W:WK29,K30,K31:BK1,K5"),
        ("english", "B:W29,30,K32:B1,2,3,4,5,K10"),
        ("italian", "W:WK29,K30:BK4"),
        ("russian", "W:Wa1,c1,e1,g1,Kb2:BKh6"),
        ("international", "W:W46,47,48,49,K50:BK1"),
    ],
)
def test_level_3_finishes_off_a_clearly_won_game(variant, fen):
    game, engine = Game(Rules.named(variant), fen), Engine()
    leader = game.turn
    while not game.outcome and not game.can_claim_draw:
        game.play(engine.choose(game, 3, seed=1) if game.turn is leader else engine.search(game, nodes=10_000).move)
    assert game.outcome.winner is leader


def test_an_analysis_can_be_kept_to_some_of_the_moves():
    game = Game(fen="B:W23,32:B1,15")
    giveaways = [move for move in game.legal_moves if move.start == 15]
    thought = Engine().analyse(game, nodes=2000, among=giveaways)
    thought.finish()
    assert sorted(found.move for found in thought.lines) == giveaways
    for among in ([], ["15-18"], Game().legal_moves):
        with pytest.raises(ValueError, match="legal moves"):
            Engine().analyse(game, nodes=2000, among=among)
