"""Making reviews in the background, whichever screen is on show, and keeping them."""

from collections.abc import Callable
from contextlib import suppress

from crownhead.app.host import Host
from crownhead.app.scheduler import Job, Steps
from crownhead.coach.judge import DEEP, QUICK, Judge
from crownhead.coach.review.kept import read_review, review_key, write_review
from crownhead.coach.review.report import Review
from crownhead.game import Game
from crownhead.store.reviewed_game import REVIEWS, with_kept
from crownhead.store.stored import StoredDataError

WEIGHTS_SECONDS = 10  # the longest that a review waits for them


class Reviewer:
    """It works on one game at a time, at one depth."""

    tables_seconds = 2  # enough to read them from the cache

    def __init__(self, host: Host, finished: Callable[[Review], None], *, deep: bool) -> None:
        self._host, self._finished, self._deep = host, finished, deep
        self._job = Job(host.scheduler)
        self._review: Review | None = None

    def kept(self, game: Game) -> Review | None:
        """A review that cannot be read is no loss: it is made again."""
        if stored := self._stored(game):
            with suppress(StoredDataError):
                return read_review(stored, self._host.engine, game)
        return None

    def was_interrupted(self, game: Game) -> bool:
        """Whether a review of this game was going on when the page was closed."""
        return self._stored(game).get("running") is True and not self._job.running

    def progress(self, game: Game) -> float | None:
        """None unless it is working on this game."""
        review = self._review
        return review.progress if review and self._job.running and review.is_of(game) else None

    def start(self, game: Game) -> None:
        if self.progress(game) is None:
            self.stop()
            self._review = self.kept_or_new(game)
            self._job.start(self._work(self._review))
            if self.was_interrupted(game):  # it is being held, and must not resume when the game is next opened
                self._keep(self._review, running=False)

    def made(self, game: Game) -> Steps[Review]:
        """The same work, for a job of the caller's."""
        review = self.kept_or_new(game)
        yield from self._work(review)
        return review

    def kept_or_new(self, game: Game) -> Review:
        return self.kept(game) or Review(Judge(self._host.engine, game.rules, DEEP if self._deep else QUICK), game)

    def stop(self) -> None:
        """The searches so far are kept, for a review that is asked for again."""
        if self._review and self._job.running:
            self._keep(self._review, running=False)
        self._job.stop()

    def _work(self, review: Review) -> Steps[None]:
        if not review.done:
            yield from self._host.assets.fetched("weights", review.game.rules, WEIGHTS_SECONDS)
            yield from self._host.assets.fetched("tables", review.game.rules, self.tables_seconds)
            yield from self._judge(review)
        self._keep(review, running=False)
        self._finished(review)

    def _judge(self, review: Review) -> Steps[None]:
        yield from review.work()

    def _all(self) -> list[dict[str, object]]:
        return self._host.storage.load(REVIEWS) or []

    def _stored(self, game: Game) -> dict[str, object]:
        wanted = review_key(game), self._deep
        return next((each for each in self._all() if (each["game"], each["deep"]) == wanted), {})

    def _keep(self, review: Review, running: bool) -> None:
        stored = write_review(review) | {"running": running}
        self._host.storage.keep(REVIEWS, with_kept(self._all(), stored))
