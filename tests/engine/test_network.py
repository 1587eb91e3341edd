from pathlib import Path
from random import Random

import numpy as np
import pytest

from crownhead import Engine, Game, Rules, Side
from crownhead.engine.evaluation.evaluator import Evaluator
from crownhead.engine.evaluation.network import Network
from crownhead.engine.evaluation.weights import WIDTH, inputs, load_weights, read_weights
from crownhead.engine.scores import LOGIT
from crownhead.engine.sealed import DamagedError
from crownhead.engine.settings import EngineSettings
from crownhead.packs import path_of
from positions import random_game
from training.fit import Model
from training.formats import write_weights

SETS = [
    ("english", "english"),
    ("international", "international"),
    ("flying", "russian"),
    ("forward_flying", "czech"),
    ("optional_flying", "pool"),
]


def as_bits(position):
    return position.own, position.enemy, position.kings, position.turn is Side.LIGHT


@pytest.mark.property
@pytest.mark.parametrize(("name", "variant"), SETS)
def test_the_integer_network_agrees_with_the_model_that_was_fitted(name, variant):
    rules, random = Rules.named(variant), Random(1)
    weights = load_weights(name, rules)
    positions = [as_bits(random_game(rules, random).position) for _ in range(300)]
    model = Model(weights.squares, weights.king, weights.phases, np.random.default_rng(0), weights.phases)
    model.load(weights)
    expected = np.array([LOGIT * model.passes.forward(*position) for position in positions])
    network = Network(rules, weights)
    scores = [network.evaluate(*position) for position in positions]
    assert np.abs(scores - expected).max() < 2
    assert [network.evaluate(*position) for position in reversed(positions)] == scores[::-1]


@pytest.mark.property
@pytest.mark.parametrize(("name", "variant"), SETS)
def test_both_colours_are_judged_alike(name, variant):
    rules, random = Rules.named(variant), Random(2)
    board = rules.board

    def turned(bits):
        return board.mask([len(board.squares) + 1 - square for square in board.squares_in(bits)])

    for evaluator in (Evaluator(rules), Evaluator(rules, Network(rules, load_weights(name, rules)))):
        for _ in range(200):
            *pieces, light = as_bits(random_game(rules, random).position)
            assert evaluator.evaluate(*pieces, light) == evaluator.evaluate(*map(turned, pieces), not light)


@pytest.mark.parametrize(("name", "variant"), SETS)
def test_no_board_overflows_the_integers(name, variant):
    weights = load_weights(name, Rules.named(variant))
    first = np.abs(np.reshape(weights.first, (weights.first_layers, -1, WIDTH)).astype(int)).max(0)
    sums = first[: inputs(0)].max(0) + first[inputs(0) :].reshape(4, weights.squares, -1).max(0).sum(0)
    assert sums.max() < 1 << 15
    second = np.abs(np.reshape(weights.second, (-1, WIDTH))) @ sums + np.abs(weights.second_bias)
    assert second.max() < 1 << 31
    assert 16383 * np.abs(weights.third).reshape(weights.phases, -1).sum(1).max() < 1 << 31


def test_a_version_3_file_is_read_and_written():
    weights = read_weights((Path(__file__).parents[1] / "data" / "stored" / "weights-3.bin").read_bytes())
    assert read_weights(write_weights(weights)) == weights
    # A man of ours on square 1 is worth 10 by the first phase's first layer, and 30 by the second's.
    network, games = Network(Rules(), weights), [Game(fen="B:W32:B1"), Game(), Game(fen="W:W32:B1")]
    assert [network.evaluate(*as_bits(game.position)) for game in games] == [10, 30, 10]


@pytest.mark.property
def test_a_board_full_of_kings_stays_within_the_patterns():
    for _, variant in SETS:
        rules = Rules.named(variant)
        network, board = Network(rules, load_weights("shipped", rules)), rules.board.all
        before = network.evaluate(*as_bits(rules.start))
        network.evaluate(1, board ^ 1, board, rules.first is Side.LIGHT)
        assert network.evaluate(*as_bits(rules.start)) == before


def test_unsound_weights_are_refused(tmp_path):
    data = path_of(Rules(), "weights.bin").read_bytes()
    with pytest.raises(DamagedError, match="checksum"):
        read_weights(data[:-1])
    with pytest.raises(DamagedError, match="version 3"):
        read_weights(data[:4] + b"\x04" + data[5:])
    with pytest.raises(DamagedError, match="another shape"):
        read_weights(write_weights(read_weights(data)._replace(squares=50)))
    with pytest.raises(ValueError, match="board of 50 squares"):
        Engine(EngineSettings(weights="international")).search(Game(), depth=1)
