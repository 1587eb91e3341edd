"""Going through a set of exercises, against the clock or not: which is on the board, and how each try counts."""

from contextlib import suppress

from crownhead.app.attempt.attempt import Attempt, Event
from crownhead.app.board.session import Owner
from crownhead.app.library import Library
from crownhead.app.practise import sets
from crownhead.app.practise.endings import exact_challenge
from crownhead.app.practise.history import ENDING, MISTAKE, PUZZLE, History
from crownhead.app.routes import ToExercise
from crownhead.app.scheduler import Pause, Steps
from crownhead.coach.exercises import kinds
from crownhead.coach.exercises.challenge import Challenge
from crownhead.coach.exercises.goals import Aim, covered, goal_of, nodes_along, position_exercise
from crownhead.coach.exercises.puzzles import Puzzle, linked_puzzle
from crownhead.links.games import LinkError
from crownhead.links.sets import ExerciseSet
from crownhead.pdn.tree import Node
from crownhead.store.attempts import EXERCISE, AttemptDraft, ExerciseDraft
from crownhead.store.library import read_record
from crownhead.store.practice import Exercise, Help
from crownhead.text import say

RUN_SECONDS = 180
GLANCE_SECONDS = 0.8  # between the puzzles of a run


class Sitting:
    slot = EXERCISE

    def __init__(self, screen: Owner) -> None:
        self.host = host = screen.host
        self.history, self.attempt = host.service(History), Attempt(screen, self._heard)
        self.chosen = ExerciseSet("", [])
        self.shown: Exercise | None = None  # the one on the board, with its words
        self.finding, self._timer, self._onward, self._checking = (screen.job() for _ in range(4))
        self.draft = draft = host.storage.load(self.slot) or ExerciseDraft()
        if draft.exercise:
            with suppress(ValueError):
                self._set_out(draft.exercise, draft.attempt, draft.ends)
                self.chosen = ExerciseSet(draft.exercise.title, [draft.exercise])
                self._timer.start(self._keep_time())
                self.find_set()
                if draft.finished:
                    self._finish()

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
        return next((at for at, each in enumerate(self.chosen.exercises) if each.key == self.exercise.key), -1)

    @property
    def nodes(self) -> list[Node]:
        """As far as the record has been followed."""
        return nodes_along(self.record, self.attempt.accepted)

    @property
    def has_more_lines(self) -> bool:
        return self.goal.aim is Aim.LINE and self.record.root not in self._covered

    def first_try(self, key: str) -> bool | None:
        return self.history.log.first_try(key) if self.draft.results is None else self.draft.results.get(key)

    # Beginning

    def begin(self, route: ToExercise, chosen: ExerciseSet | None = None, *, carry_on: bool = False) -> None:
        """With `carry_on`, a fresh start at the same set goes on with its results."""
        results = {} if route.afresh else self.draft.results if carry_on and route.source == self.draft.source else None
        self.clear()
        self.chosen = chosen or sets.set_of(self.host, route.source, route.mode)
        self.draft = ExerciseDraft(route.source, seconds=RUN_SECONDS * route.source.startswith("run:"), results=results)
        if self.kind == "theme":
            self.draft = self.draft._replace(picked=tuple(each.key for each in self.chosen.exercises))
        self._timer.start(self._keep_time())
        untried = (at for at, each in enumerate(self.chosen.exercises) if self.first_try(each.key) is None)
        self._open(route.first if route.first is not None else 0 if self.kind in ("run", "due") else next(untried, 0))
        if self.shown and self.shown.study and not self.host.service(Library).has_arrived:
            self.find_set()

    def clear(self) -> None:
        """Nothing of the last set may be taken for part of the next."""
        self.shown = None
        for work in (self.attempt, self.finding, self._timer, self._onward, self._checking):
            work.stop()

    def find_set(self) -> None:
        """After a reload, or an edit of the study that is being practised."""
        self.finding.start(self._find_set())

    def _find_set(self) -> Steps[None]:
        host, kind, exercise = self.host, self.kind, self.exercise
        if kind in ("collection", "games", "due"):
            yield from host.service(Library).caught_up()
            yield from host.service(Library).holding(sets.entries_of(host, self.draft.source))
        if kind in ("run", "theme"):
            yield from host.assets.fetched("puzzles", self.record.rules)
        if kind in ("ballot", "opening"):
            yield from host.assets.fetched("book", self.record.rules)
        if kind and (kind != "due" or (yield from host.assets.fetched("extras"))):
            with suppress(ValueError, KeyError):
                self.chosen = sets.set_of(host, self.draft.source, exercise.mode, self.draft.picked)
        if exercise.study and not self.draft.finished:
            edited = (each for each in self.chosen.exercises if each.study == exercise.study)
            now = sets.as_edited(host, exercise) if kind == "due" else next(edited, exercise)
            if not now:
                self._open(0)
            elif now.pdn != exercise.pdn:
                self._set_out(now)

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

    def _set_out(self, exercise: Exercise, begun: AttemptDraft | None = None, ends: tuple[int, ...] = ()) -> None:
        """Raises ValueError."""
        record = read_record(exercise.pdn)
        self.exercise, self.record, self.goal = exercise, record, goal_of(record, exercise.mode)
        self.draft = self.draft._replace(exercise=exercise, finished=False)
        self._cover(ends)
        self.attempt.begin(self._challenge(), begun or AttemptDraft())
        self.shown = sets.worded(exercise)
        self._checking.start(self._check_goal())

    def _challenge(self) -> Challenge:
        record, goal, exercise, chance = self.record, self.goal, self.exercise, self.host.random
        if exercise.key.startswith(PUZZLE):
            with suppress(LinkError):  # one that has left the puzzles is still a problem
                return kinds.puzzle(self._puzzle())
        if exercise.key.startswith(ENDING) and (exact := exact_challenge(self.host.assets, record, goal)):
            return exact
        if exercise.key.startswith(MISTAKE):
            played = (node.move for node in record.root.children if str(node.move) == exercise.about)
            return kinds.problem(record, goal)._replace(barred=next(played, None))
        if goal.aim is not Aim.LINE:
            return kinds.problem(record, goal)
        # The other side picks among the lines that have not yet been played.
        return kinds.repertoire(record, goal, exercise.mode, lambda node: (node in self._covered) + chance.random())

    def _puzzle(self) -> Puzzle:
        """Raises LinkError."""
        return linked_puzzle(self.exercise.key.removeprefix(PUZZLE), self.record.rules.variant)

    def _cover(self, ends: tuple[int, ...]) -> None:
        self.draft, self._covered = self.draft._replace(ends=ends), covered(self.record, self.goal.side, ends)

    def _check_goal(self) -> Steps[None]:
        """On a first visit the tables come later, and may contradict the book."""
        if self.host.assets.is_missing("tables", self.record.rules):
            yield from self.host.assets.arrived("tables", self.record.rules)
            untouched = not (self.attempt.ended or self.attempt.moves or self.attempt.help)
            if untouched and goal_of(self.record, self.exercise.mode) != self.goal:
                self._set_out(self.exercise)
            elif not self.attempt.has_tables:  # they do not cover it after all
                self._set_out(self.exercise, self.attempt.draft)

    # Going on

    def again(self) -> None:
        if self.shown and self.attempt.ended and not (self.in_run or self.draft.finished):
            self._set_out(self.exercise, ends=self.draft.ends)

    def move_on(self) -> None:
        self._open(self.index + 1)

    def _finish(self) -> None:
        self._keep(self.draft._replace(finished=True, seconds=0))
        self._onward.stop()
        self.attempt.stop()
        if self.in_run:
            self.history.note_run(sets.game_of(self.draft.source).variant, self.draft.score)

    def _glance(self) -> Steps[None]:
        yield Pause(GLANCE_SECONDS)
        self.move_on()

    def _keep_time(self) -> Steps[None]:
        while self.draft.seconds > 0:
            yield Pause(1)
            self._keep(self.draft._replace(seconds=self.draft.seconds - 1))
        if self.in_run and not self.draft.finished:
            self._finish()

    # Keeping count

    def _keep(self, draft: ExerciseDraft) -> None:
        self.draft = draft
        self.host.storage.keep(self.slot, draft)

    def _heard(self, event: Event) -> None:
        """A repertoire is missed with any of its lines, and right only with the last. Its positions come back alone."""
        attempt, is_line = self.attempt, self.goal.aim is Aim.LINE
        if is_line and attempt.ended and self.nodes[-1] not in self._covered:
            self._cover((*self.draft.ends, list(self.record.root.walk()).index(self.nodes[-1])))
        if is_line and event in ("found", "missed") and (node := self.nodes[-1]).position.turn is self.goal.side:
            position = position_exercise(self.exercise, self.record.rules, node)
            self._count(position, attempt.help if event == "missed" else Help.NONE, comes_back=True)
        if event == "missed" or (event == "solved" and not self.has_more_lines):
            self._count(self.exercise, attempt.help, comes_back=not is_line)
        if event == "solved" and attempt.help < Help.SHOWN:
            self.host.sound("win")
        score = self.draft.score + (event == "solved" and not attempt.help)
        self._keep(self.draft._replace(attempt=attempt.draft, score=score))
        if self.draft.seconds and (attempt.ended or attempt.stage == "wrong"):
            self._onward.start(self._glance())

    def _count(self, exercise: Exercise, help_given: Help, *, comes_back: bool) -> None:
        results, whole = self.draft.results, exercise is self.exercise
        if self.kind == "theme" and results is None and exercise.key not in self.history.log.tries:
            with suppress(LinkError):
                self.history.note_puzzle(self._puzzle(), help_given)
        if results is not None:
            self.draft = self.draft._replace(results={exercise.key: not help_given} | results if whole else results)
        # A right move in a repertoire or in a run matters only where one was once missed.
        elif help_given or exercise.key in self.history.log.missed or (whole and not self.in_run):
            self.history.note(exercise, help_given, comes_back=comes_back)
