"""What the games that have been examined show. It needs neither the library nor a search."""

from contextlib import suppress
from typing import NamedTuple

from crownhead.app.host import Host
from crownhead.app.routes import ToExercise
from crownhead.coach.diagnosis.weaknesses import Example, Fault, Theme, Weakness, weaknesses_of
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.store.diagnosis import EXAMINED, IMPORTED_NAME, Examined, KeptFault, joined
from crownhead.store.library import listed_rules
from crownhead.store.stored import STATE

ENOUGH_GAMES = 5
MOST_NAMED = 3
MOST_TRIED = 3  # positions at a sitting, which is also a step of Today
A_DAY = 10**6  # in the order of imported games, which is by date and then by place in the file


class Moment(NamedTuple):
    """An example, ready to be shown."""

    examined: Examined
    ply: int
    game: Game  # from the position before the move
    move: Move
    better: Move


class Findings(NamedTuple):
    games: list[Examined]  # the oldest first
    weaknesses: list[Weakness]  # none until there are enough games

    def moments(self, theme: str) -> list[Moment]:
        """The costliest first, and each position once. One that cannot be read is left out."""
        found: dict[str, Moment] = {}
        for example in next((each.examples for each in self.weaknesses if each.theme == theme), ()):
            with suppress(ValueError):
                if len(found) < MOST_TRIED and example.fen not in found:
                    found[example.fen] = _moment(self.games[example.game], example)
        return list(found.values())


def _moment(examined: Examined, example: Example) -> Moment:
    game = Game(listed_rules(examined.variant, *examined.house_rules), example.fen)
    return Moment(examined, example.ply, game, game.copy().play(example.move), game.copy().play(example.better))


def kept_fault(fault: Fault) -> KeptFault:
    return KeptFault(fault.ply, fault.theme.value, fault.fen, fault.move, fault.better, round(1000 * fault.cost))


def _faults(game: Examined) -> list[Fault]:
    """A later release may know more themes."""
    known = (each for each in game.faults if each.theme in tuple(Theme))
    return [Fault(Theme(each.theme), each.ply, each.fen, each.move, each.better, each.cost / 1000) for each in known]


class Diagnosis:
    """A `name` is the player's in imported games. The games that were played here go by the empty one."""

    def __init__(self, host: Host) -> None:
        self._host, self._storage = host, host.storage
        self._storage.listeners.append(self._read)
        self._read(STATE, EXAMINED.key)

    def _read(self, store: str, key: str) -> None:
        if store == STATE and key in (EXAMINED.key, IMPORTED_NAME.key):
            self.name = self._storage.load(IMPORTED_NAME) or ""
            self._take(self._storage.load(EXAMINED) or [])

    def _take(self, games: list[Examined]) -> None:
        self.games = joined([], games)
        self._findings: dict[tuple[str, str], Findings] = {}

    def keep(self, games: list[Examined]) -> None:
        self._take(games)
        self._storage.keep(EXAMINED, self.games or None)

    def choose_name(self, name: str) -> None:
        self.name = name
        self._storage.keep(IMPORTED_NAME, name or None)

    def findings(self, variant: str, name: str) -> Findings:
        if (variant, name) not in self._findings:
            games = [game for game in reversed(self.games) if (game.variant, game.name) == (variant, name)]
            found = weaknesses_of(map(_faults, games))[:MOST_NAMED] if len(games) >= ENOUGH_GAMES else []
            if name and games and games[0].order < A_DAY:  # without dates, a file may run either way
                found = [each._replace(trend=None) for each in found]
            self._findings[variant, name] = Findings(games, found)
        return self._findings[variant, name]

    def top(self) -> tuple[Weakness, ToExercise] | None:
        """The gravest weakness in the player's own game, and the way to a few of their positions that show it."""
        variant = self._host.my_game.variant
        name = "" if len(self.findings(variant, "").games) >= ENOUGH_GAMES else self.name
        weaknesses = self.findings(variant, name).weaknesses
        return (weaknesses[0], retrying(variant, weaknesses[0].theme, name)) if weaknesses else None


def retrying(variant: str, theme: str, name: str) -> ToExercise:
    return ToExercise(f"weakness:{variant}:{theme}:{name}", first=0, afresh=True)
