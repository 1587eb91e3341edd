"""Choosing the day's steps, and opening each. It needs much of the app, so it is imported only when a card is due."""

from crownhead.app.diagnosis.findings import Diagnosis
from crownhead.app.diagnosis.treatments import TREATMENTS
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.play import new_game
from crownhead.app.practise import sets
from crownhead.app.practise.history import History
from crownhead.app.routes import To, ToExercise, ToLesson, ToPlay
from crownhead.app.scheduler import Pause, Steps
from crownhead.coach import PLAIN_LEVELS
from crownhead.coach.course.progress import PASSED, course_name, left
from crownhead.coach.course.syllabus import PRACTICE, next_lesson
from crownhead.coach.exercises.puzzles import ANY, themes_of
from crownhead.coach.exercises.puzzles import VARIANTS as WITH_PUZZLES
from crownhead.game import Game
from crownhead.store.attempts import EXERCISE
from crownhead.store.played_game import PACE
from crownhead.store.progress import GUIDE
from crownhead.store.saved_game import GAME, readable_game
from crownhead.store.stored import PLAYED, field_in
from crownhead.store.today import Plan, Step

# With half a lesson of the course, these make about five minutes, which leaves as long for the game.
MOST_DUE, PUZZLES, GUIDE_LESSONS = 3, 3, 3
BEFORE_TEST = 1 + PRACTICE  # a lesson's example and tasks. Its test is for the next day
COUNTING_SECONDS = 2  # to wait for the kept games


def make_plan(host: Host, day: int) -> Steps[Plan]:
    """A step whose files cannot be had is left out, so that the rest works offline."""
    due = yield from _due(host)
    yield None
    weakness = _weakness(host, day)
    lesson = yield from _lesson(host)
    steps = [step for step in (due, weakness, lesson) if step]
    # Puzzles fill a short day, but not for someone who is still learning the moves.
    has_room = not weakness and not (due and lesson) and not (lesson and lesson.kind == "guide")
    if has_room and (source := _puzzles(host, ANY)):
        steps.insert(bool(due), Step("puzzles", source=source))
    return Plan(day, (*steps, Step("game")))


def _due(host: Host) -> Steps[Step | None]:
    if not (host.service(History).log.missed and (yield from host.assets.fetched("extras"))):
        return None
    due = sets.set_of(host, f"due:{host.my_game.variant}").exercises[:MOST_DUE]
    return Step("due", "", sets.due_source(host.my_game, due), len(due)) if due else None


def _weakness(host: Host, day: int) -> Step | None:
    """The player's own positions change slowly, so every other day it is puzzles instead."""
    if not (top := host.service(Diagnosis).top()):
        return None
    theme = top[0].theme
    puzzles = _puzzles(host, TREATMENTS[theme].puzzles) if day % 2 else ""
    return Step("weakness", theme.value, puzzles or top[1].source)


def _puzzles(host: Host, theme: str) -> str:
    """Their source, if the game has any here."""
    variant = host.my_game.variant
    is_here = variant in WITH_PUZZLES and not host.assets.is_missing("puzzles", host.my_game)
    return f"theme:{variant}:{theme}:{PUZZLES}:{host.new_key()}" if is_here and theme in themes_of(variant) else ""


def _lesson(host: Host) -> Steps[Step | None]:
    """Whoever has begun the course, or plays well, has left the guide behind."""
    rules, done = host.my_game, host.storage.load(GUIDE) or {}
    in_course = any(name.startswith(course_name("", rules)) for name in done)
    if (to_do := left(done, rules)) and not in_course and not (yield from _plays_well(host)):
        return Step("guide", size=max(0, len(to_do) - GUIDE_LESSONS))
    yield from host.assets.fetched("course")
    if not (lesson := next_lesson(done, rules)):
        return None
    is_taught = done.get(course_name(lesson.name, rules), 0) >= BEFORE_TEST
    return Step("lesson", lesson.name, f"lesson:{rules.variant}:{lesson.name}", 0 if is_taught else BEFORE_TEST)


def is_reached(host: Host, step: Step) -> bool:
    """Of a step of the guide or the course. A test is reached by passing it."""
    rules, done = host.my_game, host.storage.load(GUIDE) or {}
    if step.kind == "guide":
        return len(left(done, rules)) <= step.size
    return done.get(course_name(step.topic, rules), 0) >= (step.size or PASSED)


def _plays_well(host: Host) -> Steps[bool]:
    """Whether the player has beaten, unaided, an opponent who is not for beginners."""
    library = host.service(Library)
    if library.counting:
        library.refresh()
        yield Pause(COUNTING_SECONDS, until=lambda: not library.counting)
    results = (game.result for game in library.latest_results() if game.variant == host.my_game.variant)
    return any(each.score == 1 and each.unaided and int(each.level) not in PLAIN_LEVELS for each in results)


def open_step(host: Host, step: Step, again: bool) -> Steps[Step | None]:
    """Go to it, or `again` to where the player left it. Gives None if it has been done some other way."""
    rules, done = host.my_game, host.storage.load(GUIDE) or {}
    if step.kind == "game":
        return (yield from _open_game(host, step))
    if step.kind in ("guide", "lesson") and is_reached(host, step):
        return None
    if step.kind == "guide":
        host.reply["go"] = f"#learn/{left(done, rules)[0]}"
    elif step.kind == "lesson":
        host.go(ToLesson(step.topic, rules.variant))
    elif again and (draft := host.storage.load(EXERCISE)) and draft.source == step.source:
        host.go(To("exercise"))
    else:
        if step.kind == "due":
            yield from host.assets.fetched("extras")
        if not sets.set_of(host, step.source).exercises:
            return None
        host.go(ToExercise(step.source, first=0, afresh=step.source.startswith("weakness:")))
    return step


def _open_game(host: Host, step: Step) -> Steps[Step | None]:
    if step.source and field_in(host.storage.own.get(GAME.key), "key") == step.source:
        played = host.storage.load(GAME)
    else:
        yield from host.storage.reading([(PLAYED, step.source)])
        played = readable_game(host.storage.values[PLAYED].get(step.source))
    if played and played.game.outcome:
        return None
    played = played or new_game.begin(host, Game(host.my_game), new_game.chosen_side(host, host.my_game).other, PACE)
    host.go(ToPlay(played))
    return step._replace(source=played.key)
