"""The committed record of each set's training: a line for each generation, in a file of tab-separated values."""

from pathlib import Path
from typing import NamedTuple

from training.runs import write_whole

FOLDER = Path(__file__).with_name("history")


class Generation(NamedTuple):
    number: int
    games: int
    nodes: int  # a move
    positions: int
    seconds: int  # of one core, to play, fit and match
    won: int  # against the weights that were shipped at the time
    lost: int
    drawn: int
    elo: int  # above the weights that it started from, by the chain of promotions
    promoted: int  # 1 if it replaced those weights


def read_history(name: str) -> list[Generation]:
    path = FOLDER / f"{name}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
    return [Generation(*map(int, line.split("\t"))) for line in lines]


def add_to_history(name: str, generation: Generation) -> None:
    rows = [Generation._fields, *read_history(name), generation]
    write_whole(FOLDER / f"{name}.tsv", "".join("\t".join(map(str, row)) + "\n" for row in rows).encode())


def minutes_spent(name: str) -> float:
    return sum(generation.seconds for generation in read_history(name)) / 60
