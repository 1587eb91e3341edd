"""The work that is timed. This file runs in CPython and in Chromium alike, so it imports nothing from `training`.

Each workload returns a count (of nodes or leaves) and the seconds that it took.
"""

import importlib
import json
import time
from collections.abc import Callable

import crownhead
from crownhead import Engine, Game, Rules
from crownhead.engine import scores
from crownhead.engine.search import deepening

Timed = tuple[int, float]


def _timed(work: Callable[[], int]) -> Timed:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def search(variant: str, fens: list[str], nodes: int) -> Timed:
    games = [Game(Rules.named(variant), fen) for fen in fens]
    return _timed(lambda: sum(Engine().search(game, nodes=nodes).nodes for game in games))


def perft(variant: str, switches: list[str], fen: str, depth: int) -> Timed:
    game = Game(Rules.named(variant, **dict.fromkeys(switches, True)), fen)
    return _timed(lambda: crownhead.perft(game, depth))


def dame_search(fens: list[str], nodes: int) -> Timed:
    dame = importlib.import_module("dame")
    # Its table is the size of ours, and is made before the clock starts.
    searches = [(dame.Engine(hash_mb=16), dame.Board(fen)) for fen in fens]
    return _timed(lambda: sum(engine.search(board, nodes=nodes).nodes for engine, board in searches))


def dame_perft(fen: str, depth: int) -> Timed:
    dame = importlib.import_module("dame")
    return _timed(lambda: dame.perft(dame.Board(fen), depth))


def unsliced(fen: str, depth: int) -> Timed:
    """Search to a depth with no pause at all, not even the engine's own looks at the clock."""
    usual = deepening.STEP_NODES
    deepening.STEP_NODES = scores.UNLIMITED
    try:
        return _timed(lambda: Engine().search(Game(fen=fen), depth=depth).nodes)
    finally:
        deepening.STEP_NODES = usual


def slices(fen: str, depth: int) -> Callable[[], int]:
    """The same search as a function that does one slice, and returns 0 until it returns the node count."""
    thought = Engine().analyse(Game(fen=fen), lines=1, depth=depth)
    return lambda: thought.found.nodes if thought.advance() else 0


def answer(request: str) -> str:
    name, *arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))
