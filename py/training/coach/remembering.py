"""A judge whose long searches are kept on disk until the engine changes."""

import json
from collections.abc import Sequence

from crownhead import Engine, Move, Rules
from crownhead.coach.judge import Effort, Judge, Look, Work
from crownhead.notation.fen import write_fen
from crownhead.rules.position import Position
from training.runs import RUNS, work_name

LONG = 200_000  # nodes


class RememberingJudge(Judge):
    def __init__(self, rules: Rules, effort: Effort) -> None:
        super().__init__(Engine(), rules, effort)
        self._path = (RUNS / "reviews" / work_name("searches", rules)).with_suffix(".jsonl")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        self._kept = dict(map(json.loads, self._path.read_bytes().splitlines()))

    def search(self, position: Position, moves: Sequence[Move], nodes: int) -> Work[Look]:
        if nodes < LONG or self.repeated:
            return (yield from super().search(position, moves, nodes))
        key = " ".join(map(str, (write_fen(position, self.rules), nodes, *moves)))
        if key not in self._kept:
            self._kept[key] = yield from super().search(position, moves, nodes)
            with self._path.open("a") as file:
                print(json.dumps([key, self._kept[key]]), file=file)
        score, line, *_ = self._kept[key]
        return Look(score, tuple(Move(tuple(path), tuple(taken), *rest) for path, taken, *rest in line))
