"""How the player's tries have gone, for every screen that adds to that or shows it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.scheduler import Steps
from crownhead.coach.chances import Mark
from crownhead.coach.exercises.goals import mistake_exercise, problem_of
from crownhead.coach.exercises.puzzles import Puzzle, puzzles_of
from crownhead.coach.review.report import Review
from crownhead.pdn.standard import GAME_TYPES
from crownhead.pdn.tree import result_of_win
from crownhead.rules.position import Side
from crownhead.store.early_puzzles import early_game_of
from crownhead.store.practice import PRACTICE, Exercise, Help, Miss, PracticeLog, day_of
from crownhead.store.puzzle_progress import PUZZLES, PuzzleProgress
from crownhead.store.stored import STATE, UNREADABLE, StoredDataError

# These begin the keys of exercises whose words are our own, and so are said afresh in the language of the day.
PUZZLE, ENDING, MISTAKE, LESSON = "puzzle-", "ending-", "mistake-", "lesson-"
COMES_BACK_AFTER = 4  # other puzzles
NEAR = 100  # points of rating
NEAREST = 12  # the next puzzle is one of this many that are nearest to the rating


def puzzle_exercise(puzzle: Puzzle) -> Exercise:
    game, moves = puzzle.game(), list(map(puzzle.game().play, puzzle.moves))
    return Exercise(PUZZLE + puzzle.key, "", problem_of(game, moves, result_of_win(game.turn, game.rules)))


def variant_of(exercise: Exercise) -> str:
    """By a glance at its PDN, since there may be hundreds to sort."""
    found = re.search(r'\[GameType "(\d\d)', exercise.pdn)
    return next((name for name, kind in GAME_TYPES.items() if found and kind.startswith(found[1])), "english")


class History:
    """`log.missed` has every miss. Each comes back on a later day, and a puzzle also after a few other puzzles."""

    def __init__(self, host: Host) -> None:
        self._host, self._storage = host, host.storage
        self.log, self.puzzles = PracticeLog(), PuzzleProgress()
        self._storage.listeners.append(self._read)
        self._read(STATE, PRACTICE.key)

    def _read(self, store: str, key: str) -> None:
        if store != STATE or key not in (PRACTICE.key, PUZZLES.key):
            return
        self.log = self._storage.load(PRACTICE) or self.log
        self.puzzles = self._storage.load(PUZZLES) or self.puzzles
        self.take_up_early_misses()

    def take_up_early_misses(self) -> None:
        """The first release kept them with the ratings. Once their puzzles are here, they move at the next write."""
        earlier = self.puzzles.missed
        games = sorted(set(map(early_game_of, earlier)))
        for puzzle in (each for variant in games for each in puzzles_of(variant) if each.key in earlier):
            miss = Miss(puzzle_exercise(puzzle), earlier.pop(puzzle.key) - COMES_BACK_AFTER, Help.MISSED)
            known = self.log.missed.get(miss.exercise.key)
            if not (known and known.at > max(miss.at, 0)):
                self.log.missed[miss.exercise.key] = miss

    def keep(self) -> None:
        if self.log.tries or self.log.missed or self.log.best_runs:
            self._storage.keep(PRACTICE, self.log)
        if self.puzzles.tries or self.puzzles.solved:
            self._storage.keep(PUZZLES, self.puzzles)

    def note(self, exercise: Exercise, help_given: Help, *, comes_back: bool = True) -> None:
        """A try with no help was right."""
        log, key, variant = self.log, exercise.key, variant_of(exercise)
        log.note(key, day_of(self._host.now()), right=not help_given)
        if key.startswith(PUZZLE) and key in log.missed and not help_given:
            self.puzzles.solved[key.removeprefix(PUZZLE)] = variant
        if key in log.missed or (comes_back and help_given):
            most = help_given and max(help_given, log.missed[key].help if key in log.missed else Help.NONE)
            log.missed[key] = Miss(exercise, self.puzzles.tries.get(variant, 0), most)
        self.keep()
        self._host.service(Achievements).attend()

    def drop(self, exercise: Exercise) -> None:
        """This miss is not to come back."""
        self.log.missed.pop(exercise.key, None)
        self.note(exercise, Help.MISSED, comes_back=False)

    def note_mistakes(self, review: Review, player: Side) -> None:
        """Each comes back as a position to find the best play in. Reviewing the game again is no new miss."""
        for index in review.marked(player):
            marked, game = review.moves[index], review.game
            exercise = mistake_exercise(game.rules, game.positions[index], marked.move, marked.better[0])
            exercise = exercise._replace(key=MISTAKE + exercise.key)
            if marked.mark != Mark.INACCURACY and exercise.key not in self.log.tries:
                self.note(exercise, Help.MISSED)

    # Puzzles

    def owed(self, key: str) -> Miss | None:
        """The miss of a puzzle that has not been solved since."""
        miss = self.log.missed.get(PUZZLE + key)
        return miss if miss and miss.help else None

    def is_fresh(self, miss: Miss) -> bool:
        """Whether a puzzle was missed too lately to be a test again."""
        return self.puzzles.tries.get(variant_of(miss.exercise), 0) - miss.at in range(COMES_BACK_AFTER)

    def next_puzzle(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A missed one that is due, or else a new one near the player's rating, or else any."""
        owed = {puzzle: miss for puzzle in puzzles if (miss := self.owed(puzzle.key))}
        if due := [puzzle for puzzle, miss in owed.items() if not self.is_fresh(miss)]:
            return min(due, key=lambda puzzle: owed[puzzle].at)
        solved, rating = self.puzzles.solved, self.puzzles.of(puzzles[0].variant).rating
        new = [puzzle for puzzle in puzzles if puzzle.key not in solved and puzzle not in owed]
        return self._host.random.choice(sorted(new, key=lambda each: abs(each.rating - rating))[:NEAREST] or puzzles)

    def pick_puzzles(self, puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
        """Some that are near the player's rating, from easy to hard. Those that have been met are the last choice."""

        def distance(puzzle: Puzzle) -> tuple[bool, float]:
            return self.has_met(puzzle), abs(puzzle.rating - rating + self._host.random.uniform(-NEAR, NEAR))

        rating = self.puzzles.of(puzzles[0].variant).rating if puzzles else 0
        return sorted(sorted(puzzles, key=distance)[:count], key=lambda puzzle: puzzle.rating)

    def has_met(self, puzzle: Puzzle) -> bool:
        key = PUZZLE + puzzle.key
        return key in self.log.missed or key in self.log.tries or puzzle.key in self.puzzles.solved

    def note_puzzle(self, puzzle: Puzzle, help_given: Help) -> int:
        """Count a try, and return the change of rating. Only a first try is rated, and asking for help is not."""
        progress, achievements = self.puzzles, self._host.service(Achievements)
        was_missed = PUZZLE + puzzle.key in self.log.missed
        before, tries, *_ = progress.of(puzzle.variant)
        if not self.has_met(puzzle) and help_given < Help.HINTED:
            progress.rate(puzzle.variant, puzzle.rating, solved=not help_given)
        if change := progress.of(puzzle.variant).rating - before:
            achievements.note_rating(puzzle.variant, before, before + change)
        progress.tries[puzzle.variant] = tries + 1
        if not help_given:
            progress.solved[puzzle.key] = puzzle.variant
        if help_given or was_missed:
            self.note(puzzle_exercise(puzzle), help_given)
        self.keep()
        achievements.attend()
        return change

    def best_run(self, variant: str) -> int:
        return self.log.best_runs.get(variant, 0)

    def note_run(self, variant: str, score: int) -> None:
        if score > self.best_run(variant):
            self.log.best_runs[variant] = score
            self.keep()

    def recover_logs(self) -> Steps[None]:
        """Take back those that an earlier release set aside, as it did for a try that a wrong clock had dated."""
        storage = self._storage
        storage.read_all(UNREADABLE)
        yield from storage.caught_up()
        for key, stored in list(storage.values[UNREADABLE].items()):
            if key.startswith(f"{STATE}-practice-"):
                with suppress(StoredDataError):
                    storage.add(STATE, PRACTICE.key, PRACTICE.write(PRACTICE.read(stored)))
                    yield from storage.caught_up()
                    if storage.is_saved(STATE, PRACTICE.key) and self.log.tries:
                        storage.put(UNREADABLE, key, None)
