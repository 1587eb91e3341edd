"""A language's whole catalogue, and how far it answers the English one."""

import re
from collections.abc import Iterable
from pathlib import Path

from crownhead.text import COURSE, ENGLISH, FOLDER, area_of, languages

WHOLE_ENOUGH = 0.95  # so that a new English sentence does not take a language away
_PLURAL = re.compile(r"_(zero|one|two|few|many|other)$")
_SIDE = re.compile(r"_(dark|light)$")


def areas(tag: str) -> list[str]:
    return sorted(path.stem for path in Path(FOLDER, tag).glob("*.json"))


def catalogue(tag: str) -> dict[str, str]:
    """All that a language has, by "area.name"."""
    return {f"{area}.{name}": entry for area in areas(tag) for name, entry in area_of(tag, area).items()}


def stems(entries: dict[str, str]) -> dict[str, str]:
    """Each key without its side and its plural form. A name such as "too_many" only looks like a form."""
    plain = {key: _PLURAL.sub("", key) if _PLURAL.sub("_other", key) in entries else key for key in entries}
    return {key: _SIDE.sub("", name) for key, name in plain.items()}


def missing(tag: str) -> list[str]:
    """The English entries that stand in for a language's own."""
    translated = set(stems(catalogue(tag)).values())
    return [key for key, stem in stems(catalogue(ENGLISH)).items() if stem not in translated]


def offered_languages() -> list[str]:
    """Those that are whole enough for players. The course may follow later."""

    def count(keys: Iterable[str]) -> int:
        return sum(not key.startswith(f"{COURSE}.") for key in keys)

    return [tag for tag in languages() if count(missing(tag)) <= (1 - WHOLE_ENOUGH) * count(catalogue(ENGLISH))]
