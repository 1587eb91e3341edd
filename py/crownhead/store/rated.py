"""What a kept game says of the player's strength. docs/rating.md has the rules."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from crownhead.store.played_game import PlayedGame

FEWEST_PLIES = 10  # a game that is given up sooner was a false start
FAR_BEHIND = 2  # pieces
# Of each variant. Earlier games weigh next to nothing, so they are left out.
MOST_RATED, MOST_AIDED = 300, 100


class Result(NamedTuple):
    """The player's, against the computer."""

    score: int  # 1 for a win, 0 for a draw, -1 for a loss
    level: float
    unaided: bool = True
    finished: bool = True  # if not, the player is far behind, and it counts while it is off the board
    ended: int = 0  # when, if that was not the game's last change


class DatedResult(NamedTuple):
    time: int
    key: str
    variant: str
    result: Result


def can_be_rated(played: PlayedGame) -> bool:
    """The levels are rated only under the usual rules, from the usual start."""
    game = played.game
    return bool(played.computer) and not game.rules.house_rules and game.positions[0] == game.rules.start


def result_for_rating(played: PlayedGame) -> Result | None:
    """An unaided ending stands, whatever is tried after taking it back."""
    first, computer = played.unaided_ending, played.computer
    plies = first.ply if first else played.ply
    if not (computer and can_be_rated(played)) or plies - played.given_plies < FEWEST_PLIES:
        return None
    if first:
        return Result(first.score, played.strength, ended=first.time)
    if played.player_score is not None:
        return Result(played.player_score, played.strength, played.unaided)
    # In the middle of an exchange, one position would mislead.
    last = played.game.positions[-3:]
    behind = min(each.pieces(computer).bit_count() - each.pieces(computer.other).bit_count() for each in last)
    return Result(-1, played.strength, played.unaided, finished=False) if behind >= FAR_BEHIND else None


def latest(newest_first: Iterable[tuple[int, str, str, Result]]) -> list[DatedResult]:
    """Those that still weigh."""
    kinds = defaultdict[tuple[str, bool], list[DatedResult]](list)
    for time, key, variant, result in newest_first:
        if len(kept := kinds[variant, result.unaided]) < (MOST_RATED if result.unaided else MOST_AIDED):
            kept.append(DatedResult(result.ended or time, key, variant, result))
    return [each for kept in kinds.values() for each in kept]
