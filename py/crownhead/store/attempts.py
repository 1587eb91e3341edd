"""What a reload keeps of an attempt, and of the screens that ask for one."""

from typing import Annotated, Literal, NamedTuple

from crownhead.store.codec import IDENTITY
from crownhead.store.practice import Exercise, Help
from crownhead.store.slot import Slot
from crownhead.store.stored import field

# "ready" waits for the player to start a line that is only watched. "playing" is any move that is not theirs to make.
Stage = Literal["ready", "asking", "judging", "playing", "wrong", "solved", "over"]
AS_MEANT = "*"  # in place of a move: the next of the solution


class AttemptDraft(NamedTuple):
    moves: str = ""  # with spaces between
    stage: Stage = "asking"
    help: Help = Help.NONE
    played_anyway: bool = False  # a move that the engine doubted


class PuzzleDraft(NamedTuple):
    variant: str = ""
    theme: str = ""  # of the next puzzle
    key: Annotated[str, IDENTITY] = ""
    daily: str = ""  # its date, if it is a daily puzzle
    second_chance: bool = False
    counted: bool = False
    change: int = 0  # of rating
    attempt: AttemptDraft = AttemptDraft()
    own_game: str = ""  # the player's, when it was set out. A link's puzzle may be of another


class ExerciseDraft(NamedTuple):
    source: Annotated[str, IDENTITY] = ""
    exercise: Exercise | None = None
    attempt: AttemptDraft = AttemptDraft()
    ends: tuple[Annotated[int, range(10**9)], ...] = ()  # of the lines of a repertoire that have been played
    finished: bool = False  # the whole set
    seconds: int = 0  # left of a run
    score: int = 0
    results: dict[str, bool] | None = None  # of a set that was started afresh, which adds nothing to the practice log
    picked: tuple[str, ...] = ()  # the keys of a set of puzzles that was chosen for the player
    homework: bool = False  # of a lesson: somebody has set it, and is to be sent its result


def _puzzle_with_attempt(old: dict[str, object]) -> dict[str, object]:
    old = {"plies": 0, "other_win": ""} | old
    moves = f"{AS_MEANT} " * min(field(old, "plies", int), 999) + field(old, "other_win", str)
    given = {"helped": Help.MISSED, "told": Help.HINTED, "revealing": Help.SHOWN}
    most = max((each for name, each in given.items() if old.get(name)), default=Help.NONE)
    return old | {"attempt": {"moves": moves, "stage": "solved" if old["other_win"] else "asking", "help": int(most)}}


def _exercise_with_attempt(old: dict[str, object]) -> dict[str, object]:
    attempt = {"moves": old["moves"], "stage": old["stage"] or "asking", "help": int(field(old, "helped", bool))}
    return old | {"attempt": attempt, "exercise": old["exercise"] or None}


PUZZLE = Slot("puzzle", PuzzleDraft, version=2, migrations={1: _puzzle_with_attempt}, own="puzzles")
"""The puzzle on the board, and the theme of the next."""
EXERCISE = Slot("exercise", ExerciseDraft, version=2, migrations={1: _exercise_with_attempt}, own="exercise")
"""The exercise on the board, and the set that it is from."""
COURSE = Slot("course", ExerciseDraft, own="course")
"""The course's lesson on the board, and how its tasks have gone."""
DRILLS = Slot("drills", dict[str, str], field="moves", own="learn")
"""The moves of each drill in progress."""
