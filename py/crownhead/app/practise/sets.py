"""Where exercises come from. A source names a set in a few words, so that a reload can find it again."""

from binascii import crc32
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from crownhead.app.diagnosis.retrying import own_positions
from crownhead.app.games.rows import collection_label, row_words
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.practise.endings import endings
from crownhead.app.practise.history import ENDING, LESSON, MISTAKE, PUZZLE, History, puzzle_exercise, variant_of
from crownhead.coach.exercises.book_lines import book_tree
from crownhead.coach.exercises.goals import position_exercise, recorded
from crownhead.coach.exercises.puzzles import (
    ANY,
    DIFFICULTIES,
    VARIANTS,
    Puzzle,
    linked_puzzle,
    mined_puzzles,
    puzzles_of,
    theme_label,
    themed_puzzles,
    themes_of,
)
from crownhead.coach.exercises.repetition import schedule
from crownhead.game import Game
from crownhead.links.games import LinkError, read_query, read_values, write_link
from crownhead.links.homework import PuzzleHomework, read_puzzles_link
from crownhead.links.sets import ExerciseSet, distinct, exercise_of, read_set, read_set_link, write_set
from crownhead.notation.squares import excerpt
from crownhead.openings import ballot_game, opening_name
from crownhead.packs import rules_of
from crownhead.pdn.writer import write_record
from crownhead.rules.variants import VARIANTS as GAMES
from crownhead.rules.variants import Rules
from crownhead.store.early_puzzles import early_game_of
from crownhead.store.library import Entry, read_record
from crownhead.store.practice import PROBLEM, RECEIVED, Exercise, day_of
from crownhead.store.query import Query
from crownhead.store.stored import STUDIES, StoredDataError
from crownhead.text import say

RUN_LENGTH = 60


def receive(host: Host, values: dict[str, str]) -> tuple[str, ExerciseSet]:
    """Keep the set of a link, and give its source. Its key ends with its first number, if any. Raises LinkError."""
    if "puzzles" in values:
        chosen = puzzle_set(read_puzzles_link(values))
        linked, packed = values["puzzles"], write_set(chosen)
    else:
        chosen = read_set_link(values)
        linked = packed = values["set"]
    key = f"{crc32(linked.encode()):08x}" + f"-{chosen.first}" * (chosen.first > 1)
    host.storage.keep(RECEIVED, (host.storage.load(RECEIVED) or {}) | {key: packed})
    return f"received:{key}", chosen


def puzzle_set(homework: PuzzleHomework) -> ExerciseSet:
    """As problems like any others, so that a pupil's own puzzles do not count towards the result. Raises LinkError."""
    variant, theme, difficulty, keys = homework
    by_key = {puzzle.key: puzzle for puzzle in puzzles_of(variant)}
    if lacking := [key for key in keys if key not in by_key]:
        raise LinkError(say("practise.no_puzzle", name=excerpt(lacking[0])))
    name = _heading(theme if theme in themes_of(variant) else ANY)
    level = f" · {say(f'puzzles.level.{difficulty}')}" if difficulty in DIFFICULTIES else ""
    problems = (exercise_of(say("puzzles.title"), puzzle_exercise(by_key[key]).pdn, PROBLEM) for key in keys)
    return ExerciseSet(name + level, distinct(problems))


def received(host: Host) -> dict[str, ExerciseSet]:
    sets = {}
    for key, text in (host.storage.load(RECEIVED) or {}).items():
        with suppress(LinkError):
            sets[key] = read_set(text, key.partition("-")[2])
    return sets


def puzzle_link(puzzle: Puzzle) -> str:
    return write_link("puzzles", {"id": puzzle.key, "variant": puzzle.variant * (puzzle.variant != "english")})


def _likely_game(values: dict[str, str]) -> str:
    return values["variant"] if values.get("variant") in VARIANTS else early_game_of(values.get("id", ""))


