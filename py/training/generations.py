"""Learning the sets of weights, a generation at a time: play, fit, match, promote.

A *student* plays the games and is fitted to them. It replaces the shipped weights when it beats them. Each step leaves
a file in runs/, so the loop can be stopped anywhere. Without runs/, the student starts as the shipped weights.
"""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crownhead.engine.evaluation.weights import SETS, Weights, read_weights
from crownhead.packs import path_of
from crownhead.rules.variants import Rules
from training.endings import whole_tables
from training.fit import Model, Samples, fit, samples_of
from training.formats import write_weights
from training.history import Generation, add_to_history, minutes_spent, read_history
from training.runs import RUNS, write_whole
from training.selfplay import Syllabus, contest, play_shard
from training.shards import read_shard, write_shard
from training.tally import Tally, elo

CONTEST_NODES = 150  # or the plan's own, if that is more
# A fit with fewer samples than this goes more gently, once a set has had this many: it would undo more than it teaches.
AMPLE = 20_000_000


class Plan(NamedTuple):
    rules: tuple[Rules, ...]  # the shards, and the match, take turns among these
    king: int
    minutes: int  # the budget, on one core
    syllabus: Syllabus = Syllabus()
    shards: int = 36  # in a generation
    window: int = 4  # a fit sees the games of this many generations
    pairs: int = 500  # in a generation's match
    phases: int = 4
    parent: str = ""  # the set to start from, if this one has not been shipped yet
    six_pieces: bool = False  # the games are played with those tables too


_OPTIONAL_FLYING = tuple(
    Rules.named(captures_optional=True, flying_kings=True, men_capture_backwards=backwards)
    for backwards in (False, True)
)
_FORWARD_FLYING = Rules.named("spanish"), Rules.named("czech"), Rules.named(flying_kings=True)
_ENGLISH = Syllabus(nodes=400, ending_nodes=2000, endings=0.3, solved=2000)
PLANS = {
    "english": Plan((Rules(),), 130, 540, _ENGLISH, shards=70, window=8, pairs=2500, six_pieces=True),
    "international": Plan((Rules.named("international"),), 250, 360, shards=200, pairs=2500),
    "flying": Plan(tuple(map(Rules.named, ("russian", "brazilian", "pool"))), 220, 90, shards=90, pairs=1500),
    "forward_flying": Plan(_FORWARD_FLYING, 220, 45, shards=60, pairs=900, parent="english"),
    "optional_flying": Plan(_OPTIONAL_FLYING, 220, 45, shards=48, pairs=800, parent="flying"),
}


