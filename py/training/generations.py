"""Learning a set of weights: each generation plays games with the last one's network, and is fitted to them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from crownhead.engine.endgame import tables_for
from crownhead.engine.evaluation import Evaluator
from crownhead.engine.network import Network
from crownhead.engine.weights import Weights, read_weights, write_weights
from crownhead.rules.variants import Rules
from training.fit import BATCH, Model, Samples, fit, samples_of
from training.runs import RUNS, write_whole
from training.selfplay import play_shard, read_shard, write_shard

HELD_OUT = 20_000


class Generation(NamedTuple):
    shards: int
    nodes: int  # a move
    since: int  # the earliest generation whose games it is fitted to
    epochs: float
    tables: bool = False
    width: int = 128
    units: int = 16


class Recipe(NamedTuple):
    variants: tuple[str, ...]  # the shards take turns among these
    king: int
    generations: tuple[Generation, ...]
    games_a_shard: int = 500


RECIPES = {
    "english": Recipe(
        ("english",),
        130,
        (
            Generation(40, 1000, 1, 8),
            Generation(40, 1000, 1, 6),
            Generation(64, 1000, 2, 6, tables=True),
            Generation(48, 1200, 2, 12, tables=True, width=256),
            Generation(112, 1000, 5, 8, tables=True, width=256),
            Generation(64, 1000, 5, 7, tables=True, width=256),
        ),
    ),
    "international": Recipe(
        ("international",),
        250,
        (Generation(16, 1000, 1, 6), Generation(24, 1000, 1, 6), Generation(32, 1000, 1, 8)),
    ),
    "flying": Recipe(
        ("russian", "brazilian", "pool"),
        220,
        (Generation(24, 1000, 1, 8), Generation(42, 1000, 1, 8)),
    ),
}


def weights_path(name: str, number: int) -> Path:
    return RUNS / name / f"{number}.weights"


def shard_path(name: str, number: int, shard: int) -> Path:
    return RUNS / name / str(number) / f"{shard:04}.npz"


def learn(name: str, recipe: Recipe) -> Path:
    """Do whatever is not yet done of a recipe. Return the path of the last weights."""
    weights = None
    for number in range(1, len(recipe.generations) + 1):
        path = weights_path(name, number)
        if not path.exists():
            _play(name, recipe, number, weights)
            write_whole(path, write_weights(_fit(name, recipe, number, weights)))
        weights = read_weights(path.read_bytes())
    return path


def _play(name: str, recipe: Recipe, number: int, weights: Weights | None) -> None:
    generation = recipe.generations[number - 1]
    print(f"{name} {number}: playing {generation.shards * recipe.games_a_shard} games", flush=True)
    for shard in range(generation.shards):
        path = shard_path(name, number, shard)
        if not path.exists():
            rules = Rules.named(recipe.variants[shard % len(recipe.variants)])
            evaluator = Evaluator(rules, weights and Network(rules, weights))
            # The lower levels play endings without the tables, so some games must still show what happens there.
            endings = tables_for(rules) if generation.tables and shard % 8 else None
            rows = play_shard(
                rules, evaluator, endings, generation.nodes, f"{name} {number} {shard}", recipe.games_a_shard
            )
            write_whole(path, write_shard(rows))


def _fit(name: str, recipe: Recipe, number: int, earlier: Weights | None) -> Weights:
    generation, board = recipe.generations[number - 1], Rules.named(recipe.variants[0]).board
    parts = [
        samples_of(read_shard(shard_path(name, source, shard).read_bytes()), board, recipe.king)
        for source in range(generation.since, number + 1)
        for shard in range(recipe.generations[source - 1].shards)
    ]
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    split = max(len(columns[0]) - HELD_OUT, len(columns[0]) // 2)
    samples, held_out = Samples(*(each[:split] for each in columns)), Samples(*(each[split:] for each in columns))

    random = np.random.default_rng(number)
    model = Model(len(board.squares), recipe.king, generation.width, generation.units, random)
    if earlier and (earlier.width, len(earlier.third)) == (generation.width, generation.units):
        model.load(earlier)
    before = model.error(held_out)
    fit(model, samples, round(generation.epochs * split / BATCH), random)
    print(f"{name} {number}: {split} positions, held-out error {before:.4f} to {model.error(held_out):.4f}", flush=True)
    return model.rounded()
