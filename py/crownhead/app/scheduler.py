"""All work that takes time. It is written as generators, and run in slices between the player's messages."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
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
        self.name = ""  # of its work
        self._work: Iterator[Step] | None = None
        self.stop()

    @property
    def running(self) -> bool:
        return self._work is not None and self not in self._scheduler.held

    @property
    def due(self) -> float:
        """When it next has something to do."""
        return inf if self.may_run and not self.may_run() else 0 if self._until() else self._pause_ends

    def start(self, work: Iterator[Step]) -> None:
        self.stop()
        self._work, self.name = work, getattr(work, "__qualname__", type(work).__name__)
        self._scheduler.add(self)

    def stop(self) -> None:
        self._work = None
        self._pause_ends, self._until = 0.0, Pause().until
        self.progress = 0.0
        self._scheduler.remove(self)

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
        self.suspects: set[str] = set()  # the names of work that a worker died or hung in
        self.held: list[Job] = []  # such work, where it was not the player who started it
        self._asked = False
        self._next: Job | None = None

    def add(self, job: Job) -> None:
        if self._asked:
            self.suspects.discard(job.name)
        (self.held if job.name in self.suspects else self.jobs).append(job)

    def remove(self, job: Job) -> None:
        self.jobs, self.held = ([other for other in jobs if other is not job] for jobs in (self.jobs, self.held))

    def release(self) -> None:
        self.suspects -= {job.name for job in self.held}
        self.jobs, self.held = self.jobs + self.held, []

    @contextmanager
    def asked(self, by_player: bool) -> Iterator[None]:
        """Whether the work that is started meanwhile is at the player's request."""
        before, self._asked = self._asked, by_player
        try:
            yield
        finally:
            self._asked = before

    def choose_next(self) -> str:
        """Name the work of the next tick. It must be known beforehand, since a tick that hangs tells nothing."""
        now = self.seconds()
        self._next = min(self.jobs, key=lambda job: max(job.due, now), default=None)
        return self._next.name if self._next else ""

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
        for job in sorted(self.jobs, key=lambda job: job is not self._next):
            if job.due <= self.seconds():
                self.jobs.remove(job)
                self.jobs.append(job)
                return job.run_slice()
        return False
