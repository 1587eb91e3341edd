"""One file that holds everything stored: a line of JSON for each value. docs/formats.md describes the format."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, NamedTuple

from crownhead.store.codec import codec
from crownhead.store.players import Player
from crownhead.store.slot import Format
from crownhead.store.stored import StoredDataError, bad_field
from crownhead.text import say

FORMAT = "crownhead-backup"
LARGEST_BACKUP = 256 * 2**20


class _Header(NamedTuple):
    format: Annotated[str, (FORMAT,)]
    items: int  # so that a reader can notice that the end is missing
    players: Annotated[tuple[Player, ...], lambda players: len({each.ids[0] for each in players}) == len(players)] = ()


# Only a backup of several players is version 2. A release that knows of one must refuse it, or it would mix them.
_HEADER = Format(_Header, version=2)


class Item(NamedTuple):
    store: str
    key: str
    value: object
    player: str = ""  # the first of their ids, where there are several


def is_backup(start: bytes) -> bool:
    """Whether a file that starts like this is meant as a backup, and not as PDN."""
    return f'"{FORMAT}"'.encode() in start[:200].replace(b"\0", b"")


def backup_header(items: int, players: Sequence[Player] = ()) -> str:
    header = _HEADER.write(_Header(FORMAT, items, tuple(players))) if players else {"version": 1, "items": items}
    return json.dumps({"format": FORMAT} | header) + "\n"


def backup_line(item: Item) -> str:
    fields = item._asdict()
    if not item.player:
        del fields["player"]
    return json.dumps(fields, separators=(",", ":")) + "\n"


def fault_of(read: Callable[[], object]) -> str:
    """Why something cannot be read, in the language of the moment."""
    try:
        read()
    except StoredDataError as error:
        return str(error)
    return ""


class BackupReader:
    """Iterating gives each readable item with its line, and `problems` tells of the rest. Raises StoredDataError."""

    def __init__(self, data: bytes) -> None:
        # JSON says how to tell its encodings apart.
        self._lines = data.decode(json.detect_encoding(data), "replace").removesuffix("\n").split("\n")
        _, self._count, players = _HEADER.read(_parsed(self._lines[0]))
        self.players = list(players)
        self.owners = [player.ids[0] for player in players] or [""]  # as the items name them
        self.lines = len(self._lines)
        self._reasons: dict[int, Callable[[], str]] = {}  # by line
        self._missing = 0

    def problems(self) -> list[str]:
        found = [say("games.bad_line", line=line, reason=reason()) for line, reason in sorted(self._reasons.items())]
        return found + [say("games.cut_short", count=self._missing)] * (self._missing > 0)

    def report(self, line: int, reason: Callable[[], str]) -> None:
        self._reasons[line] = reason

    def __iter__(self) -> Iterator[tuple[int, Item]]:
        """It can be gone through once, and then lets the file's text go."""
        lines, self._lines, self._missing = self._lines, [], self._count
        for line, text in enumerate(lines[1:], 2):
            if text.strip():
                self._missing -= 1
                try:
                    yield line, self._item(text)
                except StoredDataError:
                    self.report(line, partial(fault_of, partial(self._item, text)))

    def _item(self, text: str) -> Item:
        if not isinstance(data := _parsed(text), dict) or data.get("value") is None:
            raise StoredDataError(say("stored.not_a_record"))
        item: Item = codec(Item).read(data)
        if item.player not in self.owners:
            raise bad_field("player")
        return item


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
