"""Sliced work, as a screen holds it between ticks."""

from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Generator[None, None, T]) -> None:
        self._work = work
        self.result: T | None = None
        self.done = False

    def advance(self) -> bool:
        """Do one slice. Say whether the work is done."""
        if not self.done:
            try:
                next(self._work)
            except StopIteration as finished:
                self.result, self.done = finished.value, True
        return self.done
