"""Mine puzzles from sparring games. Each is one slip away from a position that was played."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crownhead import Engine
from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.puzzles import THEMES, Puzzle, puzzles_of, read_puzzle
from crownhead.coach.exercises.solutions import (
    CONFIRMING_NODES,
    FINDING_NODES,
    GLANCE_NODES,
    confirm,
    find_puzzle,
    fingerprints,
    pieces_given,
    real_choices,
    without_past,
)
from crownhead.coach.explain.tactics import choices
from crownhead.engine.scores import UNLIMITED
from crownhead.packs import path_of, rules_of
from training.coach.sparring import Sparring
from training.runs import RUNS, write_whole

SAVED_EVERY = 20  # games


class Quota(NamedTuple):
    long: int  # with two or more real choices
    short: int
    each_theme: int
    deep: float = 0  # the share that give up DEEP pieces or more


DEEP = 3
USUAL_QUOTA = Quota(520, 480, 20)
# Where men capture backwards, long combinations are the heart of the game.
QUOTAS = {"english": Quota(670, 530, 50)} | dict.fromkeys(("international", "russian"), Quota(520, 480, 20, 0.2))


def candidates(variant: str, seed: int) -> Iterator[Puzzle]:
    """Try every move at each turn. The game goes on with the level's choice, unless that loses."""
    sparring = Sparring(variant, seed)
    engine, game = sparring.engine, sparring.game
    while not sparring.over:
        holding = []
        for move in choices(game.rules, game.position):
            after = without_past(game)
            after.play(move)
            if after.outcome:
                return
            glance = engine.analyse(after, lines=1, nodes=GLANCE_NODES)
            glance.advance(UNLIMITED)
            if glance.score < WINNING:
                holding.append(move)
            elif puzzle := find_puzzle(engine, after, FINDING_NODES):
                yield puzzle
        if not holding:
            return
        chosen = sparring.next_move()
        game.play(chosen if chosen in holding else holding[0])


class Collection:
    def __init__(self, quota: Quota) -> None:
        self.quota = quota
        self.puzzles: list[Puzzle] = []
        self.themes: Counter[str] = Counter()
        self.long = self.deep = 0
        self._seen: set[object] = set()

    @property
    def complete(self) -> bool:
        short = len(self.puzzles) - self.long
        themed = all(self.themes[theme] >= self.quota.each_theme for theme in THEMES)
        counted = self.long >= max(self.quota.long, short) and short >= self.quota.short
        return themed and counted and not self._lacks_deep

    @property
    def _lacks_deep(self) -> bool:
        return self.deep < self.quota.deep * max(len(self.puzzles), self.quota.long + self.quota.short)

    def wants(self, puzzle: Puzzle) -> bool:
        if self._seen & fingerprints(puzzle):
            return False
        short = len(self.puzzles) - self.long
        if self.themes[puzzle.theme] < self.quota.each_theme or (self._lacks_deep and pieces_given(puzzle) >= DEEP):
            return True
        return self.long < max(self.quota.long, short) if real_choices(puzzle) > 1 else short < self.quota.short

    def add(self, puzzle: Puzzle) -> None:
        self.puzzles.append(puzzle)
        self.themes[puzzle.theme] += 1
        self.long += real_choices(puzzle) > 1
        self.deep += pieces_given(puzzle) >= DEEP
        self._seen |= fingerprints(puzzle)


def mine_puzzles(variant: str) -> None:
    collection, games = _mine(variant, QUOTAS.get(variant, USUAL_QUOTA))
    save_puzzles(variant, collection.puzzles)
    kinds = {"long": collection.long, "deep": collection.deep, **collection.themes}
    print(f"{variant}: {len(collection.puzzles)} puzzles after {games} games, {kinds}")


def _mine(variant: str, quota: Quota) -> tuple[Collection, int]:
    """Players' progress names the shipped puzzles, so they all stay. Their number seeds the first game."""
    shipped = list(map(write_puzzle, puzzles_of(variant)))
    progress = RUNS / "puzzles" / f"{variant}-{len(shipped)}.json"
    seed, rows = json.loads(progress.read_bytes()) if progress.exists() else (len(shipped), shipped)
    collection, engine = Collection(quota), Engine()
    for row in rows:
        collection.add(read_puzzle(variant, row))
    while not collection.complete:
        for puzzle in candidates(variant, seed):
            if collection.wants(puzzle) and confirm(engine, puzzle, CONFIRMING_NODES):
                collection.add(puzzle)
        seed += 1
        if seed % SAVED_EVERY == 0:
            write_whole(progress, json.dumps([seed, list(map(write_puzzle, collection.puzzles))]).encode())
    return collection, seed - len(shipped)


def save_puzzles(variant: str, puzzles: Iterable[Puzzle]) -> None:
    rows = map(write_puzzle, sorted(puzzles, key=lambda puzzle: (puzzle.composed, puzzle.rating)))
    write_whole(path_of(rules_of(variant), "puzzles.tsv"), "".join(f"{row}\n" for row in rows).encode())


def write_puzzle(puzzle: Puzzle) -> str:
    """The row that `read_puzzle` reads."""
    fields = puzzle.fen, " ".join(puzzle.moves), puzzle.theme, str(puzzle.rating), puzzle.shot
    return "\t".join((*fields, "composed" * puzzle.composed)).rstrip()
