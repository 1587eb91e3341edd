"""Links that name what is set, and do not hold it, so that they are short enough for a QR code on a wall.

Puzzles go by their keys, which never change: #exercise?v=1&variant=…&theme=…&count=…&puzzles=…, or #worksheet?….
A lesson's worksheet is #worksheet?v=1&variant=…&guide=… or &lesson=….
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from crownhead.links.games import VERSION, LinkError, write_link
from crownhead.notation.squares import excerpt
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import say

KEY_LENGTH = 8
LONGEST_CODE = 1500  # letters. A denser code than this is too fine to scan from a poster
LONGEST_SMALL_CODE = 300  # for the corner of a worksheet


class PuzzleHomework(NamedTuple):
    variant: str
    theme: str
    difficulty: str
    keys: tuple[str, ...]


def write_puzzles_link(homework: PuzzleHomework) -> str:
    """The keys come last, and are counted, so that a link which is cut short anywhere is refused."""
    variant, theme, difficulty, keys = homework
    values = {"v": str(VERSION), "variant": variant, "theme": theme, "difficulty": difficulty}
    return write_link("exercise", values | {"count": str(len(keys)), "puzzles": "".join(keys)})


def read_puzzles_link(values: Mapping[str, str]) -> PuzzleHomework:
    """Raises LinkError."""
    keys = tuple(re.findall("." * KEY_LENGTH, values["puzzles"]))
    if values.get("count") != str(len(keys)) or len(values["puzzles"]) != KEY_LENGTH * len(keys):
        raise LinkError(say("links.damaged"))
    return PuzzleHomework(linked_game(values).variant, values.get("theme", ""), values.get("difficulty", ""), keys)


def linked_game(values: Mapping[str, str]) -> Rules:
    """Raises LinkError."""
    if (variant := values.get("variant", "english")) not in VARIANTS:
        raise LinkError(say("rules.unknown_variant", name=excerpt(variant), known=", ".join(VARIANTS)))
    return VARIANTS[variant]


def guide_link(name: str, rules: Rules) -> str:
    return f"#learn/{name}?variant={rules.variant}"


def lesson_sheet_link(kind: str, name: str, rules: Rules) -> str:
    """`kind` is "guide", or "lesson" for one of the course."""
    return write_link("worksheet", {"v": str(VERSION), "variant": rules.variant, kind: name})


def sheet_link(link: str) -> str:
    """The worksheet of a link to some exercises."""
    return link.replace("#exercise?", "#worksheet?", 1)


def poster_link(sheet: str) -> str:
    return sheet.replace("?", "?poster=1&", 1)
