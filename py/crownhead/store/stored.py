"""What every stored format shares: a version, and fields that are checked as they are read."""

from typing import Any, TypeVar

from crownhead.text import say

T = TypeVar("T")

PLAYED, IMPORTED, STUDIES = LIBRARY = "games", "imported", "studies"
STATE, UNREADABLE = "state", "unreadable"
STORES = (*LIBRARY, STATE, UNREADABLE)
FAR_PREFIX = "far-"  # of the key of a game with a friend far away
StoreKey = tuple[str, str]  # a store, and a key in it


class StoredDataError(ValueError):
    """Stored data cannot be read."""


class NewerDataError(StoredDataError):
    """Stored data was written by a later release, and must be left as it is."""


def check_version(data: object, newest: int) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise StoredDataError(say("stored.not_a_record"))
    version = field(data, "version", int)
    if version > newest:
        raise NewerDataError(say("stored.newer"))
    if version < 1:
        raise StoredDataError(say("stored.bad_field", name="version"))
    return data


def field_in(stored: object, name: str) -> object:
    """A glance at a value that has not been checked."""
    return stored.get(name) if isinstance(stored, dict) else None


def number_in(stored: object, name: str) -> int:
    """-1 if there is none."""
    return value if isinstance(value := field_in(stored, name), int) else -1


def field(data: dict[str, Any], name: str, kind: type[T]) -> T:
    value = data.get(name)
    if type(value) is not kind:
        raise StoredDataError(say("stored.bad_field", name=name))
    return value


def list_field(data: dict[str, Any], name: str, kind: type[T]) -> list[T]:
    values = field(data, name, list)
    if any(type(value) is not kind for value in values):
        raise StoredDataError(say("stored.bad_field", name=name))
    return values
