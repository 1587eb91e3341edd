"""Winning chances, from -1 (lost) through 0 (level) to 1 (won), and the marks for throwing them away."""

import json
from enum import StrEnum
from functools import cache
from math import tanh
from pathlib import Path

from crownhead.rules.variants import Rules

CURVES = Path(__file__).parent.parent / "data" / "chances.json"


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The drops that lidraughts marks.
DROPS = {Mark.BLUNDER: 0.30, Mark.MISTAKE: 0.15, Mark.INACCURACY: 0.075}
SIGNS = {Mark.BLUNDER: "??", Mark.MISTAKE: "?", Mark.INACCURACY: "?!"}


@cache
def _scales() -> dict[str, int]:
    return dict(json.loads(CURVES.read_bytes())["scales"])


def family(rules: Rules) -> str:
    """The variant whose curve these rules use."""
    return "international" if rules.size == 10 else "russian" if rules.flying_kings else "english"


def chances(score: int, rules: Rules) -> float:
    """The expected wins less losses for a side with this score, fitted by `build.py train chances`."""
    return tanh(score / _scales()[family(rules)])


def mark_for(drop: float) -> Mark | None:
    return next((mark for mark, least in DROPS.items() if drop >= least), None)
