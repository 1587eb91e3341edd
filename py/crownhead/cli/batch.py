"""One run of a command over some files: its output, its workers, its progress bar and what it has to report."""

import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import NamedTuple, Never, TypeVar

from tqdm import tqdm

from crownhead.cli.arguments import STANDARD
from crownhead.cli.files import Write, input_size, open_input, open_output, shown_name
from crownhead.cli.parts import parts_of
from crownhead.cli.status import CommandError, Status
from crownhead.cli.workers import Workers
from crownhead.pdn.limits import PdnError
from crownhead.pdn.problems import Problem
from crownhead.pdn.reader import Part, PdnReader
from crownhead.pdn.tree import Record
from crownhead.rules.variants import Rules
from crownhead.text import say

R = TypeVar("R")

GAMES_AHEAD = 32  # for each worker, so that one long game does not leave the others idle
_BAR, _BAR_DELAY = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}", 0.5  # seconds


class FilePart(NamedTuple):
    name: str
    part: Part
    rules: Rules | None
    size: int  # its share of the progress bar
    is_first: bool


class FileGame(NamedTuple):
    name: str
    number: int
    record: Record
    size: float


class Reading(NamedTuple):
    """What there is to say of a part, whose games are numbered from 1."""

    games: int
    problems: list[str]
    notes: list[str]  # of text that is in no game, such as a title


def read_part(piece: FilePart, take: Callable[[Record], object]) -> Reading:
    games, problems, reader = 0, [], PdnReader(piece.part, piece.rules)
    try:
        for record in filter(None, reader):
            games += 1
            problems += record.problems
            take(record)
    except PdnError as error:
        return Reading(games, [str(error)], [])
    problems += reader.skipped
    return Reading(games, problems if games or problems else [say("pdn.no_games")], reader.notes)


@contextmanager
def running(options: Namespace, names: Sequence[str]) -> Iterator["Batch"]:
    """`names` are those of the files that will be read."""
    sizes = [input_size(name) for name in names]
    with (
        open_output(options.output, names) as write,
        Workers(options.jobs) as workers,
        tqdm(total=sum(filter(None, sizes)), bar_format=_BAR, delay=_BAR_DELAY, leave=False, disable=None) as bar,
    ):
        batch = Batch(options, list(zip(names, sizes, strict=True)), write, workers, bar)
        try:
            yield batch
        finally:
            bar.clear()
        if names and not batch.games_read:
            raise CommandError(say("cli.nothing_read"))


class Batch:
    def __init__(
        self,
        options: Namespace,
        files: list[tuple[str, int | None]],
        write: Write,
        workers: Workers,
        bar: "tqdm[Never]",
    ) -> None:
        self.workers, self._bar = workers, bar
        self.status = Status.DONE
        self.games_read = self.written = 0
        self._files, self._write, self._rules = files, write, options.variant
        self._between = "" if options.json else "\n"
        self._shares_terminal = options.output == STANDARD and sys.stdout.isatty()
        self._earlier = 0  # games, in the file that is being read

    # Input

    def parts(self) -> Iterator[FilePart]:
        for name, size in self._files:
            with open_input(name) as file:
                if size is None:
                    self.expect(file.seek(0, os.SEEK_END))
                    file.seek(0)
                try:
                    for at, (part, share) in enumerate(parts_of(file, self._rules)):
                        yield FilePart(name, part, self._rules, share, not at)
                except PdnError as error:
                    self.report(f"{shown_name(name)}: {error}")

    def note(self, piece: FilePart, reading: Reading) -> int:
        """Report on each part in its turn. Gives the number of games that its file has before it."""
        earlier = 0 if piece.is_first else self._earlier
        self._earlier = earlier + reading.games
        self.games_read += reading.games
        for text in reading.notes:
            self.tell(f"{shown_name(piece.name)}: {text}")
        for each in reading.problems:
            text = Problem(each.line, each.game + earlier, each.what, each.move) if isinstance(each, Problem) else each
            self.report(f"{shown_name(piece.name)}: {text}")
        return earlier

    def games(self) -> Iterator[FileGame]:
        for piece in self.parts():
            records: list[Record] = []
            earlier = self.note(piece, read_part(piece, records.append))
            self._bar.refresh()  # at once, since the first game may take long
            for number, record in enumerate(records, earlier + 1):
                yield FileGame(piece.name, number, record, piece.size / len(records))

    def each_game(self, work: Callable[[FileGame], R], games: Iterable[FileGame]) -> Iterator[R]:
        for game, answer in self.workers.map(work, games, GAMES_AHEAD):
            yield answer
            self.advance(game.size)

    # Output

    def is_new(self, *keys: str) -> bool:
        """Whether none of these keys has been given before."""
        return self._seen.executemany("INSERT OR IGNORE INTO seen VALUES (?)", zip(keys)).rowcount == len(keys)

    @cached_property
    def _seen(self) -> sqlite3.Connection:
        """With no name the database is a temporary file, so memory stays flat."""
        seen = self.workers.enter_context(closing(sqlite3.connect("")))
        seen.execute("CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID")
        return seen

    def expect(self, size: int) -> None:
        """More work than the progress bar knew of."""
        self._bar.total = (self._bar.total or 0) + size

    def advance(self, size: float) -> None:
        self._bar.update(max(0, min(size, (self._bar.total or 0) - self._bar.n)))

    def write(self, *entries: str) -> None:
        """Each is a game in PDN, or a line of JSON."""
        if entries:
            if self._shares_terminal:
                self._bar.clear()
            self._write(self._between * bool(self.written) + self._between.join(entries))
            self.written += len(entries)

    def tell(self, text: str) -> None:
        self._bar.clear()
        print(text, file=sys.stderr)

    def report(self, problem: str) -> None:
        self.status = Status.PROBLEMS
        self.tell(problem)
