"""The position that `analyse` or `diagram` is given."""

import os
import sys
from argparse import Namespace

from crownhead.cli.arguments import STANDARD
from crownhead.cli.files import open_input
from crownhead.cli.status import CommandError, Status
from crownhead.game import Game
from crownhead.notation.squares import excerpt
from crownhead.pdn.limits import LARGEST_FILE, PdnError
from crownhead.pdn.problems import Problem
from crownhead.pdn.reader import read_pdn
from crownhead.pdn.tree import Record
from crownhead.text import say


def inputs_of(options: Namespace) -> list[str]:
    """The file that holds the position, if it is not given itself."""
    is_file = options.position != "start" and os.path.exists(options.position)  # noqa: PTH110 (Path's can fail on a FEN)
    return [options.position] * (is_file or options.position == STANDARD)


def games_given(options: Namespace) -> tuple[list[Game], Status]:
    """Each game stands for its last position. One that cannot be read that far is reported and left out."""
    text: str | bytes = options.position
    if text == "start":
        return [Game(options.variant)], Status.DONE
    for name in inputs_of(options):
        with open_input(name) as file:
            text = file.read(LARGEST_FILE + 1)
    try:
        records = read_pdn(text, options.variant)
    except PdnError as error:
        raise CommandError(_why_not(text, options) if isinstance(text, str) else error) from None
    games = [record.game for record in records if _is_whole(record)]
    problems = "\n".join(problem for record in records for problem in record.problems)
    if not games:
        raise CommandError(problems or say("pdn.no_games"))
    if problems:
        print(problems, file=sys.stderr)
    return games, Status.PROBLEMS if problems else Status.DONE


def _is_whole(record: Record) -> bool:
    return record.unread is None and not any(isinstance(each, Problem) and each.move for each in record.problems)


def _why_not(text: str, options: Namespace) -> str:
    try:
        if ":" in text:
            Game(options.variant, text)
    except ValueError as error:
        return str(error)
    return say("cli.no_position", text=excerpt(text))
