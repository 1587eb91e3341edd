"""The exercise screen's controller."""

from collections.abc import Callable

from crownhead.app.exercise.sitting import Sitting
from crownhead.app.exercise.view import ExerciseView, begun_question, exercise_view
from crownhead.app.host import Host
from crownhead.app.practise import sets
from crownhead.app.practise.history import puzzle_exercise
from crownhead.app.practise.waiting import PuzzleWait
from crownhead.app.protocol import Question
from crownhead.app.routes import Route, To, ToAnalyse, ToExercise
from crownhead.app.screen import BoardScreen
from crownhead.app.share import ShareView, share_exercise
from crownhead.coach.exercises.puzzles import VARIANTS
from crownhead.links.games import LinkError, read_values
from crownhead.links.sets import ExerciseSet, write_set_link
from crownhead.rules.variants import Rules
from crownhead.store.library import read_record
from crownhead.store.stored import STUDIES
from crownhead.text import say


class ExerciseScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sitting = Sitting(self)
        self.attempt, self.board = self.sitting.attempt, self.sitting.attempt.board
        self.dialog: ShareView | Question | None = None
        self.refused = self.fault = ""  # the query of a link that cannot be opened, and why
        self._waiting = PuzzleWait(self)

    def stored_changed(self, store: str, key: str) -> None:
        if store == STUDIES and self.sitting.shown and key == self.sitting.shown.study:
            self.sitting.find_set()

    def language_changed(self) -> None:
        super().language_changed()
        if self.refused:
            self.follow_link(self.refused)

    def _begin(self, route: ToExercise, chosen: ExerciseSet | None = None, *, carry_on: bool = False) -> None:
        self.dialog, self.refused, self.fault = None, "", ""
        games = [sets.game_of(route.source)] * route.source.startswith(("run:", "theme:"))
        self._once_here(games, lambda: self.sitting.begin(route, chosen, carry_on=carry_on))

    def _once_here(self, games: list[Rules], then: Callable[[], object]) -> None:
        self._waiting.begin(games, then)
        if self._waiting.excuse:
            self.sitting.clear()

    def enter(self, route: Route) -> None:
        if isinstance(route, ToExercise):
            self._begin(route)

    def follow_link(self, query: str) -> bool:
        if games := sets.puzzles_to_search(self.host, query):
            self._once_here(games, lambda: self.follow_link(query))
            return False
        self._waiting.stop()
        try:
            if "id" in (values := read_values(query)):
                source, chosen = "", ExerciseSet("", [puzzle_exercise(sets.puzzle_at(query))])
            else:
                source, chosen = sets.receive(self.host, values)
        except LinkError as error:
            self.sitting.clear()
            self.dialog, self.refused, self.fault = None, query, say("links.refused", reason=error)
            return False  # so that a reload says it again, and does not show the last set
        self._begin(ToExercise(source), chosen, carry_on=True)
        self.dialog = begun_question(self.sitting) if source else None  # whoever opens it may be another pupil
        return True

    def touch_board(self) -> None:
        if not self.sitting.in_run:
            self.attempt.try_again()

    def on_anyway(self) -> None:
        self.attempt.play_anyway()

    def on_hint(self) -> None:
        self.attempt.hint()

    def on_solution(self) -> None:
        self.attempt.reveal()

    def on_again(self) -> None:
        self.sitting.again()

    def on_restart(self, afresh: bool) -> None:
        """The set, from the first that is still to do."""
        if (sitting := self.sitting).shown and not sitting.finding.running:
            self._begin(ToExercise(sitting.draft.source, afresh=afresh), sitting.chosen, carry_on=True)

    def on_next(self) -> None:
        sitting = self.sitting
        if not sitting.shown or sitting.draft.finished or sitting.finding.running:
            return
        self.touch_board()
        if len(sitting.chosen.exercises) == 1 and sitting.kind not in ("received", "due", "weakness", "theme"):
            self.on_leave()
        else:
            sitting.move_on()

    def on_drop(self) -> None:
        if self.sitting.shown and self.attempt.ended:
            self.sitting.history.drop(self.sitting.exercise)
            self.on_next()

    def on_run(self) -> None:
        if self.host.my_game.variant in VARIANTS:
            self._begin(ToExercise(sets.new_run(self.host)))
        else:
            self.on_leave()

    def on_leave(self) -> None:
        self.host.go(To("practise"))

    def on_analyse(self) -> None:
        self.host.go(ToAnalyse(read_record(self.sitting.exercise.pdn), 0, self.sitting.goal.side))

    def on_share(self) -> None:
        if shown := self.sitting.shown:
            self.dialog = share_exercise(write_set_link("exercise", ExerciseSet(shown.title, [shown])))

    def view(self) -> ExerciseView:
        return exercise_view(self.sitting, self.dialog, self._waiting.excuse or self.fault, self.remark)
