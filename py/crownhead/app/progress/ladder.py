"""The opponents, as they are listed."""

from typing import TypedDict

from crownhead.engine.levels import LEVELS, Level
from crownhead.store.played_game import PACE
from crownhead.text import say


class Rung(TypedDict):
    level: int
    name: str
    short_name: str
    about: str
    stars: int


def ladder(stars: dict[int, int]) -> list[Rung]:
    return [
        _rung(level.number, f"{_habit(level)} {level.blurb}".strip(), stars.get(level.number, 0)) for level in LEVELS
    ]


def pace_rung() -> Rung:
    """The one who keeps pace is on no rung of its own, and gives no stars."""
    return _rung(PACE, say("levels.keeps_pace"), 0)


def _habit(level: Level) -> str:
    return say(f"levels.habit.{level.habit}") if level.habit else ""


def _rung(number: int, about: str, stars: int) -> Rung:
    name, short_name = say(f"levels.character_{number}"), say(f"levels.nickname_{number}")
    return Rung(level=number, name=name, short_name=short_name, about=about, stars=stars)
