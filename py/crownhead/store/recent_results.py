"""The player's latest results against the computer, from which a change of level is suggested."""

from typing import Annotated, NamedTuple

from crownhead.engine.levels import LEVELS
from crownhead.store.codec import IDENTITY
from crownhead.store.played_game import PlayedGame
from crownhead.store.slot import Slot

RUN = 3


class RecentResult(NamedTuple):
    key: Annotated[str, IDENTITY]
    level: int
    score: int  # 1 for the player's win, 0 for a draw, -1 for a loss


RESULTS = Slot("results", list[RecentResult], field="results")
"""The last three results against the computer."""


def with_result(results: list[RecentResult], played: PlayedGame) -> list[RecentResult]:
    """A game counts once, by its latest ending."""
    if played.player_score is None:
        return results
    earlier = [result for result in results if result.key != played.key]
    return [*earlier, RecentResult(played.key, played.character, played.player_score)][-RUN:]


def suggested_level(results: list[RecentResult], played: PlayedGame) -> int | None:
    """The level to try: the next after a win, or the one below if this game completed a run of losses."""
    if played.pace is not None:
        return None
    losing_run = [result[1:] for result in results] == [(played.level, -1)] * RUN and results[-1].key == played.key
    level = played.level + (1 if played.player_score == 1 else -1 if losing_run else 0)
    return level if level != played.level and 1 <= level <= len(LEVELS) else None


def keeps_losing(results: list[RecentResult], character: int) -> bool:
    """Whether the last two of these against one opponent were losses."""
    return [result.score for result in results if result.level == character][-2:] == [-1, -1]
