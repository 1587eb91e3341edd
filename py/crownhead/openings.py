"""English openings: the three-move ballots, and the traditional names."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from crownhead.game import Game
from crownhead.rules.position import Position
from crownhead.rules.variants import Rules


class Ballot(NamedTuple):
    number: int
    moves: tuple[str, ...]


@cache
def _data() -> Any:
    from crownhead.packs import path_of  # pathlib is slow to import, and start-up does not need it

    return json.loads(path_of(Rules(), "openings.json").read_bytes())


@cache
def deck() -> dict[int, Ballot]:
    """The 156 ballots that are sound enough for tournament play, by their number among all 174."""
    return {
        row["number"]: Ballot(row["number"], tuple(row["moves"].split()))
        for row in _data()["three_move_ballots"]
        if row["in_deck"]
    }


def ballot_game(number: int) -> Game:
    return _after(deck()[number].moves)


def _after(moves: Iterable[str]) -> Game:
    game = Game()
    for move in moves:
        game.play(move)
    return game


@cache
def named_positions() -> dict[Position, str]:
    return {_after(row["moves"].split()).position: row["name"] for row in _data()["named"]}


def opening_name(game: Game) -> str | None:
    """The last named position that an English game has passed through, by whatever order of moves."""
    if game.rules != Rules() or not game.moves:
        return None
    return next((name for position in reversed(game.positions) if (name := named_positions().get(position))), None)
