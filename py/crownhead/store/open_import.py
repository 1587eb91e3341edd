"""The note that a file is being read into the library, which is still there if its tab closes first."""

from typing import Any

from crownhead.store.stored import check_version, field

VERSION = 1


def write_open_import(name: str) -> dict[str, Any]:
    return {"version": VERSION, "name": name}


def read_open_import(stored: object) -> str:
    """The file's name."""
    return field(check_version(stored, VERSION), "name", str)
