"""The moves that the library's games played from a position: everyone's, or one player's."""

from typing import NamedTuple, TypedDict

from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.protocol import Option
from crownhead.app.wording import option, side_option
from crownhead.game import Game
from crownhead.pdn.tree import DRAWN, FIRST_WINS, SECOND_WINS
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.store.library import Entry, tags_as_shown
from crownhead.store.query import Players, games_of, is_called, moves_played, players_of, reaching, words_of
from crownhead.store.stored import STUDIES
from crownhead.text import language, say

NAMES_OFFERED = 6


class Whose(NamedTuple):
    player: str = ""
    side: str = ""  # the player's


class ExplorerRow(TypedDict):
    move: str
    games: int
    scores: list[int]
    meaning: str


class ExplorerView(TypedDict):
    player: str
    side: str
    sides: list[Option]  # once there is a player
    names: list[str]  # that may be meant, unless only one is
    rows: list[ExplorerRow]
    empty: str  # why there are no rows
    reached: bool  # by any game, though it may have ended here
    searchable: bool


class Explorer:
    def __init__(self, host: Host) -> None:
        self._library = host.service(Library)
        self._indexed: list[Entry] = []
        self._players: Players = {}
        self._found: dict[tuple[Whose, str], tuple[list[Entry], list[str]]] = {}  # the last

    def view(self, game: Game, whose: Whose) -> ExplorerView:
        library, (player, side) = self._library, whose
        is_limited = bool(words_of(player))
        games, names = library.derived(self._games, whose) if library.has_arrived else ([], [])
        rows, reached = library.derived(self._rows, whose, game.rules, game.position) if games else ([], False)
        if library.loading:
            empty = say("games.loading")
        elif is_limited:
            empty = say("analyse.not_played_by") if games else "" if names else say("games.none_found")
        else:
            empty = say("analyse.library_empty")
        return {
            "player": player,
            "side": side,
            "sides": [option("", say("analyse.either")), *map(side_option, Side)] * is_limited,
            "names": names,
            "rows": rows,
            "empty": empty,
            "reached": reached,
            "searchable": bool(player or library.count()),
        }

    def _games(self, entries: list[Entry], whose: Whose) -> tuple[list[Entry], list[str]]:
        """Those to look in, and the names to offer. Every new move changes a study, which must not cost a search."""
        if not words_of(whose.player):
            return entries, []
        if (games := [entry for entry in entries if entry.store != STUDIES]) != self._indexed:
            self._indexed, self._players, self._found = games, players_of(games), {}
        if (key := (whose, language())) not in self._found:
            self._found = {key: (games_of(self._players, *whose), _names_like(whose.player, self._players))}
        return self._found[key]

    def _rows(self, _: list[Entry], whose: Whose, rules: Rules, position: Position) -> tuple[list[ExplorerRow], bool]:
        """Each move, with how many games Dark won, were drawn, and Light won. Then whether any game came here."""
        reached = reaching(self._library.derived(self._games, whose)[0], rules, position)
        order, rows = (FIRST_WINS, DRAWN, SECOND_WINS)[:: 1 if rules.first is Side.DARK else -1], []
        for move, results in moves_played(reached, rules, position).items():
            dark, drawn, light = scores = [results[result] for result in order]
            meaning = say("analyse.scores", dark=dark, drawn=drawn, light=light)
            rows.append(ExplorerRow(move=str(move), games=results.total(), scores=scores, meaning=meaning))
        return rows, bool(reached)


def _names_like(typed: str, players: Players) -> list[str]:
    """Those that it fits, or else those that it begins to, with the most games first."""
    shown = tags_as_shown().get
    names = [name for name in players if is_called(name, typed)]
    if len(names) == 1:
        return []
    if not names:
        names = list(players)
        for begun in words_of(typed):
            names = [name for name in names if any(word.startswith(begun) for word in words_of(shown(name, name)))]
    names.sort(key=lambda name: (-sum(map(len, players[name].values())), name))
    return [shown(name, name) for name in names[:NAMES_OFFERED]]
