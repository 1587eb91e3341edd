"""Exercises, and how each try at them went. docs/formats.md describes the formats."""

import time
from heapq import merge
from typing import Any, NamedTuple

from crownhead.store.stored import StoredDataError, check_version, field
from crownhead.text import say

VERSION = 1
# A problem is solved for the side that its result names. The others are lines, played as the side in the name.
PROBLEM = "problem"
MODES = (PROBLEM, "dark", "light", "book_dark", "book_light")
LAST_DAY = 999_999  # a reader of version 1 may refuse a later one, or one before 1970


class Exercise(NamedTuple):
    """It holds all that it needs, so a miss comes back even when its source has gone."""

    key: str
    title: str
    pdn: str
    mode: str = PROBLEM
    about: str = ""  # said beforehand, so it gives no answer away


def read_exercise(stored: object) -> Exercise:
    if not isinstance(stored, dict) or stored.get("mode") not in MODES:
        raise StoredDataError(say("stored.bad_field", name="mode"))
    return Exercise(*(field(stored, name, str) for name in Exercise._fields))


def day_of(now: int) -> int:
    """Days since 1970, by the player's own midnight. `now` is in milliseconds."""
    try:
        return _within((now // 1000 + time.localtime(now // 1000).tm_gmtoff) // 86_400)
    except (OverflowError, OSError, ValueError):  # a stored game may claim any time
        return 0


def _within(day: int) -> int:
    return max(0, min(day, LAST_DAY))


def date_of(now: int) -> str:
    return "{:04}-{:02}-{:02}".format(*time.gmtime(86_400 * day_of(now)))


class PracticeLog:
    """Only what happened is kept. When a miss is due follows from that, so two logs merge by adding up."""

    def __init__(self) -> None:
        # By key and day: whether that day's first try was right. They are in the order in which they were made,
        # which a wrong clock cannot upset.
        self.tries: dict[str, dict[int, bool]] = {}
        self.missed: dict[str, Exercise] = {}  # those that come back
        self.best_run = 0

    def note(self, exercise: Exercise, day: int, *, right: bool, comes_back: bool = True) -> None:
        self.tries.setdefault(exercise.key, {}).setdefault(day, right)
        if comes_back and not right:
            self.missed[exercise.key] = exercise

    def first_try(self, key: str) -> bool | None:
        return next(iter(self.tries.get(key, {}).values()), None)


def merged_logs(one: PracticeLog, other: PracticeLog) -> PracticeLog:
    """Where they differ about a day, the miss stands."""
    log = PracticeLog()
    log.missed, log.best_run = one.missed | other.missed, max(one.best_run, other.best_run)
    for key in one.tries | other.tries:
        ours, theirs = one.tries.get(key, {}), other.tries.get(key, {})
        log.tries[key] = {day: ours.get(day, True) and theirs.get(day, True) for day in merge(ours, theirs)}
    return log


def write_log(log: PracticeLog) -> dict[str, Any]:
    return {
        "version": VERSION,
        "tries": {key: [list(pair) for pair in tries.items()] for key, tries in log.tries.items()},
        "missed": {key: exercise._asdict() for key, exercise in log.missed.items()},
        "best_run": log.best_run,
    }


def read_log(stored: object) -> PracticeLog:
    data, log = check_version(stored, VERSION), PracticeLog()
    log.best_run = field(data, "best_run", int)
    log.missed = {exercise.key: exercise for exercise in map(read_exercise, field(data, "missed", dict).values())}
    for key, tries in field(data, "tries", dict).items():
        if type(tries) is not list or not all(map(_is_try, tries)):
            raise StoredDataError(say("stored.bad_field", name="tries"))
        # A day out of range got its log set aside at once, so that try was the last, though it was stored as the first.
        for day, right in sorted(tries, key=lambda pair: pair[0] < 0):
            log.tries.setdefault(key, {}).setdefault(_within(day), right)
    return log


def _is_try(pair: object) -> bool:
    return type(pair) is list and list(map(type, pair)) == [int, bool]


def write_received(sets: dict[str, str]) -> dict[str, Any]:
    return {"version": VERSION, "sets": dict(sets)}


def read_received(stored: object) -> dict[str, str]:
    """The sets that came by link, each as it was packed there."""
    sets = field(check_version(stored, VERSION), "sets", dict)
    return {key: field(sets, key, str) for key in sets}
