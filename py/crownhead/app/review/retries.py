"""Trying marked moves again, one after another. The review's board is that of this attempt."""

from collections.abc import Callable

from crownhead.app.attempt.attempt import Attempt, Event
from crownhead.app.board.session import Owner
from crownhead.app.scheduler import Steps
from crownhead.coach.exercises import kinds
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.review.report import Review


class Retries:
    def __init__(self, screen: Owner, point: Callable[[Explanation], None]) -> None:
        self.attempt, self._point = Attempt(screen, self._heard), point
        self._explaining = screen.job()
        self.indexes: list[int] = []  # of the moves. With none, nothing is being tried
        self.said: Explanation | None = None  # of the last try, or of the answer

    def begin(self, review: Review, indexes: list[int]) -> None:
        self._review, self.indexes, self.over = review, indexes, False
        self.found = 0  # at the first try
        self._ask(0)

    def stop(self) -> None:
        self.indexes = []
        self._explaining.stop()
        self.attempt.stop()

    @property
    def index(self) -> int:
        return self.indexes[self.place]

    def _ask(self, place: int) -> None:
        self.place, review = place, self._review
        self._explaining.stop()
        self.attempt.begin(kinds.retry(review.judge, review.games[self.index], review.moves[self.index]), glide=True)

    def _heard(self, event: Event) -> None:
        self.found += event == "solved" and not self.attempt.help
        self.said = self.attempt.verdict.why if self.attempt.stage in ("wrong", "solved") else None
        if self.said and event != "missed":
            self._point(self.said)

    def answer(self, plain: bool) -> None:
        """The better move is drawn and not played, since its reason speaks of the position before it."""

        def explain() -> Steps[None]:
            game, marked = review.games[self.index], review.moves[self.index]
            self.said = yield from kinds.explain_better(review.judge, game, marked)
            self._point(self.said)

        self.attempt.try_again()
        if self.attempt.stage == "asking":
            review, board, better = self._review, self.attempt.board, self.attempt.challenge.meant([])
            self.attempt.stop()
            board.marks["routes"] = [better.path]
            if plain:
                board.speak_marks(better, ())
            self._explaining.start(explain())

    def move_on(self) -> bool:
        """Say whether that has set another."""
        if not (self.indexes and self.attempt.ended):
            return False
        self.over = self.place + 1 == len(self.indexes)
        if not self.over:
            self._ask(self.place + 1)
        return not self.over
