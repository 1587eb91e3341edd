"""All work that takes time. It is written as generators, and run in slices between the player's messages."""

from collections.abc import Callable, Generator, Iterator
from math import ceil, inf
from time import perf_counter
from typing import NamedTuple, TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.02
SLICE_STEPS = 200  # the page has to store what a slice writes


class Pause(NamedTuple):
    seconds: float = inf
    until: Callable[[], bool] = lambda: False  # this ends it sooner


# Work yields None to give way, a float to say how far it has got, or a Pause.
Step = float | Pause | None
Steps = Generator[Step, None, T]


class Job:
    """A place for one piece of work. New work drops the old, so a stale answer is never acted on."""

    def __init__(self, scheduler: "Scheduler", may_run: Callable[[], bool] | None = None) -> None:
        """With no `may_run` it goes on in the background, whichever screen is on show."""
        self._scheduler = scheduler
        self.may_run = may_run
        self._work: Iterator[Step] | None = None
        self.stop()

    @property
    def running(self) -> bool:
        return self._work is not None

    @property
    def due(self) -> float:
        """When it next has something to do."""
        return inf if self.may_run and not self.may_run() else 0 if self._until() else self._pause_ends

    def start(self, work: Iterator[Step]) -> None:
        self.stop()
        self._work = work
        self._scheduler.jobs.append(self)

    def stop(self) -> None:
        self._work = None
        self._pause_ends, self._until = 0.0, Pause().until
        self.progress = 0.0
        self._scheduler.jobs = [job for job in self._scheduler.jobs if job is not self]

    def run_slice(self) -> bool:
        """Say whether it has ended or paused, after which there is usually something new to show."""
        work, end = self._work, perf_counter() + SLICE_SECONDS
        self._pause_ends = 0
        for count, step in enumerate(work or (), 1):
            if self._work is not work:
                return True
            if isinstance(step, Pause):
                self._pause_ends, self._until = self._scheduler.seconds() + step.seconds, step.until
                return True
            if isinstance(step, float):
                self.progress = step
            if count == SLICE_STEPS or perf_counter() > end:
                return False
        if self._work is work:
            self.stop()
        return True


class Scheduler:
    def __init__(self, seconds: Callable[[], float]) -> None:
        self.seconds = seconds
        self.jobs: list[Job] = []

    @property
    def wake(self) -> int | None:
        """The milliseconds until `tick` has something to do."""
        wait = min((job.due for job in self.jobs), default=inf) - self.seconds()
        return None if wait == inf else max(0, ceil(wait * 1000))

    @property
    def busy_in_background(self) -> bool:
        return any(not job.may_run and job.due <= self.seconds() for job in self.jobs)

    def tick(self) -> bool:
        """Give the next job that is due a slice. They take turns, so none can starve another."""
        for job in self.jobs:
            if job.due <= self.seconds():
                self.jobs.remove(job)
                self.jobs.append(job)
                return job.run_slice()
        return False
