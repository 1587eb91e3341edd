"""The day's work, once the player has begun it or put it off."""

from typing import Annotated, Literal, NamedTuple

from crownhead.store.slot import Slot

Kind = Literal["due", "weakness", "puzzles", "guide", "lesson", "game"]


class Step(NamedTuple):
    kind: Kind
    topic: str = ""  # a weakness's theme, or a lesson's name
    source: str = ""  # of its exercises, or its game's key once that has begun
    size: Annotated[int, range(1000)] = 0  # its misses, the guide's lessons to leave, or a lesson's steps to reach

    @property
    def stops_short(self) -> bool:
        """Whether it ends before what is on its screen does."""
        return self.kind == "guide" or (self.kind == "lesson" and self.size > 0)


class Plan(NamedTuple):
    day: int
    steps: tuple[Step, ...]
    changes: int = 0  # it only goes up, so the later of two copies is known whatever the clock says
    place: Annotated[int, range(100)] = 0  # the steps that are done or skipped
    opened: bool = False  # the step at that place
    skipped: frozenset[int] = frozenset()
    put_off: bool = False

    @property
    def step(self) -> Step | None:
        """The one to do, unless the plan has ended."""
        return next(iter(self.steps[self.place :]), None)


def _latest(stored: dict[str, Plan], new: dict[str, Plan]) -> dict[str, Plan]:
    def age(plan: Plan) -> tuple[int, ...]:
        return plan.day, plan.place, plan.changes

    return stored | {game: max(stored.get(game, plan), plan, key=age) for game, plan in new.items()}


TODAY = Slot("today", dict[str, Plan], field="plans", merge=_latest)
"""For each game, the steps of the last day's plan, and how far the player got."""
