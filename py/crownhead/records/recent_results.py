"""The player's latest results against the computer, from which a change of level is suggested."""

from typing import Any, NamedTuple

from crownhead.engine.levels import LEVELS
from crownhead.records.played_game import PlayedGame
from crownhead.records.stored import check_version, field, list_field

VERSION = 1
RUN = 3


class RecentResult(NamedTuple):
    key: str
    level: int
    score: int  # 1 for the player's win, 0 for a draw, -1 for a loss


def with_result(results: list[RecentResult], played: PlayedGame) -> list[RecentResult]:
    """A game counts once, by its latest ending, and only if the player took part in it from the start."""
    outcome = played.game.outcome
    if not (outcome and played.computer and played.begun) or played.game.positions[0] != played.game.rules.start:
        return results
    score = 0 if not outcome.winner else -1 if outcome.winner is played.computer else 1
    earlier = [result for result in results if result.key != played.key]
    return [*earlier, RecentResult(played.key, played.level, score)][-RUN:]


def suggested_level(results: list[RecentResult], played: PlayedGame) -> int | None:
    """The level to try, if this game completed a run of wins or of losses at one level."""
    if len(results) < RUN or results[-1].key != played.key or len({result[1:] for result in results}) > 1:
        return None
    level = played.level + results[-1].score
    return level if level != played.level and 1 <= level <= len(LEVELS) else None


def write_results(results: list[RecentResult]) -> dict[str, Any]:
    return {"version": VERSION, "results": [result._asdict() for result in results]}


def read_results(stored: object) -> list[RecentResult]:
    rows = list_field(check_version(stored, VERSION), "results", dict)
    return [RecentResult(field(row, "key", str), field(row, "level", int), field(row, "score", int)) for row in rows]