def puzzle_at(query: str) -> Puzzle:
    """The one that a link names. Raises LinkError."""
    values = read_values(query)
    key = values.get("id", "")
    try:
        return linked_puzzle(key, _likely_game(values))
    except LinkError:
        if any(each.key.startswith(key) for variant in VARIANTS for each in puzzles_of(variant)):
            raise LinkError(say("links.damaged")) from None
        raise


def puzzles_to_search(host: Host, query: str) -> list[Rules]:
    """The games whose puzzles must come before the one that a link names can be found. Ask again when they have."""
    values = read_query(query)
    missing = {name: rules_of(name) for name in VARIANTS if host.assets.is_missing("puzzles", rules_of(name))}
    if "puzzles" in values:
        return [rules for name, rules in missing.items() if name == values.get("variant", "english")]
    if "id" not in values or not missing:
        return []
    if likely := missing.get(_likely_game(values)):
        return [likely]
    with suppress(LinkError):
        puzzle_at(query)
        return []
    return list(missing.values())


def worded(exercise: Exercise) -> Exercise:
    """With the title and the words to show."""
    if exercise.key.startswith(PUZZLE):
        return exercise._replace(title=say("puzzles.title"))
    if exercise.key.startswith(LESSON):
        return exercise._replace(title=say("learn.course"))
    if exercise.key.startswith(MISTAKE):
        about = say("practise.your_mistake", move=exercise.about)
        return exercise._replace(title=say("practise.from_your_game"), about=about)
    if exercise.key.startswith(ENDING):
        return next((each for each in endings(rules_of(variant_of(exercise))) if each.key == exercise.key), exercise)
    return exercise


def as_edited(host: Host, missed: Exercise) -> Exercise | None:
    """A miss as its study has it now, if that is still there. None if its position has been taken out."""
    library = host.service(Library)
    entries = library.held(library.at([(STUDIES, missed.study)])) if missed.study else []
    return _within(missed, entries[0].pdn()) if entries else missed


@lru_cache(maxsize=1024)
def _within(missed: Exercise, pdn: str) -> Exercise | None:
    if missed.mode == PROBLEM:
        return missed._replace(pdn=pdn)
    with suppress(StoredDataError):
        record, position = read_record(pdn), read_record(missed.pdn).root.position
        nodes = [node for node in record.root.walk() if node.position == position and recorded(node, position.turn)]
        return position_exercise(missed, record.rules, *nodes) if nodes else None
    return missed


def waiting(host: Host) -> list[tuple[int, Exercise]]:
    """Every miss with its day. It needs `fsrs`."""
    misses = schedule(host.service(History).log, day_of(host.now()))
    return [(day, exercise) for day, missed in misses if (exercise := as_edited(host, missed))]


def due_source(rules: Rules, some: Sequence[Exercise]) -> str:
    """For only these of the exercises that are due."""
    return f"due:{rules.variant}:{' '.join(map(_mark, some))}"


def _mark(exercise: Exercise) -> str:
    return f"{crc32(exercise.key.encode()):08x}"


def new_run(host: Host) -> str:
    return f"run:{host.my_game.variant}:{host.new_key()}"


def game_of(source: str) -> Rules:
    """Of a run, a theme, the endings, an opening or what is due. A source that names none is English."""
    name = source.split(":")[1:2]
    return rules_of(name[0]) if name and name[0] in GAMES else Rules()


def opening_source(game: Game) -> str:
    return f"opening:{game.rules.variant}:{' '.join(map(str, game.moves))}"


def _opening(host: Host, source: str, mode: str) -> Exercise:
    kind, *_, name = source.split(":")
    if kind == "ballot":
        game = ballot_game(int(name))
        title = say("practise.ballot_title", number=name, name=opening_name(game))
    else:
        game = Game(game_of(source))
        for move in name.split():
            game.play(move)
        title = opening_name(game) or name
    return Exercise(f"{source}-{mode}", title, write_record(book_tree(host.engine, game)), mode)


