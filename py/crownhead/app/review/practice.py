"""Trying marked moves again, one after another."""

from typing import Literal

from crownhead.coach.explain.remarks import Explanation

Stage = Literal["asking", "judging", "right", "wrong", "answered", "over"]


class Practice:
    def __init__(self, indexes: list[int]) -> None:
        self.indexes = indexes
        self.place = 0
        self.found = 0  # at the first try
        self.stage: Stage = "asking"
        self.said: Explanation | None = None  # of the last try
        self._first_try = True

    @property
    def index(self) -> int:
        """That of the move in hand."""
        return self.indexes[self.place]

    @property
    def is_last(self) -> bool:
        return self.place + 1 == len(self.indexes)

    def hear(self, right: bool, said: Explanation) -> None:
        self.found += right and self._first_try
        self.stage, self.said, self._first_try = "right" if right else "wrong", said, False

    def move_on(self) -> bool:
        """Say whether there is another."""
        if self.is_last:
            self.stage = "over"
        else:
            self.place, self.stage, self._first_try = self.place + 1, "asking", True
        return self.stage != "over"
