"""The game under review, kept so that a reload reviews it again. docs/formats.md describes the format."""

from typing import Any

from crownhead.records.pdn.reader import read_pdn
from crownhead.records.pdn.writer import write_pdn
from crownhead.records.stored import StoredDataError, check_version, field
from crownhead.records.tree import Record
from crownhead.rules.position import Side

VERSION = 1


def write_reviewed(record: Record, player: Side | None) -> dict[str, Any]:
    return {"version": VERSION, "pdn": write_pdn([record]), "player": player and player.value}


def read_reviewed(stored: object) -> tuple[Record, Side | None]:
    data = check_version(stored, VERSION)
    try:
        (record,) = read_pdn(field(data, "pdn", str))
        return record, None if data.get("player") is None else Side(field(data, "player", str))
    except ValueError as error:
        raise StoredDataError(str(error)) from error