class Course:
    """The training of one set."""

    def __init__(self, name: str, plan: Plan) -> None:
        self.name, self.plan = name, plan
        self.shipped_path = path_of(plan.rules[0], "weights.bin")

    def folder(self, number: int) -> Path:
        return RUNS / self.name / f"generation-{number}"

    def shipped(self) -> Weights | None:
        paths = [self.shipped_path, *([path_of(SETS[self.plan.parent], "weights.bin")] if self.plan.parent else [])]
        return next((read_weights(path.read_bytes()) for path in paths if path.exists()), None)

    def student(self, number: int) -> Model:
        """The student as a generation left it. If that is gone, the shipped weights, or new ones of another shape."""
        plan, path = self.plan, self.folder(number) / "student.npz"
        squares = len(plan.rules[0].board.squares)
        model = Model(squares, plan.king, plan.phases, np.random.default_rng(1), plan.phases)
        if path.exists():
            model.restore(path.read_bytes())
        elif (shipped := self.shipped()) and shipped.phases in (1, plan.phases):
            model.load(shipped)
        return model

    def advance(self) -> Generation:
        """Do what is left of the next generation."""
        history = read_history(self.name)
        if history:
            self.finish(history[-1])
        number, plan = len(history) + 1, self.plan
        self.play(number)
        if not (self.folder(number) / "student.npz").exists():
            with self.timed(number):
                self.fit(number)
        with self.timed(number):
            tally = self.match(number)
        generation = Generation(
            number,
            plan.shards * plan.syllabus.games,
            plan.syllabus.nodes,
            len(self.samples(number)),
            round(self.seconds(number)),
            tally.count(1),
            tally.count(0),
            tally.count(0.5),
            next((each.elo for each in reversed(history) if each.promoted), 0) + round(elo(tally.score)),
            # One standard error clear: the student goes on learning either way, so a wrong promotion costs little.
            int(tally.score - 0.5 > (tally.variance / len(tally.pairs)) ** 0.5),
        )
        add_to_history(self.name, generation)
        self.finish(generation)
        return generation

    def play(self, number: int) -> None:
        plan, before = self.plan, read_history(self.name)[-1:]
        # A student that is still far behind, as one of a new shape is, learns from the shipped weights' games.
        ready = (self.folder(number - 1) / "student.npz").exists() and any(2 * b.won >= b.lost for b in before)
        player = self.student(number - 1).rounded() if ready else self.shipped()
        for shard in range(plan.shards):
            path = self.folder(number) / f"shard-{shard:03}.npz"
            if not path.exists():
                rules, seed = plan.rules[shard % len(plan.rules)], f"{self.name} {number} {shard}"
                tables = whole_tables() if plan.six_pieces else None
                with self.timed(number):
                    rows = play_shard(rules, player, plan.syllabus, seed, tables)
                    write_whole(path, write_shard(rows))

    def samples(self, number: int) -> Samples:
        parts = [samples_of(read_shard(path.read_bytes())) for path in sorted(self.folder(number).glob("shard-*.npz"))]
        return np.concatenate([np.empty((0, 4), np.uint64), *parts])

    def fit(self, number: int) -> None:
        model = self.student(number - 1)
        samples = np.concatenate([self.samples(number - back) for back in range(self.plan.window)])
        if model.patterns.any() and not model.wear.any():
            model.guess_wear(self.samples(number), min(self.plan.window * (number - 1), 40))
        seen = max(sum(each.positions for each in read_history(self.name)), 1)
        fit(model, samples, np.random.default_rng(number), pace=min(len(samples) / min(seen, AMPLE), 1))
        write_whole(self.folder(number) / "student.npz", model.saved())

    def match(self, number: int) -> Tally:
        plan, sets = self.plan, (self.student(number).rounded(), self.shipped())
        pairs = max(plan.pairs // len(plan.rules), 1)
        nodes = max(CONTEST_NODES, plan.syllabus.nodes)
        tallies = [contest(rules, sets, nodes, f"{self.name} {number}", pairs) for rules in plan.rules]
        return Tally([pair for tally in tallies for pair in tally.pairs])

    def finish(self, generation: Generation) -> None:
        """Act on a generation's line in the history, and delete what no later one needs. Twice is as good as once."""
        number, done = generation.number, self.folder(generation.number) / "finished"
        if (self.folder(number) / "student.npz").exists() and not done.exists():
            if generation.promoted:
                write_whole(self.shipped_path, write_weights(self.student(number).rounded()))
            (self.folder(number - 1) / "student.npz").unlink(missing_ok=True)
            shutil.rmtree(self.folder(number + 1 - self.plan.window), ignore_errors=True)
            done.touch()

    def seconds(self, number: int) -> float:
        path = self.folder(number) / "seconds"
        return float(path.read_text(encoding="utf-8")) if path.exists() else 0

    @contextmanager
    def timed(self, number: int) -> Iterator[None]:
        began = time.process_time()
        yield
        write_whole(self.folder(number) / "seconds", str(self.seconds(number) + time.process_time() - began).encode())


def run_queue(names: Iterable[str], minutes: float = inf) -> None:
    """Train whichever set has had least of its budget, until all have had theirs or this many minutes are spent."""
    plans, end = {name: PLANS[name] for name in names}, time.process_time() + 60 * minutes
    while time.process_time() < end:
        shares = {name: minutes_spent(name) / plan.minutes for name, plan in plans.items()}
        name = min(shares, key=shares.__getitem__)
        if shares[name] >= 1:
            print("Every budget is spent. To go further, raise one in PLANS.")
            return
        done = Course(name, plans[name]).advance()
        print(
            f"{name} {done.number}: +{done.won} -{done.lost} ={done.drawn} against the shipped weights, "
            f"{done.elo:+} Elo in all{', promoted' if done.promoted else ''}; "
            f"{minutes_spent(name):.0f} of {plans[name].minutes} minutes",
            flush=True,
        )
