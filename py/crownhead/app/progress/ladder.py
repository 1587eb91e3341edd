"""The ten opponents, as they are listed."""

from typing import TypedDict

from crownhead.engine.levels import LEVELS
from crownhead.text import say


class Rung(TypedDict):
    level: int
    name: str
    short_name: str
    about: str
    stars: int


def ladder(stars: dict[int, int]) -> list[Rung]:
    return [
        Rung(
            level=level.number,
            name=say(f"levels.character_{level.number}"),
            short_name=say(f"levels.nickname_{level.number}"),
            about=level.blurb,
            stars=stars.get(level.number, 0),
        )
        for level in LEVELS
    ]
