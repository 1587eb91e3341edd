"""The catalogue of everything said to the player: one folder a language, one JSON file an area."""

import json
from functools import cache
from pathlib import Path


@cache
def _area(name: str) -> dict[str, str | list[str]]:
    entries: dict[str, str | list[str]] = json.loads((Path(__file__).parent / "en" / f"{name}.json").read_bytes())
    return entries


def say(key: str, **values: object) -> str:
    """Fill in the entry "area.name". An entry with two forms is [one, many], chosen by `count`."""
    area, _, name = key.partition(".")
    entry = _area(area)[name]
    if isinstance(entry, list):
        entry = entry[values["count"] != 1]
    return entry.format(**values)
