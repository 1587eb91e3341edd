"""Reading a collection of games."""

import re
from collections.abc import Iterator

from crownhead.records.pdn.decoding import PdnError, decode
from crownhead.records.pdn.dialects import Dialect
from crownhead.records.pdn.inference import Look, infer, look_of
from crownhead.records.pdn.replay import replay, unread_record
from crownhead.records.pdn.scanner import RawGame, Scanner
from crownhead.records.tree import Record
from crownhead.rules.variants import Rules
from crownhead.text import say

_SCANNING = 0.1  # its share of the work


def read_pdn(data: bytes | str, rules: Rules | None = None) -> list[Record]:
    """Every game in a PDN file. `rules` are for the games that name none, which are otherwise inferred.

    A game with a fault is kept as far as it is sound, and its `problems` say why. Only a file that is not PDN at all,
    or is past a limit, raises `PdnError`.
    """
    return [record for record in PdnReader(data, rules) if record]


def as_pdn(pasted: str) -> str:
    """A bare FEN is a game with no moves."""
    return f'[FEN "{pasted.strip()}"] *' if re.fullmatch(r"\s*[WBwb?]\s*:[\w ,:.-]*\s*", pasted[:999]) else pasted


class PdnReader:
    """Reads in small steps: iterating gives each record, with None for the steps in between.

    The whole file is scanned first, so a `PdnError` always comes before the first record.
    """

    def __init__(self, data: bytes | str, rules: Rules | None = None) -> None:
        self._scanner = Scanner(decode(data))
        self._rules = rules
        self.progress = 0.0
        self.notes = self._scanner.notes

    def __iter__(self) -> Iterator[Record | None]:
        scanner = self._scanner
        games: list[tuple[RawGame, Look | str]] = []  # with its look, or why it cannot be played
        groups: dict[Look, list[RawGame]] = {}
        for game in scanner:
            if game:
                try:
                    look = look_of(game, self._rules)
                except ValueError as error:
                    games.append((game, str(error)))
                else:
                    games.append((game, look))
                    groups.setdefault(look, []).append(game)
            self.progress = _SCANNING * scanner.offset / (len(scanner.text) or 1)
            yield None
        if not games and scanner.notes:
            raise PdnError(say("pdn.no_games"))

        dialects: dict[Look | str, Dialect | str] = {}
        for look in sorted(groups, key=lambda look: (-len(groups[look]), look.squares in ("any", "blank"))):
            elsewhere = [dialect.rules for dialect in dialects.values() if isinstance(dialect, Dialect)]
            try:
                dialects[look] = yield from infer(look, groups[look], elsewhere)
            except ValueError as error:
                dialects[look] = str(error)
        # A game of tags alone, such as a forfeit, goes with the rest of its file.
        blank = Look("blank", None)
        dialects[blank] = next((dialect for look, dialect in dialects.items() if look != blank), Dialect(Rules()))

        for game, seen in games:
            dialect = seen if isinstance(seen, str) else dialects[seen]
            record = unread_record(game, dialect) if isinstance(dialect, str) else replay(game, dialect).record
            record.guessed = isinstance(seen, Look) and not seen.declared
            self.progress = _SCANNING + (1 - _SCANNING) * game.number / len(games)
            yield record
