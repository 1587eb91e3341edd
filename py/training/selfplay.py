"""Self-play: where quick games start, and batches of them, to learn from or to compare two sets of weights."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from crownhead.engine.evaluation.evaluator import Evaluator
from crownhead.engine.evaluation.network import Network
from crownhead.engine.evaluation.weights import Weights
from crownhead.engine.search.searcher import Searcher
from crownhead.engine.search.transpositions import Transpositions
from crownhead.engine.settings import EngineSettings, Pruning
from crownhead.engine.tablebase.endgame import tables_for
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from training.playout import Playout
from training.shards import Rows, rows_from
from training.tally import Tally

BALANCED = 120  # most games are played out only if they start with a score within this
THOROUGH = 0.1  # the share that are played to the end whatever the score, so that lost positions are learned too
WITHOUT_TABLES = 0.125  # the lower levels play endings without the tables, so some games must show what happens there
CONTEST_BALANCE = 50


class Syllabus(NamedTuple):
    """What a shard is made of."""

    games: int = 1000
    nodes: int = 100  # a move: the search stops after the depth that reaches this many
    ending_nodes: int = 0  # with eleven pieces or fewer, if that is more: a win there takes longer to see
    endings: float = 0.15  # the share of the games that start from a scattered ending
    solved: int = 0  # further endings, of the largest size that the tables hold, which cost no search


def searcher_for(rules: Rules, weights: Weights | None, nodes: int, tables: Tablebase | None) -> Searcher:
    evaluator = Evaluator(rules, weights and Network(rules, weights))
    searcher = Searcher(rules, EngineSettings(), Pruning(), evaluator, Transpositions(16 * nodes))
    if tables:
        searcher.use_endings(tables)
    return searcher


def open_at_random(playout: Playout, rules: Rules, random: Random) -> None:
    start = rules.start
    playout.set_up(start.own, start.enemy, start.kings, start.turn is Side.LIGHT)
    playout.wander(random.randint(2, rules.board.men_a_side))


def scatter_ending(playout: Playout, rules: Rules, random: Random, count: int = 0) -> None:
    """This many pieces, or six to ten, shared as evenly as they can be, some of them kings."""
    board, pieces, kings = rules.board, [0, 0], 0
    crowned = random.random() * (0.3 if rules.flying_kings else 0.8)
    first = random.randrange(2)
    for number, square in enumerate(random.sample(board.squares, count or random.randint(6, 10)), first):
        bit, light = board.bit[square], number % 2
        pieces[light] |= bit
        if bit & (board.dark_back_row if light else board.light_back_row) or random.random() < crowned:
            kings |= bit
    playout.set_up(pieces[0], pieces[1], kings, False)


def play_shard(
    rules: Rules, weights: Weights | None, syllabus: Syllabus, seed: str, tables: Tablebase | None = None
) -> Rows:
    """`tables` replace the shipped ones."""
    random, (games, nodes, ending_nodes, endings, solved) = Random(seed), syllabus
    playout, ending_nodes = Playout(rules, random.getrandbits(64), games + solved), max(nodes, ending_nodes)
    for known, count in ((None, few := round(games * WITHOUT_TABLES)), (tables or tables_for(rules), games - few)):
        searcher = searcher_for(rules, weights, ending_nodes, known)
        for _ in range(count):
            (scatter_ending if random.random() < endings else open_at_random)(playout, rules, random)
            searcher.table.grow_older()
            # Without the tables, a deeper search would spend most of its time on what they know.
            playout.teach(searcher, nodes, ending_nodes if known else nodes, BALANCED, random.random() < THOROUGH)
    for _ in range(solved):
        scatter_ending(playout, rules, random, searcher.ending_pieces)
        playout.teach(searcher, nodes, nodes, BALANCED, False)
    return rows_from(np.frombuffer(playout.words, np.uint64, 4 * playout.rows))


def contest(rules: Rules, sets: Sequence[Weights | None], nodes: int, seed: str, pairs: int) -> Tally:
    """Play two sets of weights against each other from level random openings, each with both colours."""
    random, results = Random(seed), list[tuple[float, float]]()
    playout = Playout(rules, random.getrandbits(64), 1)
    ours, theirs = (searcher_for(rules, weights, nodes, tables_for(rules)) for weights in sets)
    while len(results) < pairs:
        open_at_random(playout, rules, random)
        opening = playout.own, playout.enemy, playout.kings, playout.light
        if playout.count_moves() and abs(playout.think(theirs, nodes)) <= CONTEST_BALANCE:
            points = []
            for first, second in ((ours, theirs), (theirs, ours)):
                playout.set_up(*opening)
                first.table.grow_older()
                second.table.grow_older()
                points.append((playout.contest(first, second, nodes) + 1) / 2)
            results.append((points[0], 1 - points[1]))
    return Tally(results)
