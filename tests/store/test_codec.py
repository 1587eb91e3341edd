"""The codec reads what it writes, and refuses whatever its type does not allow."""

import json
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

import pytest

from crownhead.rules.position import Side
from crownhead.store.codec import IDENTITY, Via
from crownhead.store.slot import Format
from crownhead.store.stored import NewerDataError, StoredDataError


class Row(TypedDict):
    key: Annotated[str, IDENTITY]
    note: NotRequired[str]


class Counter:
    count: int
    label: str = "none"


class Sample(NamedTuple):
    side: Side | None
    kind: Literal["a", "b"] | None
    small: Annotated[int, range(3)]
    rows: list[Row]
    days: frozenset[int]
    stars: dict[int, tuple[int, bool]]
    words: Annotated[list[str], Via(str, str.split, " ".join), lambda words: len(words) < 3]
    counter: Counter
    later: tuple[str, ...] = ("x",)


SAMPLE = Format(Sample)
STORED = {
    "version": 1,
    "side": "dark",
    "kind": None,
    "small": 2,
    "rows": [{"key": "a", "note": "!"}, {"key": "b"}],
    "days": [3, 20],
    "stars": {"10": [1, True]},
    "words": "two words",
    "counter": {"count": 4, "label": "four"},
    "later": [],
}


def test_a_value_has_its_types_and_is_written_as_it_was_read():
    value = SAMPLE.read(STORED)
    assert value.side is Side.DARK
    assert value[4:7] == (frozenset([20, 3]), {10: (1, True)}, ["two", "words"])
    assert (type(value.counter), value.counter.count) == (Counter, 4)
    assert json.dumps(SAMPLE.write(value)) == json.dumps(STORED)


def test_a_field_with_a_default_may_be_missing_and_no_other():
    sparse = {name: STORED[name] for name in STORED.keys() - {"side", "later"}} | {"counter": {"count": 0}}
    value = SAMPLE.read(sparse)
    assert (value.side, value.later, value.counter.label) == (None, ("x",), "none")
    with pytest.raises(StoredDataError, match="count"):
        SAMPLE.read(STORED | {"counter": {}})


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        *(("side", bad) for bad in ("red", [], 0)),
        *(("small", bad) for bad in (3, True, 1.0, None, "1")),
        *(("stars", bad) for bad in ({"x": [1, True]}, {"1": [1]}, {"1": [1, 1]}, {"1": [1, True, 2]}, [])),
        *(("rows", bad) for bad in ({}, ["a"], [None])),
        ("kind", "c"),
        ("days", [[1]]),
        ("words", "one too many"),
        ("later", None),
    ],
)
def test_a_bad_field_is_named(name, bad):
    with pytest.raises(StoredDataError, match=name):
        SAMPLE.read(STORED | {name: bad})


def test_unknown_fields_follow_their_record_and_known_ones_that_are_taken_out_stay_out():
    old = STORED | {"new": 1, "rows": [{"key": "a", "note": "!", "new": 2}, {"key": "b", "new": 3}]}
    kept = SAMPLE.with_unknown(STORED | {"rows": [{"key": "c"}, {"key": "a"}]}, old)
    assert (kept["new"], kept["rows"]) == (1, [{"key": "c"}, {"key": "a", "new": 2}])


@pytest.mark.parametrize("rows", [None, 7])
def test_a_list_that_was_something_else_has_no_unknown_fields_to_carry(rows):
    assert SAMPLE.with_unknown(STORED, STORED | {"rows": rows}) == STORED


def test_migrations_run_in_turn_and_a_later_version_is_refused():
    steps = {1: lambda old: {"count": old["n"]}, 3: lambda old: {"count": old["count"] + 1}}
    count = Format(int, field="count", version=4, migrations=steps)
    stored = {"version": 1, "n": 5}, {"version": 2, "count": 5}, count.write(5)
    assert list(map(count.read, stored)) == [6, 6, 5]
    with pytest.raises(StoredDataError, match=r"\bn\b"):
        count.read({"version": 1})
    with pytest.raises(NewerDataError):
        count.read({"version": 5, "count": 5})


@pytest.mark.parametrize("kind", [float, set[int], int | str, "Row"])
def test_a_type_that_cannot_be_stored_is_the_programmers_error(kind):
    with pytest.raises(TypeError, match="cannot be stored"):
        Format(kind, field="value").read({"version": 1})
