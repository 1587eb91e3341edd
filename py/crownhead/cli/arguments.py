"""The arguments that the commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from math import inf

from crownhead.packs import rules_of
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import ENGLISH, languages

STANDARD = "-"  # in place of a file's name


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="PDN, or games as books print them; - is standard input"
    )


def add_position(parser: ArgumentParser) -> None:
    about = "a FEN, some first moves, “start”, or a file that ends in the position; - is standard input"
    parser.add_argument("position", metavar="FEN", help=about)


def add_shared(parser: ArgumentParser, *, work: bool = True) -> None:
    """A command that does long `work` also has --json and --jobs."""
    parser.add_argument("-o", "--output", default=STANDARD, metavar="FILE", help="in place of standard output")
    about = f"the rules of input that names none: {', '.join(VARIANTS)}. They are otherwise inferred"
    parser.add_argument("--variant", type=_rules, metavar="NAME", help=about)
    parser.add_argument("--language", choices=languages(), default=ENGLISH, help="of comments and messages")
    if work:
        parser.add_argument("--json", action="store_true", help="write one JSON object a line")
        about = "how many cores to use; all by default"
        parser.add_argument("-j", "--jobs", type=count, default=_cores(), metavar="N", help=about)


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < inf:
        raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return float(text)


def _rules(name: str) -> Rules:
    try:
        return rules_of(name.lower())
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
