"""Work in progress, which a reload must not lose. docs/formats.md describes the formats."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from crownhead.store.stored import StoredDataError, check_version, field
from crownhead.text import say

VERSION = 1


class FormDraft(NamedTuple):
    """An open dialog of the analysis board, with what has been entered in it."""

    kind: str = ""
    values: dict[str, str] = {}  # noqa: RUF012 (a draft is never changed)
    place: str = ""  # the study and the position that it was opened on


class SetupDraft(NamedTuple):
    """The position editor. Each size of board has its own pieces, so that a change of rules wipes none."""

    variant: str = ""
    house_rules: list[str] = []  # noqa: RUF012
    fens: dict[str, str] = {}  # noqa: RUF012
    tool: str = ""
    bottom: str = ""


Draft = TypeVar("Draft", FormDraft, SetupDraft)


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
