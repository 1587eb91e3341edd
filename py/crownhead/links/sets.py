"""Links that hold a whole set of exercises: #exercise?v=1&set=… to solve it, and #worksheet?… to print it."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from crownhead.links.games import VERSION, LinkError
from crownhead.links.records import packed, unpacked
from crownhead.store.practice import PROBLEM, Exercise
from crownhead.text import say

MODES = (PROBLEM, "dark", "light", "book_dark", "book_light")  # those that a link may hold
_NUMBER = r"[1-9][0-9]{0,5}"


class ExerciseSet(NamedTuple):
    name: str
    exercises: Sequence[Exercise]
    first: int = 1  # the number of its first exercise, in the set that it was cut from

    @property
    def last(self) -> int:
        return self.first + len(self.exercises) - 1


def exercise_of(title: str, pdn: str, mode: str, about: str = "") -> Exercise:
    """Its key comes from what is to be solved, so progress is the same whichever way it arrives."""
    return Exercise(sha256(f"{mode} {pdn}".encode(errors="replace")).hexdigest()[:16], title, pdn, mode, about)


def distinct(exercises: Iterable[Exercise]) -> list[Exercise]:
    """A set finds its place by key, so each may be in it only once."""
    return list({exercise.key: exercise for exercise in exercises}.values())


def write_set(chosen: ExerciseSet) -> str:
    return packed(json.dumps([chosen.name, *(exercise[1:5] for exercise in chosen.exercises)]))


def write_set_link(screen: str, chosen: ExerciseSet) -> str:
    """The set comes last, so that a link which is cut short anywhere is refused."""
    return f"#{screen}?v={VERSION}{f'&first={chosen.first}' * (chosen.first > 1)}&set={write_set(chosen)}"


def read_set_link(values: Mapping[str, str]) -> ExerciseSet:
    return read_set(values.get("set", ""), values.get("first", ""))


def read_set(text: str, first: str = "") -> ExerciseSet:
    """Raises LinkError, and nothing else. Each exercise's PDN is checked when it is opened."""
    written = unpacked(text)
    try:
        parts = json.loads(written)
    except (ValueError, RecursionError):
        parts = None
    match parts:
        case [str(name), *rows] if rows and all(map(_is_exercise, rows)) and re.fullmatch(_NUMBER, first or "1"):
            return ExerciseSet(name, distinct(exercise_of(*row) for row in rows), int(first or 1))
    raise LinkError(say("links.damaged"))


def _is_exercise(row: object) -> bool:
    return type(row) is list and list(map(type, row)) == [str] * 4 and row[2] in MODES
