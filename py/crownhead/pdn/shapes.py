"""Arrows and rings, kept in a comment as lidraughts writes them: [%csl G05,R18] [%cal G1115]."""

import re
from contextlib import suppress
from typing import NamedTuple

from crownhead.notation.squares import read_square
from crownhead.rules.variants import Rules

COLOURS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}
_COMMAND = re.compile(r"\[%[^\[\]]*\]")  # also such as a clock reading: kept, but not prose
_SHAPES = re.compile(r"\[%c[as]l\s([^\[\]]*)\]")


class Shape(NamedTuple):
    """A ring starts and ends on one square."""

    start: int
    end: int
    colour: str


def prose_of(comment: str) -> str:
    return " ".join(_COMMAND.sub("", comment).split())


def with_prose(comment: str, prose: str) -> str:
    return " ".join([prose, *_COMMAND.findall(comment)]).strip()


def shapes_of(comment: str, rules: Rules) -> list[Shape]:
    """A square is two digits, or a letter and a digit. What cannot be read is passed over."""
    shapes = []
    for colour, start, end in re.findall(r"\b([A-Z])(\w\d)(\w\d)?\b", " ".join(_SHAPES.findall(comment))):
        with suppress(ValueError):
            shapes.append(
                Shape(read_square(start, rules), read_square(end or start, rules), COLOURS.get(colour, "blue"))
            )
    return shapes


def with_shapes(comment: str, shapes: list[Shape]) -> str:
    rings = ",".join(f"{colour[0].upper()}{start:02}" for start, end, colour in shapes if start == end)
    arrows = ",".join(f"{colour[0].upper()}{start:02}{end:02}" for start, end, colour in shapes if start != end)
    parts = _SHAPES.sub("", comment), rings and f"[%csl {rings}]", arrows and f"[%cal {arrows}]"
    return " ".join(" ".join(parts).split())


def toggled(shapes: list[Shape], shape: Shape) -> list[Shape]:
    """Drawing a shape again rubs it out, or changes its colour."""
    return [each for each in shapes if each[:2] != shape[:2]] + [shape] * (shape not in shapes)
