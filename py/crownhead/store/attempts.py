"""What a reload keeps of the puzzle, the exercise and the drills."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from crownhead.store.stored import StoredDataError, check_version, field
from crownhead.text import say

VERSION = 1


class DrillsDraft(NamedTuple):
    moves: dict[str, str] = {}  # noqa: RUF012 (by lesson, with spaces between)


class PuzzleDraft(NamedTuple):
    """The puzzle on the board, and the choices that pick the next."""

    variant: str = "english"
    theme: str = "any"
    key: str = ""
    daily: str = ""  # its date, if it is a daily puzzle
    second_chance: bool = False
    plies: int = 0
    helped: bool = False  # by a wrong try, a hint or the solution
    told: bool = False  # by a hint or the solution, in this attempt or a recent one
    revealing: bool = False
    other_win: str = ""  # a move that solved it, in place of the solution's next
    counted: bool = False
    change: int = 0  # of rating


class ExerciseDraft(NamedTuple):
    """The exercise on the board, and the set that it is from."""

    source: str = ""
    exercise: dict[str, str] = {}  # noqa: RUF012
    moves: str = ""
    helped: bool = False
    stage: str = ""  # once it has ended
    finished: bool = False  # the whole set
    seconds: int = 0  # left of a run
    score: int = 0


Draft = TypeVar("Draft", DrillsDraft, PuzzleDraft, ExerciseDraft)


def write_draft(draft: Draft) -> dict[str, Any]:
    return {"version": VERSION, **draft._asdict()}


def draft_reader(kind: type[Draft]) -> Callable[[object], Draft]:
    """A field that is there must have the type of its default, and a list or a table must hold only text."""

    def read(stored: object) -> Draft:
        data = kind._field_defaults | check_version(stored, VERSION)
        values = {name: field(data, name, type(default)) for name, default in kind._field_defaults.items()}
        for name, value in values.items():
            items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            if any(type(item) is not str for item in items):
                raise StoredDataError(say("stored.bad_field", name=name))
        return kind(**values)

    return read
