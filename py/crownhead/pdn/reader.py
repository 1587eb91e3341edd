"""Reading a collection of games."""

from collections.abc import Iterator
from os import PathLike
from typing import IO, NamedTuple

from crownhead.pdn.decoding import decode
from crownhead.pdn.dialects import Dialect
from crownhead.pdn.inference import Guise, guise_of, infer
from crownhead.pdn.limits import MOST_GAMES, PdnError, room_for
from crownhead.pdn.printed.normalising import normalised
from crownhead.pdn.printed.seams import mended
from crownhead.pdn.replay import replay, unread_record
from crownhead.pdn.scanner import Scanner
from crownhead.pdn.tokens import RawGame
from crownhead.pdn.tree import Record
from crownhead.rules.variants import Rules, checked_rules
from crownhead.text import say

_SCANNING = 0.1  # its share of the work


def read_pdn(data: bytes | str | PathLike[str] | IO[bytes] | IO[str], rules: Rules | None = None) -> list[Record]:
    """Every game in some PDN: its text, its bytes, a `Path` or an open file.

    `rules` are for the games that name none, which are otherwise inferred. A game with a fault is kept as far as it is
    sound, and its `problems` say why. Only a file that is not PDN at all, or is past a limit, raises `PdnError`.
    """
    if isinstance(data, PathLike):
        with open(data, "rb") as file:  # noqa: PTH123 (the page does not import pathlib for this)
            return read_pdn(file, rules)
    return [record for record in PdnReader(data.read() if hasattr(data, "read") else data, rules) if record]


class Part(NamedTuple):
    """Some whole games of a long file, decoded. One that is past a limit is skipped, and the rest are read."""

    text: str
    first_line: int


class PdnReader:
    """Reads in small steps: iterating gives each record, with None for the steps in between.

    The whole file is scanned first, so a `PdnError` always comes before the first record.
    """

    def __init__(self, data: bytes | str | Part, rules: Rules | None = None) -> None:
        text, line = data if isinstance(data, Part) else (decode(data), 1)
        self._scanner = Scanner(normalised(text), line, skips=isinstance(data, Part))
        self._rules = None if rules is None else checked_rules(rules)
        self.progress = 0.0
        self.notes, self.skipped = self._scanner.notes, self._scanner.skipped

    def __iter__(self) -> Iterator[Record | None]:
        scanner = self._scanner
        games: list[tuple[RawGame, Guise | str]] = []  # with its guise, or why it cannot be played
        groups: dict[Guise, list[RawGame]] = {}
        for game in whole_games(scanner, self._rules):
            if game:
                if len(games) == MOST_GAMES * room_for(scanner.text):
                    raise PdnError(say("pdn.too_many", most=MOST_GAMES))
                game.number = len(games) + 1
                try:
                    guise = guise_of(game, self._rules)
                except ValueError as error:
                    games.append((game, str(error)))
                else:
                    games.append((game, guise))
                    groups.setdefault(guise, []).append(game)
            self.progress = _SCANNING * scanner.offset / (len(scanner.text) or 1)
            yield None
        if scanner.notes and not (games or scanner.skipped):
            raise PdnError(say("pdn.no_games"))

        dialects: dict[Guise | str, Dialect | str] = {}
        for guise in sorted(groups, key=lambda guise: (-len(groups[guise]), guise.squares in ("any", "blank"))):
            elsewhere = [dialect.rules for dialect in dialects.values() if isinstance(dialect, Dialect)]
            try:
                dialects[guise] = yield from infer(guise, groups[guise], elsewhere)
            except ValueError as error:
                dialects[guise] = str(error)
        # A game of tags alone, such as a forfeit, goes with the rest of its file.
        blank = Guise("blank", None)
        dialects[blank] = next((dialect for guise, dialect in dialects.items() if guise != blank), Dialect(Rules()))

        for game, seen in games:
            dialect = seen if isinstance(seen, str) else dialects[seen]
            record = unread_record(game, dialect) if isinstance(dialect, str) else replay(game, dialect).record
            record.guessed = isinstance(seen, Guise) and not seen.declared
            self.progress = _SCANNING + (1 - _SCANNING) * game.number / len(games)
            yield record


def whole_games(scanner: Scanner, rules: Rules | None) -> Iterator[RawGame | None]:
    """The scanner's games, with those that it cut in error made whole again."""
    previous = None
    for game in scanner:
        if not game:
            yield None
        elif previous and game.follows and (both := mended(previous, game, rules)):
            previous = both
            yield None
        else:
            yield previous
            previous = game
    yield previous
