"""Where exercises come from. A source names a set in a few words, so that a reload can find it again."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

from crownhead.app.achievements import Achievements
from crownhead.app.games.rows import collection_label, row_words
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.scheduler import Steps
from crownhead.coach.chances import Mark
from crownhead.coach.course.lessons import chapters
from crownhead.coach.exercises.goals import book_tree, mistake_exercise, problem_of
from crownhead.coach.exercises.puzzles import VARIANTS, Puzzle, linked_puzzle, puzzles_of
from crownhead.coach.exercises.repetition import schedule
from crownhead.coach.review.report import Review
from crownhead.game import Game
from crownhead.links.games import LinkError, read_values
from crownhead.links.sets import ExerciseSet, distinct, exercise_of, read_set
from crownhead.openings import ballot_game, opening_name
from crownhead.pdn.tree import DRAWN, FIRST_WINS, result_of_win
from crownhead.pdn.writer import write_record
from crownhead.rules.position import Side
from crownhead.store.library import Entry, Query, matching
from crownhead.store.practice import PROBLEM, Exercise, PracticeLog, day_of, read_log, read_received, write_log
from crownhead.store.puzzle_progress import PuzzleProgress, read_puzzle_progress
from crownhead.store.stored import STATE, UNREADABLE, StoredDataError
from crownhead.text import say

# These begin the keys of exercises whose words are our own, and so are said afresh in the language of the day.
PUZZLE, ENDING, MISTAKE = "puzzle-", "ending-", "mistake-"
RUN_LENGTH = 60
_ENDINGS = Path(__file__).parents[2] / "data" / "english" / "endings.json"


def log_of(host: Host) -> PracticeLog:
    return host.storage.load("practice", read_log) or PracticeLog()


def recover_logs(host: Host) -> Steps[None]:
    """Take back those that an earlier release set aside, as it did for a try that a wrong clock had dated."""
    storage = host.storage
    storage.read_all(UNREADABLE)
    yield from storage.caught_up()
    for key, stored in list(storage.values[UNREADABLE].items()):
        if key.startswith(f"{STATE}-practice-"):
            with suppress(StoredDataError):
                storage.add(STATE, "practice", write_log(read_log(stored)))
                yield from storage.caught_up()
                if storage.is_saved(STATE, "practice") and log_of(host).tries:
                    storage.put(UNREADABLE, key, None)


def received(host: Host) -> dict[str, ExerciseSet]:
    sets = {}
    for key, text in (host.storage.load("sets", read_received) or {}).items():
        with suppress(LinkError):
            sets[key] = read_set(text)
    return sets


def puzzle_at(query: str) -> Puzzle:
    """The one that a link names. Raises LinkError."""
    key = read_values(query).get("id", "")
    if any(each.key.startswith(key) and each.key != key for variant in VARIANTS for each in puzzles_of(variant)):
        raise LinkError(say("links.damaged"))
    return linked_puzzle(key)


def puzzle_exercise(puzzle: Puzzle) -> Exercise:
    game, whole = puzzle.game(), puzzle.game()
    pdn = problem_of(game, list(map(whole.play, puzzle.moves)), result_of_win(game.turn, game.rules))
    return Exercise(PUZZLE + puzzle.key, "", pdn)


def worded(exercise: Exercise) -> Exercise:
    """With the title and the words to show."""
    if exercise.key.startswith(PUZZLE):
        return exercise._replace(title=say("puzzles.title"))
    if exercise.key.startswith(MISTAKE):
        about = say("practise.your_mistake", move=exercise.about)
        return exercise._replace(title=say("practise.from_your_game"), about=about)
    return (
        next((each for each in endings() if each.key == exercise.key), exercise)
        if exercise.key.startswith(ENDING)
        else exercise
    )


def note(host: Host, exercise: Exercise, *, right: bool, comes_back: bool = True) -> None:
    log = log_of(host)
    log.note(exercise, day_of(host.now()), right=right, comes_back=comes_back)
    host.storage.keep("practice", write_log(log))
    host.service(Achievements).attend()


def note_puzzle(host: Host, puzzle: Puzzle, *, right: bool) -> None:
    """The puzzles' own progress has those that were never missed."""
    if not right or PUZZLE + puzzle.key in log_of(host).missed:
        note(host, puzzle_exercise(puzzle), right=right)


def note_mistakes(host: Host, review: Review, player: Side) -> None:
    """Each comes back as a position to find the best play in. Reviewing the game again is no new miss."""
    for index in review.marked(player):
        marked, game = review.moves[index], review.game
        exercise = mistake_exercise(game.rules, game.positions[index], marked.move, marked.better[0])
        exercise = exercise._replace(key=MISTAKE + exercise.key)
        if marked.mark != Mark.INACCURACY and exercise.key not in log_of(host).tries:
            note(host, exercise, right=False)


