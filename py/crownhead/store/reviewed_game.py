"""The game under review, and the reviews that are kept."""

from typing import Annotated, NamedTuple, NotRequired, TypedDict

from crownhead.pdn.reader import read_pdn
from crownhead.pdn.tree import Record
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side
from crownhead.store.codec import IDENTITY, Unopened, Via
from crownhead.store.slot import Format, Slot

MOST_KEPT = {False: 12, True: 20}  # quick and deep. They are read at every start, and a quick one is soon made again


class _Reviewed(NamedTuple):
    pdn: Annotated[str, IDENTITY]
    player: Side | None


def _opened(stored: _Reviewed) -> tuple[Record, Side | None]:
    (record,) = read_pdn(stored.pdn)
    return record, stored.player


REVIEWED = Slot(
    "review", Via(_Reviewed, _opened, lambda reviewed: _Reviewed(write_pdn([reviewed[0]]), reviewed[1])), own="review"
)
"""The game under review, and the player whose mistakes to go through."""


class KeptSearch(TypedDict):
    index: Annotated[int, IDENTITY]  # of the position
    nodes: int
    played_out: bool
    score: int
    line: str  # with spaces between the moves


class KeptMove(TypedDict):
    mark: str | None
    before: int
    after: int
    better: str
    remarks: list[dict[str, object]]  # each a sentence's `kind` in the catalogue, and its values
    line: str
    squares: list[int]
    shown: Annotated[int, (0, 1)]


class KeptReview(TypedDict):
    game: Annotated[str, IDENTITY]  # a hash of its play
    deep: Annotated[bool, IDENTITY]
    searches: NotRequired[list[KeptSearch]]  # while it is unfinished
    moves: NotRequired[list[KeptMove]]
    turning_point: NotRequired[int | None]
    loser: NotRequired[Side | None]
    running: NotRequired[bool]


KEPT_REVIEW = Format(KeptReview)
# Each has its own version, and is read only when its game is opened. One that cannot be read is made again.
UnopenedReview = Annotated[dict[str, object], Unopened(KeptReview)]


def with_kept(reviews: list[UnopenedReview], *newer: UnopenedReview) -> list[UnopenedReview]:
    """A game has one review of each depth, and a finished one is never replaced by one that is not."""
    kept: dict[tuple[object, object], UnopenedReview] = {}
    for review in (*newer, *reviews):
        earlier = kept.setdefault(key := (review["game"], review["deep"]), review)
        if "moves" in review and "moves" not in earlier:
            kept[key] = review
    by_depth = ([each for each in kept.values() if each["deep"] is deep][:most] for deep, most in MOST_KEPT.items())
    return [review for some in by_depth for review in some]


REVIEWS = Slot("reviews", list[UnopenedReview], field="reviews", merge=lambda stored, new: with_kept(stored, *new))
"""The latest reviews, each with its moves or, while unfinished, its searches."""
