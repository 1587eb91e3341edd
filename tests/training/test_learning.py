from pathlib import Path

import numpy as np
import pytest

from crownhead import Game, Rules
from crownhead.engine.book import Book, BookMove
from crownhead.engine.evaluation import Evaluator
from crownhead.engine.weights import read_weights
from training import book, generations
from training.fit import Model, fit, label, samples_of
from training.generations import Generation, Recipe, learn
from training.selfplay import FORCED, LAST, ROW, SEARCHED, STRAYED, play_shard, read_shard, write_shard


@pytest.fixture(scope="module")
def rows():
    return play_shard(Rules(), Evaluator(Rules()), None, 100, "test", 150)


def test_a_label_follows_the_game_but_not_past_a_random_move():
    game = [(0, STRAYED), (0, SEARCHED), (0, FORCED), (0, SEARCHED), (-30000, LAST), (0, LAST)]
    rows = np.array([(0, 0, 0, False, True, score, kind) for score, kind in game], ROW)
    assert label(rows, foresight=0.5) == pytest.approx([0.5, 0.625, 0.25, 0.75, 0, 0.5])


def test_in_a_shard_the_sides_take_turns_until_a_game_ends(rows):
    assert (rows["kind"] == LAST).sum() == 150
    within = rows["kind"][:-1] != LAST
    assert (rows["light"][:-1] != rows["light"][1:])[within].all()
    assert (rows["own"][1:] & ~rows["enemy"][:-1] == 0)[within].all()
    assert (read_shard(write_shard(rows)) == rows).all()


def test_a_version_1_shard_is_read():
    rows = read_shard((Path(__file__).parents[1] / "data" / "stored" / "shard-1.npz").read_bytes())
    assert rows.tolist() == [(1, 1 << 40, 1, True, True, -7, LAST)]


def test_the_gradients_are_those_of_the_loss(rows):
    samples, model = samples_of(rows[:200], Rules().board, 130), Model(32, 130, 32, 4, np.random.default_rng(1))
    model.layers = [layer.astype(np.float64) for layer in model.layers]

    def loss():
        logits = model.forward(samples.features, samples.material)[3]
        return np.mean(np.logaddexp(0, logits) - samples.labels * logits)

    for layer, gradient in zip(model.layers, model.gradients(samples), strict=True):
        at, before = np.abs(gradient).argmax(), loss()
        layer.flat[at] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient.flat[at], rel=1e-3)


def test_fitting_lowers_the_error(rows):
    random = np.random.default_rng(1)
    samples, model = samples_of(rows, Rules().board, 130), Model(32, 130, 32, 4, random)
    before = model.error(samples)
    fit(model, samples, 300, random)
    assert model.error(samples) < 0.7 * before


def test_a_recipe_gives_the_same_weights_whether_or_not_it_is_interrupted(tmp_path, monkeypatch):
    generation = Generation(shards=2, nodes=50, since=1, epochs=30, width=32, units=4)
    recipe = Recipe(("russian", "pool"), 220, (generation, generation), games_a_shard=10)
    monkeypatch.setattr(generations, "RUNS", tmp_path / "whole")
    whole = learn("tiny", recipe).read_bytes()
    monkeypatch.setattr(generations, "RUNS", tmp_path / "parts")
    first = learn("tiny", recipe._replace(generations=(generation,))).read_bytes()
    assert learn("tiny", recipe).read_bytes() == whole != first
    assert read_weights(whole).width == 32


def test_the_book_grows_resumes_and_backs_up_its_scores(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "RUNS", tmp_path)
    book.build_book(tmp_path / "book.bin", 20, 300)
    assert len(Book((tmp_path / "book.bin").read_bytes()).moves(Game().position)) > 1
    builder, game = book.Builder(300), Game()
    assert len(builder.searched) == 20
    # A refutation found later takes a first move out of the book.
    best = game.play(builder.scored()[game.position][0].move)
    builder.searched = {Game().position: builder.searched[Game().position]}
    builder.searched[game.position] = [BookMove(game.legal_moves[0], 200)]
    assert best not in [move for move, _ in builder.scored()[Game().position]]
