"""The game under review, and the reviews that are kept. docs/formats.md describes the formats."""

from typing import Any

from crownhead.pdn.reader import read_pdn
from crownhead.pdn.tree import Record
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side
from crownhead.store.stored import StoredDataError, check_version, field, list_field

VERSION = 1
MOST_KEPT = {False: 12, True: 20}  # quick and deep. They are read at every start, and a quick one is soon made again


def write_reviewed(record: Record, player: Side | None) -> dict[str, Any]:
    return {"version": VERSION, "pdn": write_pdn([record]), "player": player and player.value}


def read_reviewed(stored: object) -> tuple[Record, Side | None]:
    data = check_version(stored, VERSION)
    try:
        (record,) = read_pdn(field(data, "pdn", str))
        return record, None if data.get("player") is None else Side(field(data, "player", str))
    except ValueError as error:
        raise StoredDataError(str(error)) from error


def write_kept_reviews(reviews: list[dict[str, Any]]) -> dict[str, Any]:
    return {"version": VERSION, "reviews": reviews}


def read_kept_reviews(stored: object) -> list[dict[str, Any]]:
    """The latest first. The rest of each is checked when it is opened, by `coach.kept`."""
    reviews = list_field(check_version(stored, VERSION), "reviews", dict)
    for review in reviews:
        _place(review)
    return reviews


def with_kept(reviews: list[dict[str, Any]], *newer: dict[str, Any]) -> list[dict[str, Any]]:
    """A game has one review of each depth, and a finished one is never replaced by one that is not."""
    kept: dict[tuple[str, bool], dict[str, Any]] = {}
    for review in (*newer, *reviews):
        earlier = kept.setdefault(_place(review), review)
        if "moves" in review and "moves" not in earlier:
            kept[_place(review)] = review
    by_depth = ([each for each in kept.values() if each["deep"] is deep][:most] for deep, most in MOST_KEPT.items())
    return [review for some in by_depth for review in some]


def _place(review: dict[str, Any]) -> tuple[str, bool]:
    return field(review, "game", str), field(review, "deep", bool)