def natural_mode(entry: Entry) -> str:
    """A game from the usual start is a line to learn, and any other is a problem."""
    return entry.rules.first.value if entry.is_from_start else PROBLEM


def entries_of(host: Host, source: str) -> list[Entry]:
    kind, _, name = source.partition(":")
    if kind == "collection":
        return host.service(Library).matching(Query(collection=name))
    places = (place.partition("/") for place in name.split() if kind == "games")
    return host.service(Library).at((store, key) for store, _, key in places)


def source_of(host: Host, entries: list[Entry]) -> str:
    whole = f"collection:{entries[0].collection}"
    if entries[0].collection and len(entries) > 1 and entries_of(host, whole) == entries:
        return whole
    return "games:" + " ".join(f"{entry.store}/{entry.key}" for entry in entries)


def set_of(host: Host, source: str, mode: str = PROBLEM, picked: Sequence[str] = ()) -> ExerciseSet:
    """A theme's puzzles are picked afresh, unless the keys of those that were `picked` are given."""
    (kind, _, name), rules = source.partition(":"), game_of(source)
    match kind:
        case "due":
            due = [each for day, each in waiting(host) if day <= day_of(host.now())]
            some = name.partition(":")[2].split()
            due = [each for each in due if variant_of(each) == rules.variant and (not some or _mark(each) in some)]
            return ExerciseSet(say("practise.due"), due)
        case "endings":
            return ExerciseSet(say("practise.endings"), endings(rules))
        case "run":
            # They begin easy, and each is from a harder band than the last.
            puzzles, chance = sorted(mined_puzzles(rules.variant), key=lambda puzzle: puzzle.rating), Random(name)
            band = len(puzzles) // RUN_LENGTH
            run = [puzzles[band * index + chance.randrange(band)] for index in range(RUN_LENGTH)]
            return ExerciseSet(say("practise.run"), list(map(puzzle_exercise, run)))
        case "theme":
            _, theme, count, _ = name.split(":")
            theme = theme if theme in themes_of(rules.variant) else ANY
            pool = themed_puzzles(rules.variant, theme)
            again = [puzzle for puzzle in pool if PUZZLE + puzzle.key in picked]
            chosen = again or host.service(History).pick_puzzles(pool, int(count))
            return ExerciseSet(_heading(theme), list(map(puzzle_exercise, chosen)))
        case "ballot" | "opening":
            drill = _opening(host, source, mode)
            return ExerciseSet(drill.title, [drill])
        case "weakness":
            return own_positions(host, source)
        case "received":
            return received(host).get(name, ExerciseSet("", []))
    entries = host.service(Library).held(entries_of(host, source))
    if not entries:
        return ExerciseSet("", [])
    exercises = distinct(
        exercise_of(row_words(entry)["title"], entry.pdn(), mode)._replace(study=entry.key * (entry.store == STUDIES))
        for entry in entries
    )
    if len(entries) == 1:
        return ExerciseSet(exercises[0].title, exercises)
    names = {entry.collection for entry in entries}
    return ExerciseSet(
        collection_label(entries[0]) if len(names) == 1 and all(names) else say("practise.chosen"), exercises
    )


def _heading(theme: str) -> str:
    return say("practise.puzzles") if theme == ANY else theme_label(theme)


def result_text(chosen: ExerciseSet, first_try: Callable[[str], bool | None]) -> str:
    """How a set has gone, in a few words that can be sent to whoever set it."""
    firsts = [first_try(exercise.key) for exercise in chosen.exercises]
    if firsts.count(None) == len(firsts):
        return say("practise.untried", count=len(firsts))
    sentences = [say("practise.result", right=firsts.count(True), count=len(firsts))]
    if missed := [str(number) for number, right in enumerate(firsts, chosen.first) if right is False]:
        sentences.append(
            say("practise.missed_these" if missed[1:] else "practise.missed_this", numbers=", ".join(missed))
        )
    if None in firsts:
        sentences.append(say("practise.result_left", count=firsts.count(None)))
    return " ".join(sentences)
