"""The catalogue of everything said to the player: one folder a language, one JSON file an area."""

import json
import os
from functools import cache


@cache
def _area(name: str) -> dict[str, str | list[str]]:
    # pathlib is slow to import, and the page waits for this.
    with open(os.path.join(os.path.dirname(__file__), "en", f"{name}.json"), "rb") as file:  # noqa: PTH118, PTH120, PTH123
        entries: dict[str, str | list[str]] = json.load(file)
    return entries


def say(key: str, **values: object) -> str:
    """Fill in the entry "area.name". An entry with two forms is [one, many], chosen by `count`."""
    area, _, name = key.partition(".")
    entry = _area(area)[name]
    if isinstance(entry, list):
        entry = entry[values["count"] != 1]
    return entry.format(**values)
