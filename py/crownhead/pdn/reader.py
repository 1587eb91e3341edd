"""Reading a collection of games."""

from collections.abc import Iterator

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


def read_pdn(data: bytes | str, rules: Rules | None = None) -> list[Record]:
    """Every game in a PDN file. `rules` are for the games that name none, which are otherwise inferred.

    A game with a fault is kept as far as it is sound, and its `problems` say why. Only a file that is not PDN at all,
    or is past a limit, raises `PdnError`.
    """
    return [record for record in PdnReader(data, rules) if record]


class PdnReader:
    """Reads in small steps: iterating gives each record, with None for the steps in between.

    The whole file is scanned first, so a `PdnError` always comes before the first record.
    """

    def __init__(self, data: bytes | str, rules: Rules | None = None) -> None:
        self._scanner = Scanner(normalised(decode(data)))
        self._rules = None if rules is None else checked_rules(rules)
        self.progress = 0.0
        self.notes = self._scanner.notes

    def __iter__(self) -> Iterator[Record | None]:
        scanner = self._scanner
        games: list[tuple[RawGame, Guise | str]] = []  # with its guise, or why it cannot be played
        groups: dict[Guise, list[RawGame]] = {}
        for game in self._games():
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
        if not games and scanner.notes:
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

    def _games(self) -> Iterator[RawGame | None]:
        """The scanner's games, with those that it cut in error made whole again."""
        previous = None
        for game in self._scanner:
            if not game:
                yield None
            elif previous and game.follows and (both := mended(previous, game, self._rules)):
                previous = both
                yield None
            else:
                yield previous
                previous = game
        yield previous
