"""The playing rating as it is shown: its panel on Progress, and its line at the end of a game."""

from typing import TypedDict

from crownhead.app.host import Host
from crownhead.app.ratings import Ratings
from crownhead.coach.rating import PLACEMENT_GAMES
from crownhead.engine.ratings import level_for
from crownhead.store.played_game import PlayedGame
from crownhead.store.progress import KEPT_RATINGS
from crownhead.store.rated import result_for_rating
from crownhead.text import say


class RatingGraph(TypedDict):
    title: str
    rating: int
    points: list[tuple[int, int]]  # a time and a rating
    summary: str  # in place of the picture


def rating_graph(title: str, rating: int, points: list[tuple[int, int]]) -> RatingGraph:
    summary = say("progress.rating_summary", first=points[0][1], last=points[-1][1]) if points else ""
    return RatingGraph(title=title, rating=rating, points=points, summary=summary)


def playing_graph(host: Host) -> RatingGraph | None:
    rules = host.my_game
    if not (history := host.service(Ratings).history(rules.variant)):
        return None
    last = history[-1]
    if last.provisional:
        title = say("progress.provisional", played=len(history), total=PLACEMENT_GAMES)
    else:
        title = say("progress.nearest", name=say(f"levels.nickname_{round(level_for(rules, last.rating))}"))
    return rating_graph(title, last.rating, [(point.time, point.rating) for point in history[-KEPT_RATINGS:]])


def rating_line(host: Host, played: PlayedGame) -> str:
    """What a finished game did to the rating. Empty until that is known, or if it is too old to weigh."""
    if not (result := result_for_rating(played)):
        return say("progress.unrated.short")
    if not result.unaided:
        return say("progress.unrated.help")
    if result.ended and result.score != played.player_score:
        return say("progress.unrated.again")
    history = host.service(Ratings).history(played.game.rules.variant)
    for before, point in zip([None, *history], history, strict=False):
        if point.key == played.key and not before:
            return say("progress.first_rating", rating=point.rating)
        if point.key == played.key and before:
            change = f"{point.rating - before.rating:+}".replace("-", "−").replace("+0", "±0")
            key = "progress.provisional_change" if point.provisional else "progress.change"
            return say(key, rating=point.rating, change=change)
    return ""
