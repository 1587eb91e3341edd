"""The exercise screen's controller: going through a set, against the clock or not."""

from binascii import crc32
from contextlib import suppress

from crownhead.app.exercise.trial import Trial
from crownhead.app.exercise.view import ExerciseView, exercise_view
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.practise import sets
from crownhead.app.routes import Route, To, ToAnalyse, ToExercise, ToProblem
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.share import ShareView, share_exercise
from crownhead.coach.exercises.goals import goal_of
from crownhead.links.games import LinkError, read_values
from crownhead.links.sets import ExerciseSet, read_set, write_set_link
from crownhead.store.attempts import ExerciseDraft, draft_reader, write_draft
from crownhead.store.library import read_record
from crownhead.store.practice import (
    PROBLEM,
    Exercise,
    day_of,
    read_exercise,
    read_received,
    write_log,
    write_received,
)
from crownhead.store.puzzle_progress import read_puzzle_progress, write_puzzle_progress
from crownhead.text import say

RUN_SECONDS = 180
GLANCE_SECONDS = 0.8  # between the puzzles of a run


class ExerciseScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.trial = Trial(self, self._count, self._changed)
        self.board = self.trial.board
        self.dialog: ShareView | None = None
        self.log = sets.log_of(host)
        self.draft = draft = self.storage.load("exercise", draft_reader(ExerciseDraft)) or ExerciseDraft()
        self.chosen = ExerciseSet("", [])
        self.shown: Exercise | None = None  # the one on the board, with its words
        self.refused = self.fault = ""  # the query of a link that cannot be opened, and why
        self._finding, self._timer, self._onward, self._checking = (self.job() for _ in range(4))
        with suppress(ValueError):
            exercise = read_exercise(draft.exercise)
            self.chosen = ExerciseSet(exercise.title, [exercise])
            self._set_out(exercise)
            self.draft = draft
            self.trial.begin(draft.moves, helped=draft.helped, stage=draft.stage)
            if draft.finished:
                self.trial.stop()
            self._changed()
            self._finding.start(self._find_set())
            self._timer.start(self._keep_time())

    def _find_set(self) -> Steps[None]:
        """After a reload."""
        if (kind := self.kind) in ("collection", "games"):
            self.host.service(Library).refresh()
            yield from self.storage.caught_up()
        if kind == "ballot":
            yield from self.host.assets.fetched("book", self.trial.record.rules)
        if kind and (kind != "due" or (yield from self.host.assets.fetched("extras"))):
            with suppress(ValueError, KeyError):
                self.chosen = sets.set_of(self.host, self.draft.source, self.trial.exercise.mode)

    def stored_changed(self, store: str, key: str) -> None:
        if key == "practice":
            self.log = sets.log_of(self.host)

    def language_changed(self) -> None:
        super().language_changed()
        if self.refused:
            self.follow_link(self.refused)

    # Beginning

    def begin(
        self, source: str, mode: str = PROBLEM, index: int | None = None, chosen: ExerciseSet | None = None
    ) -> None:
        """With no index, from the first that has not been tried."""
        self.chosen, self.log = chosen or sets.set_of(self.host, source, mode), sets.log_of(self.host)
        fresh = (at for at, each in enumerate(self.chosen.exercises) if each.key not in self.log.tries)
        self.draft = ExerciseDraft(source, seconds=RUN_SECONDS * source.startswith("run:"))
        self._clear()
        self._timer.start(self._keep_time())
        self._open(index if index is not None else 0 if self.in_run or source == "due" else next(fresh, 0))

    def _clear(self) -> None:
        """Nothing of the last set may be taken for part of the next."""
        self.shown, self.dialog, self.refused, self.fault = None, None, "", ""
        for work in (self.trial, self._finding, self._timer, self._onward, self._checking):
            work.stop()

    def enter(self, route: Route) -> None:
        if isinstance(route, ToExercise):
            self.begin(*route)
        elif isinstance(route, ToProblem):
            source = f"collection:{route.entry.collection}"
            self.begin(source, index=sets.entries_of(self.host, source).index(route.entry))

    def follow_link(self, query: str) -> bool:
        try:
            values = read_values(query)
            if "id" in values:
                self.begin("", chosen=ExerciseSet("", [sets.puzzle_exercise(sets.puzzle_at(query))]))
                return True
            chosen = read_set(packed := values.get("set", ""))
        except LinkError as error:
            self._clear()
            self.refused, self.fault = query, say("links.refused", reason=error)
            return False  # so that a reload says it again, and does not show the last set
        key = f"{crc32(packed.encode()):08x}"
        self.storage.keep("sets", write_received((self.storage.load("sets", read_received) or {}) | {key: packed}))
        self.begin(f"received:{key}", chosen=chosen)
        return True

    def _open(self, index: int) -> None:
        """One that cannot be read is passed over."""
        self._onward.stop()
        for exercise in self.chosen.exercises[index:]:
            try:
                return self._set_out(exercise)
            except ValueError as error:
                self.host.notify(say("stored.cannot_open", reason=error))
        self._finish()
        return None

    def _set_out(self, exercise: Exercise) -> None:
        self.trial.set_out(exercise)
        self.shown, self.draft = sets.worded(exercise), self.draft._replace(finished=False)
        self._checking.start(self._check_goal())
        self._changed()

    def _check_goal(self) -> Steps[None]:
        """On a first visit the tables come later, and may contradict the book."""
        trial = self.trial
        if self.host.assets.is_coming("tables", trial.record.rules):
            yield from self.host.assets.fetched("tables", trial.record.rules)
            if not (trial.ended or trial.accepted) and goal_of(trial.record, trial.exercise.mode) != trial.goal:
                self._set_out(trial.exercise)

    def _finish(self) -> None:
        self.draft = self.draft._replace(finished=True, seconds=0)
        self._onward.stop()
        self.trial.stop()
        self.storage.keep("exercise", write_draft(self.draft))
        if self.in_run and self.draft.score > self.log.best_run:
            self.log.best_run = self.draft.score
            self.storage.keep("practice", write_log(self.log))

    @property
    def kind(self) -> str:
        """Of the set's source."""
        return self.draft.source.partition(":")[0]

    @property
    def in_run(self) -> bool:
        return self.kind == "run"

    @property
    def index(self) -> int:
        """-1 once it has left its set, as one that was due does."""
        return next((at for at, each in enumerate(self.chosen.exercises) if each.key == self.trial.exercise.key), -1)

    # Keeping count

    def _count(self, exercise: Exercise, right: bool, comes_back: bool) -> None:
        puzzles, key = self.storage.load("puzzles", read_puzzle_progress), exercise.key.removeprefix(sets.PUZZLE)
        if puzzles and key in puzzles.missed:
            self.log.missed.setdefault(exercise.key, exercise)
            if right:
                puzzles.record(key, "", 0, solved=True, rated=False)
                self.storage.keep("puzzles", write_puzzle_progress(puzzles))
        # A right move in a repertoire or in a run matters only where one was once missed.
        if not right or exercise.key in self.log.missed or (exercise is self.trial.exercise and not self.in_run):
            self.log.note(exercise, day_of(self.host.now()), right=right, comes_back=comes_back)
            self.storage.keep("practice", write_log(self.log))

    def _changed(self) -> None:
        trial, draft = self.trial, self.draft
        if trial.stage == "solved" and not (trial.revealing or draft.stage):
            self.host.sound("win")
            draft = draft._replace(score=draft.score + (not trial.helped))
        moves, stage = " ".join(map(str, trial.accepted)), trial.stage if trial.ended else ""
        self.draft = draft._replace(exercise=trial.exercise._asdict(), moves=moves, helped=trial.helped, stage=stage)
        self.storage.keep("exercise", write_draft(self.draft))
        if draft.seconds and (trial.ended or trial.stage == "wrong"):
            self._onward.start(self._move_on())

    def _move_on(self) -> Steps[None]:
        yield Pause(GLANCE_SECONDS)
        self.on_next()

    def _keep_time(self) -> Steps[None]:
        while self.draft.seconds > 0:
            yield Pause(1)
            self.draft = self.draft._replace(seconds=self.draft.seconds - 1)
            self.storage.keep("exercise", write_draft(self.draft))
        if self.in_run and not self.draft.finished:
            self._finish()

    # Messages

    def touch_board(self) -> None:
        if not self.in_run:
            self.trial.try_again()

    def on_cancel(self) -> None:
        self.touch_board()
        self.board.cancel()

    def on_anyway(self) -> None:
        self.trial.play_anyway()

    def on_hint(self) -> None:
        self.trial.hint()

    def on_solution(self) -> None:
        self.trial.reveal()

    def on_again(self) -> None:
        if self.draft.finished:
            self._open(0)
        elif self.shown and self.trial.ended:
            self.trial.begin()

    def on_next(self) -> None:
        if not self.shown or self.draft.finished or self._finding.running:
            return
        self.touch_board()
        if len(self.chosen.exercises) == 1 and self.kind not in ("received", "due"):
            self.on_leave()
        else:
            self._open(self.index + 1)

    def on_drop(self) -> None:
        """This miss is not to come back."""
        self.log.note(self.trial.exercise, day_of(self.host.now()), right=False, comes_back=False)
        self.log.missed.pop(self.trial.exercise.key, None)
        self.storage.keep("practice", write_log(self.log))
        self.on_next()

    def on_run(self) -> None:
        self.begin(f"run:{self.host.new_key()}")

    def on_leave(self) -> None:
        self.host.go(To("practise"))

    def on_analyse(self) -> None:
        record = read_record(self.trial.exercise.pdn)
        self.host.go(ToAnalyse(record, 0, self.trial.goal.side))

    def on_share(self) -> None:
        if shown := self.shown:
            link = write_set_link("exercise", ExerciseSet(shown.title, [shown]))
            self.dialog = share_exercise(link)

    def on_close(self) -> None:
        self.dialog = None

    def view(self) -> ExerciseView:
        return exercise_view(self)