def waiting(host: Host) -> list[tuple[int, Exercise]]:
    """Every miss with its day. It needs `fsrs`. A puzzle that was missed before there were days is due at once."""
    log, missed = log_of(host), (host.storage.load("puzzles", read_puzzle_progress) or PuzzleProgress()).missed
    earlier = {key for key in missed if PUZZLE + key not in log.tries}
    puzzles = [each for variant in VARIANTS if earlier for each in puzzles_of(variant) if each.key in earlier]
    return [(0, puzzle_exercise(puzzle)) for puzzle in puzzles] + schedule(log, day_of(host.now()))


def endings() -> list[Exercise]:
    """The guide's drills, and then the classic endings that are too large for it."""
    listed = [
        (lesson.name, lesson.title, lesson.drill.ask, lesson.drill.start(), DRAWN if lesson.drill.hold else FIRST_WINS)
        for chapter in chapters()
        for lesson in chapter.lessons
        if lesson.drill
    ]
    for name, row in json.loads(_ENDINGS.read_bytes())["endings"].items():
        title, idea = say(f"endings.{name}.title"), say(f"endings.{name}.idea")
        listed.append((name, title, idea, Game(fen=row["fen"]), row["result"]))
    return [
        Exercise(ENDING + name, title, problem_of(game, [], result), PROBLEM, idea)
        for name, title, idea, game, result in listed
    ]


def natural_mode(entry: Entry) -> str:
    """A game from the usual start is a line to learn, and any other is a problem."""
    return entry.rules.first.value if entry.is_from_start else PROBLEM


def entries_of(host: Host, source: str) -> list[Entry]:
    kind, _, name = source.partition(":")
    if kind == "collection":
        return matching(host.service(Library).newest_first(), Query(collection=name))
    return host.service(Library).at((store, key) for store, _, key in (place.partition("/") for place in name.split()))


def source_of(host: Host, entries: list[Entry]) -> str:
    whole = f"collection:{entries[0].collection}"
    if entries[0].collection and len(entries) > 1 and entries_of(host, whole) == entries:
        return whole
    return "games:" + " ".join(f"{entry.store}/{entry.key}" for entry in entries)


def set_of(host: Host, source: str, mode: str = PROBLEM) -> ExerciseSet:
    kind, _, name = source.partition(":")
    match kind:
        case "due":
            return ExerciseSet(say("practise.due"), [each for day, each in waiting(host) if day <= day_of(host.now())])
        case "endings":
            return ExerciseSet(say("practise.endings"), endings())
        case "run":
            # They begin easy, and each is from a harder band than the last.
            puzzles, chance = sorted(puzzles_of("english"), key=lambda puzzle: puzzle.rating), Random(name)
            band = len(puzzles) // RUN_LENGTH
            picked = [puzzles[band * index + chance.randrange(band)] for index in range(RUN_LENGTH)]
            return ExerciseSet(say("practise.run"), list(map(puzzle_exercise, picked)))
        case "ballot":
            game = ballot_game(int(name))
            title = say("practise.ballot_title", number=name, name=opening_name(game))
            return ExerciseSet(
                title, [Exercise(f"{source}-{mode}", title, write_record(book_tree(host.engine, game)), mode)]
            )
        case "received":
            return received(host).get(name, ExerciseSet("", []))
    entries = entries_of(host, source)
    if not entries:
        return ExerciseSet("", [])
    exercises = distinct(exercise_of(row_words(entry).title, entry.pdn(), mode) for entry in entries)
    if len(entries) == 1:
        return ExerciseSet(exercises[0].title, exercises)
    names = {entry.collection for entry in entries}
    return ExerciseSet(
        collection_label(entries[0]) if len(names) == 1 and all(names) else say("practise.chosen"), exercises
    )


def result_text(log: PracticeLog, chosen: ExerciseSet) -> str:
    """How a set has gone, in a few words that can be sent to whoever set it."""
    firsts = [log.first_try(exercise.key) for exercise in chosen.exercises]
    if firsts.count(None) == len(firsts):
        return say("practise.untried", count=len(firsts))
    sentences = [say("practise.result", right=firsts.count(True), count=len(firsts))]
    if missed := [str(number) for number, right in enumerate(firsts, 1) if right is False]:
        sentences.append(say("practise.result_missed", numbers=", ".join(missed)))
    if None in firsts:
        sentences.append(say("practise.result_left", count=firsts.count(None)))
    return " ".join(sentences)
