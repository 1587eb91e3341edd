"""The library's entries as they are stored, so that listing it reads no game. docs/formats.md has the method.

All of it can be made again from the games. So a checksum stands in for checking each field, which would be too slow,
and another version needs no migration.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from crownhead.rules.position import Side
from crownhead.store.library import Entry, Friend, Standing, listed_rules
from crownhead.store.progress import NO_PROGRESS, PROGRESS
from crownhead.store.rated import DatedResult, Result
from crownhead.store.slot import Stored
from crownhead.store.stored import LIBRARY, LOG, StoreKey, field_in, number_in

# It must go up whenever a game would be summarised otherwise: with a new field, a new badge or a changed rule.
VERSION = 2
HEAD = f"{LOG}head"
# The page lists this with the notes while an earlier release's games are on their way, and says when they are here.
CARRYING = f"{LOG}carrying"
PAGES_A_STORE = 32
PAGES = {store: [f"{store}/{number}" for number in range(PAGES_A_STORE)] for store in LIBRARY}
_SHARED = Entry._fields.index("rules")  # from here on, many entries are alike


class Head(NamedTuple):
    """Enough for the first view of Games and of Progress, and what the pages must be."""

    revision: str
    pages: dict[str, int]  # the checksum of each that has any entry
    whole: bool  # if not, only its pages and what was earned can be trusted
    games: int
    results: Counter[Standing]
    front: list[Entry]  # the top of the list, and the first of each collection
    earned: Stored  # progress, which is read only when it is needed
    latest: list[DatedResult]  # which the ratings follow from


NO_HEAD = Head("", {}, False, 0, Counter(), [], PROGRESS.write(NO_PROGRESS), [])


def page_of(store: str, key: str) -> str:
    return PAGES[store][crc32(key.encode(errors="replace")) % PAGES_A_STORE]


def write_page(entries: Iterable[Entry]) -> Stored:
    return _sealed(_packed(entries))


def read_page(stored: object, checksum: int) -> list[Entry] | None:
    """None unless it is the page that the head names."""
    packed = _unsealed(stored) if number_in(stored, "checksum") == checksum else None
    return packed and _unpacked(*packed)


def write_head(head: Head) -> Stored:
    results = [[*standing, count] for standing, count in head.results.items()]
    return _sealed([*head[:4], results, _packed(head.front), head.earned, head.latest])


def read_head(stored: object) -> Head:
    if not (fields := _unsealed(stored)):
        return NO_HEAD
    revision, pages, whole, games, results, front, earned, latest = fields
    counts = Counter({Standing(variant, tuple(house), *rest): count for variant, house, *rest, count in results})
    dated = [DatedResult(time, key, variant, Result._make(result)) for time, key, variant, result in latest]
    return Head(revision, pages, whole, games, counts, _unpacked(*front), earned, dated)


def read_note(stored: object) -> list[StoreKey] | None:
    """The games that one transaction wrote. None if the note is damaged."""
    if isinstance(stored, list) and all(type(at) is list and [*map(type, at)] == [str, str] for at in stored):
        return [(store, key) for store, key in stored if store in LIBRARY]
    return None


def _sealed(value: object) -> Stored:
    """As one text, which the page and the database pass on far faster than many small values."""
    text = json.dumps(value, separators=(",", ":"))
    return {"version": VERSION, "checksum": crc32(text.encode()), "text": text}


def _unsealed(stored: object) -> Any:
    text = field_in(stored, "text")
    if isinstance(text, str) and text.isascii() and number_in(stored, "version") == VERSION:
        return json.loads(text) if crc32(text.encode()) == number_in(stored, "checksum") else None
    return None


def _packed(entries: Iterable[Entry]) -> list[object]:
    kinds: dict[tuple[Any, ...], int] = {}
    rows = [
        (
            kinds.setdefault((entry.store, *entry[_SHARED:]), len(kinds)),
            *entry.order,
            entry.tags,
            entry.fen,
            b2a_base64(entry.trail, newline=False).decode(),
            entry.checksum,
        )
        for entry in entries
    ]
    return [[(store, (rules.variant, *rules.house_rules), *rest) for store, rules, *rest in kinds], rows]


def _unpacked(kinds: list[list[Any]], rows: list[list[Any]]) -> list[Entry]:
    stores, new = [kind[0] for kind in kinds], tuple.__new__
    shared = [
        (
            listed_rules(*rules),
            computer and Side(computer),
            friend and Friend(Side(friend[0]), *friend[1:]),
            tuple(names),
            *rest,
            for_rating and Result._make(for_rating),
        )
        for _, rules, computer, friend, names, *rest, for_rating in kinds
    ]
    return [
        new(Entry, (stores[kind], key, (rank, age, number, key), tags, fen, a2b_base64(trail), checksum) + shared[kind])
        for kind, rank, age, number, key, tags, fen, trail, checksum in rows
    ]
