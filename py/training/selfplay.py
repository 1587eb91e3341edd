"""Self-play: quick games from random openings, kept in shards as the positions that they passed through."""

from io import BytesIO
from random import Random

import numpy as np
from numpy.typing import NDArray

from crownhead.engine.deepening import Deepening
from crownhead.engine.evaluation import Evaluator
from crownhead.engine.scores import WIN, is_decided
from crownhead.engine.search import Search
from crownhead.engine.settings import Settings
from crownhead.engine.tables import Tables
from crownhead.engine.transpositions import Transpositions
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules

SHARD_VERSION = 1
# `kind` says what a row's score is worth.
SEARCHED = 0  # the position was searched, and the best move played
STRAYED = 1  # it was searched, but a random move was played, so what follows says nothing about it
FORCED = 2  # there was one move, and no search
LAST = 3  # the game ended here, and the score is its result
ROW = np.dtype(
    [("own", "u8"), ("enemy", "u8"), ("kings", "u8"), ("light", "?"), ("calm", "?"), ("score", "i2"), ("kind", "u1")]
)
Row = tuple[int, int, int, bool, bool, int, int]

STRAY_CHANCE = 0.04
BALANCED = 120  # most openings are played out only if their score is within this
HOPELESS = 450  # most games stop at this lead
QUIET_DRAW = 24  # plies without progress that end a game


def play_game(search: Search, rules: Rules, nodes: int, random: Random) -> list[Row]:
    start, moves = rules.start, search.moves
    recent, light = [(start.own, start.enemy, start.kings)], start.turn is Side.LIGHT
    random_plies = random.randint(2, rules.board.men_a_side)
    thorough = random.random() < 0.15
    rows: list[Row] = []
    while True:
        own, enemy, kings = recent[-1]
        count = search.set_root(recent, light)
        calm = count > 0 and not moves.taken[0]
        if count == 0 or len(recent) > QUIET_DRAW or recent[-1] in recent[-3::-2]:
            return [*rows, (own, enemy, kings, light, False, 0 if count else -WIN, LAST)]
        if random_plies > 0:
            random_plies -= 1
            move = random.randrange(count)
        elif count == 1:
            move = 0
            rows.append((own, enemy, kings, light, False, 0, FORCED))
        else:
            deepening = Deepening(search, count, Settings().aspiration)
            for _ in deepening.run(nodes=nodes):
                pass
            (move, *_), score, _ = deepening.lines[0]
            lead = abs(score)
            if is_decided(score) or (not thorough and lead > (HOPELESS if len(rows) > 1 else BALANCED)):
                return [*rows, (own, enemy, kings, light, calm, score, LAST)]
            strays = random.random() < STRAY_CHANCE
            if strays:
                move = random.randrange(count)
            rows.append((own, enemy, kings, light, calm, score, STRAYED if strays else SEARCHED))
        if moves.taken[move] or not moves.start[move] & kings:
            recent = []
        recent.append((enemy ^ moves.taken[move], own ^ moves.start[move] ^ moves.end[move], moves.kings[move]))
        light = not light


def play_shard(
    rules: Rules, evaluator: Evaluator, endings: Tables | None, nodes: int, seed: str, games: int
) -> NDArray[np.void]:
    random, table = Random(seed), Transpositions(1 << 16)
    search = Search(rules, Settings(), evaluator, table)
    if endings:
        search.use_endings(endings)
    rows = []
    for _ in range(games):
        table.grow_older()
        rows += play_game(search, rules, nodes, random)
    return np.array(rows, ROW)


def write_shard(rows: NDArray[np.void]) -> bytes:
    file = BytesIO()
    np.savez(file, version=SHARD_VERSION, rows=rows)
    return file.getvalue()


def read_shard(data: bytes) -> NDArray[np.void]:
    with np.load(BytesIO(data)) as shard:
        if shard["version"] != SHARD_VERSION:
            raise ValueError(f"This shard has version {shard['version']}, not {SHARD_VERSION}. Delete it.")
        rows: NDArray[np.void] = shard["rows"]
    return rows
