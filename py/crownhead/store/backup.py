"""One file that holds everything stored: a line of JSON for each value. docs/formats.md describes the format."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from crownhead.store.codec import codec
from crownhead.store.slot import Format
from crownhead.store.stored import StoredDataError
from crownhead.text import say

FORMAT = "crownhead-backup"
LARGEST_BACKUP = 256 * 2**20


class _Header(NamedTuple):
    format: Annotated[str, (FORMAT,)]
    items: int  # so that a reader can notice that the end is missing


_HEADER = Format(_Header)


class Item(NamedTuple):
    store: str
    key: str
    value: object


def is_backup(start: bytes) -> bool:
    """Whether a file that starts like this is meant as a backup, and not as PDN."""
    return f'"{FORMAT}"'.encode() in start[:200].replace(b"\0", b"")


def write_backup(items: Iterable[Item], count: int) -> Iterator[str]:
    """The file's lines."""
    yield json.dumps({"format": FORMAT} | _HEADER.write(_Header(FORMAT, count))) + "\n"
    for item in items:
        yield json.dumps(item._asdict(), separators=(",", ":")) + "\n"


class BackupReader:
    """Iterating gives each item that can be read, and `problems` tells of the rest. Raises StoredDataError."""

    def __init__(self, data: bytes) -> None:
        # JSON says how to tell its encodings apart.
        self._lines = data.decode(json.detect_encoding(data), "replace").removesuffix("\n").split("\n")
        self._count = _HEADER.read(_parsed(self._lines[0])).items
        self.line = 1
        self.problems: list[str] = []

    @property
    def progress(self) -> float:
        return self.line / len(self._lines)

    def report(self, reason: object) -> None:
        self.problems.append(say("games.bad_line", line=self.line, reason=reason))

    def __iter__(self) -> Iterator[Item]:
        seen = 0
        for line in self._lines[1:]:
            self.line += 1
            if line.strip():
                seen += 1
                try:
                    yield _item(_parsed(line))
                except StoredDataError as error:
                    self.report(error)
        if seen < self._count:
            self.problems.append(say("games.cut_short", count=self._count - seen))


def _parsed(line: str) -> object:
    try:
        # The page could not take NaN, or a number that becomes infinite.
        return json.loads(line, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError):
        raise StoredDataError(say("stored.not_a_record")) from None


def _finite(text: str) -> float:
    if not abs(number := float(text)) < float("inf"):
        raise ValueError(text)
    return number


def _item(data: object) -> Item:
    if not isinstance(data, dict) or data.get("value") is None:
        raise StoredDataError(say("stored.not_a_record"))
    item: Item = codec(Item).read(data)
    return item
