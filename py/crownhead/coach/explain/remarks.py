"""What the coach has to say, held apart from its words so that it can be stored, and said in more than one way."""

from typing import NamedTuple

from crownhead.links.lessons import lesson_link
from crownhead.rules.position import Move, Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import say

# A sentence with one of these has a twin under "coach.plain", which points at the board instead.
NOTATION = frozenset({"move", "reply", "square"})
NAMED = "named"  # the kind of remark that names a shot
# The lesson that goes with a kind of sentence. Every game's guide has these.
LESSONS = {
    "hangs": "support",
    "ignores_threat": "support",
    "loses_exchange": "support",
    "allows_shot": "overlooking-a-jump",
    "trapped_on_edge": "crowding-the-edges",
    "goes_to_edge": "crowding-the-edges",
    "opens_back_row": "opening-the-back-row",
    "leaves_back_row": "back-row",
    "missed_capture": "choosing-a-jump",
    "missed_shot": "two-for-one",
    "missed_crown": "crown-first",
    "missed_run": "crown-first",
    "missed_centre": "centre",
    "leaves_centre": "centre",
    "missed_swap": "exchange",
    "swaps_behind": "exchange",
}


def shot_label(name: str) -> str:
    return say(f"shots.name.{name}")


def shot_called(name: str) -> str:
    return say("shots.called", name=shot_label(name))


class Remark(NamedTuple):
    """One entry of the catalogue."""

    kind: str
    side: Side  # the mover
    values: dict[str, str | int]

    def words(self, plain: bool = False) -> str:
        if self.kind == NAMED:
            return shot_called(str(self.values["shot"]))
        values = {**self.values, "side": self.side, "other": self.side.other}
        if plain and not NOTATION.isdisjoint(self.values):
            return say(f"coach.plain.{self.kind}", **values)
        return say(f"coach.said.{self.kind}", **values)


def remark(kind: str, side: Side, **values: Move | str | int) -> Remark:
    return Remark(kind, side, {name: each if isinstance(each, int) else str(each) for name, each in values.items()})


class Explanation(NamedTuple):
    remarks: tuple[Remark, ...]  # the main one first
    line: tuple[Move, ...]  # it starts in the position before the move, and ends where the main remark does
    squares: tuple[int, ...] = ()  # the pieces to point at, once `shown` plies of the line are on the board
    shown: int = 0

    @property
    def kind(self) -> str:
        return self.remarks[0].kind

    @property
    def lesson(self) -> str | None:
        """The address of its named shot's, or else the name of one in the guide."""
        for values in (each.values for each in self.remarks if each.kind == NAMED):
            return lesson_link(str(values["shot"]), VARIANTS.get(str(values.get("game")), Rules()))
        return LESSONS.get(self.kind)

    @property
    def text(self) -> str:
        return self.words()

    def words(self, plain: bool = False) -> str:
        """`plain` words have no square numbers. They go with an arrow for the line's next move, and with `squares`."""
        return " ".join(each.words(plain) for each in self.remarks)

    def adding(self, *remarks: Remark | None) -> "Explanation":
        return self._replace(remarks=(*self.remarks, *filter(None, remarks)))
