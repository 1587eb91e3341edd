"""What every stored format shares: the stores, a version, and the errors of reading."""

from typing import Any, TypeVar

from crownhead.text import say

T = TypeVar("T")

PLAYED, IMPORTED, STUDIES = LIBRARY = "games", "imported", "studies"
STATE, UNREADABLE = "state", "unreadable"
STORES = (*LIBRARY, STATE, UNREADABLE)
SUMMARIES = "summaries"  # a store of what can be made again, which no backup holds
LOG = "log/"  # there, the prefix of the head and of the notes of what has been written since
FAR_PREFIX = "far-"  # of the key of a game with a friend far away
FIRST_PLAYER, ROSTER = "first", "players"  # databases: the one that a lone player has, and the list of several
StoreKey = tuple[str, str]  # a store, and a key in it


class StoredDataError(ValueError):
    """Stored data cannot be read."""


class NewerDataError(StoredDataError):
    """Stored data was written by a later release, and must be left as it is."""


def bad_field(name: str) -> StoredDataError:
    return StoredDataError(say("stored.bad_field", name=name))


def check_version(data: object, newest: int) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise StoredDataError(say("stored.not_a_record"))
    version = field(data, "version", int)
    if version > newest:
        raise NewerDataError(say("stored.newer"))
    if version < 1:
        raise bad_field("version")
    return data


def field_in(stored: object, name: str) -> object:
    """A glance at a value that has not been checked."""
    return stored.get(name) if isinstance(stored, dict) else None


def number_in(stored: object, name: str) -> int:
    """-1 if there is none."""
    return value if isinstance(value := field_in(stored, name), int) else -1


def field(data: dict[str, Any], name: str, kind: type[T]) -> T:
    """For a migration, whose value has no declared type."""
    value = data.get(name)
    if type(value) is not kind:
        raise bad_field(name)
    return value
