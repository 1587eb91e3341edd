"""What Python asks of the stores. js/store.js answers."""

from typing import TypedDict


class Write(TypedDict):
    """It is made only if the store holds what is `expected`. None is no value."""

    store: str
    key: str
    expected: object
    value: object


class Request(TypedDict, total=False):
    """One transaction. The page answers each in turn, with what it read or with what it found in place of a write."""

    database: str  # a player's or the roster, unless it is that of the tab's own player
    erase: bool  # all of it
    writes: list[Write]
    puts: list[tuple[str, str, object]]  # made whatever the stores hold, but only if every write is
    reads: list[tuple[str, str]]
    keys_of: str  # a store
    all: str  # a store, for its values too
    prefix: str  # of the keys that are wanted from either
    most: int  # of them
