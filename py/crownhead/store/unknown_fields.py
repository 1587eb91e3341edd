"""Keeping the fields that a later release has added to a stored value, when this one writes the value again.

A writer writes every field that it knows, so one that the last value had and the next lacks is not ours. That holds for
the records named here. Anything else, such as a table from which entries are deleted, is replaced whole.
"""

from typing import Any, NamedTuple

from crownhead.store.slot import SLOTS
from crownhead.store.stored import PLAYED, STATE, STUDIES


class Outline(NamedTuple):
    identity: tuple[str, ...] = ()  # if one of these differs, or the version does, it is another record
    optional: tuple[str, ...] = ()  # the fields that a writer may leave out
    records: dict[str, "Outline"] = {}  # noqa: RUF012 (the fields that hold a record, or a list of them)
    tables: dict[str, "Outline"] = {}  # noqa: RUF012 (those that hold records by key)


_PLAIN = Outline()
_ENDING = Outline(("winner", "reason"))
_GAME = Outline(
    ("key",),
    ("far", "helps", "friends"),
    dict.fromkeys(("far", "friends", "computer", "clock"), _PLAIN) | {"ending": _ENDING, "undone_ending": _ENDING},
)
_REVIEW = Outline(
    ("game", "deep"),
    ("searches", "moves", "turning_point", "loser"),
    {"searches": Outline(("index",)), "moves": _PLAIN},
)
_LIBRARY = {PLAYED: _GAME, STUDIES: _PLAIN}
_STATE = {
    "game": _GAME,
    "results": Outline(records={"results": Outline(("key",))}),
    "progress": Outline(tables={"bouts": _PLAIN}),
    "practice": Outline(tables={"missed": _PLAIN}),
    "reviews": Outline(records={"reviews": _REVIEW}),
    "review": Outline(("pdn",)),
    "analysis": Outline(("key",)),
    "bookmark": Outline(("of",)),
    "form": Outline(("kind", "place")),
    "puzzle": Outline(("key",)),
    "exercise": Outline(("source",), records={"exercise": Outline(("key",))}),
    "import": Outline(("name",)),
}


def with_unknown(store: str, key: str, value: Any, *earlier: object) -> Any:
    """The value, with what it lacks of the earlier ones. Where those differ, the first stands."""
    if slot := SLOTS.get(key if store == STATE else "game" if store == PLAYED else ""):
        return slot.with_unknown(value, *earlier)
    if outline := _STATE.get(key, _PLAIN) if store == STATE else _LIBRARY.get(store):
        for old in earlier:
            value = _filled(outline, value, old)
    return value


def _filled(outline: Outline, new: Any, old: Any) -> Any:
    if isinstance(new, list) and isinstance(old, list):
        rows = {_identity(outline, row, index): row for index, row in enumerate(old)}
        return [_filled(outline, row, rows.get(_identity(outline, row, index))) for index, row in enumerate(new)]
    if not (isinstance(new, dict) and isinstance(old, dict)) or new == old:
        return new
    if any(new.get(name) != old.get(name) for name in ("version", *outline.identity)):
        return new
    whole = new | {name: old[name] for name in old if name not in new and name not in outline.optional}
    for name in outline.records.keys() & new.keys():
        whole[name] = _filled(outline.records[name], new[name], old.get(name))
    for name in outline.tables.keys() & new.keys():
        if isinstance(table := old.get(name), dict) and isinstance(new[name], dict):
            whole[name] = {key: _filled(outline.tables[name], row, table.get(key)) for key, row in new[name].items()}
    return whole


def _identity(outline: Outline, row: object, index: int) -> object:
    """A row with none is known by its place in its list."""
    return repr([row.get(name) for name in outline.identity]) if outline.identity and isinstance(row, dict) else index
