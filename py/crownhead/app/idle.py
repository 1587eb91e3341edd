"""The work that nobody is waiting for: loading Games and Progress, and reviewing games. It gives way to all else."""

from importlib import import_module

from crownhead.app.navigation import Navigation
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.stored import STATE

REST_SECONDS = 3  # since the player last did anything
BREATH_SECONDS = 0.2  # the same before loading code, which is soon done
# Loading is half of the time that those screens take to open. Each of these is about a slice's work.
PRELOADED = (
    *("pdn.tree", "pdn.writer", "app.library", "app.ratings", "coach.course.progress"),
    *("app.progress.screen", "app.games.screen"),
)
WATCHED = "progress"  # the screen that shows what comes of the work, so there it needs no rest
SIGNS_OF_GAMES = "results", "faults", "imported_name"  # in the state


class Idle:
    def __init__(self, screens: Navigation) -> None:
        self._screens, self._host = screens, screens.host
        self._job = Job(self._host.scheduler, self._is_free)
        self._stirred = self._host.seconds()

    def begin(self) -> None:
        if not (self._job.name or self._host.embedded):
            self._job.start(self._work())

    def stir(self) -> None:
        """The player has done something."""
        self._stirred = self._host.seconds()

    def _is_free(self) -> bool:
        """Never during a game or a task, and only in the tab that is in use, so that no two do the same work."""
        host, screen = self._host, self._screens.on_show
        if not (screen and screen.active and host.focused and screen.is_quiet):
            return False
        return all(job is self._job or job.due > host.seconds() for job in host.scheduler.jobs)

    def _is_watched(self) -> bool:
        return self._host.on_show == WATCHED

    def _rest(self, seconds: float = REST_SECONDS) -> Steps[None]:
        while not self._is_watched() and (left := self._stirred + seconds - self._host.seconds()) > 0:
            yield Pause(left, until=self._is_watched)

    def _preload(self) -> Steps[None]:
        for name in PRELOADED:
            yield from self._rest(BREATH_SECONDS)
            import_module(f"crownhead.{name}")
            yield None
        import_module("crownhead.coach.course.lessons").needed(self._host.my_game)  # it parses the whole guide

    def _work(self) -> Steps[None]:
        host = self._host
        yield Pause(
            until=lambda: self._is_watched() or not host.storage.values[STATE].keys().isdisjoint(SIGNS_OF_GAMES)
        )
        yield Pause(until=lambda: not host.assets.is_missing("screens"))
        yield from self._preload()
        yield from self._rest()
        # By a computed name, which keeps it out of the first download.
        for step in host.service(import_module("crownhead.app.diagnosis.examiner").Examiner).work():
            yield step
            yield from self._rest()
