"""When the player last made a backup, or was offered one. docs/formats.md describes the format."""

from typing import Any

from crownhead.store.stored import check_version, field

VERSION = 1


def write_reminded(now: int) -> dict[str, Any]:
    return {"version": VERSION, "reminded": now}


def read_reminded(stored: object) -> int:
    return field(check_version(stored, VERSION), "reminded", int)
