"""Choose each lesson's tasks, and write a game's course."""

from collections import defaultdict
from functools import partial
from itertools import islice, zip_longest
from random import Random

from crownhead import Rules
from crownhead.coach.course.syllabus import PRACTICE, SHORTEST, rows_of
from crownhead.coach.course.tasks import CourseTask, write_task
from crownhead.coach.explain.tactics import choices
from crownhead.packs import path_of
from training.course.ideas import IDEAS, Solution, instance_of, keeping
from training.course.order import TRADITIONAL, order_of
from training.course.proofs import CONFIRMING_NODES, TESTING_NODES, is_proved
from training.course.sources import SOURCES, TRIES, Source, from_other_games, from_puzzles
from training.runs import write_whole

KEPT, POOL, OF_A_LENGTH = 10, 15, 5  # a lesson's tasks, and the candidates that they are chosen from
PATIENCE = 200  # tries
LONGEST = {"win": 11, "save": 1, "play_out": 17, "convert": 21, "hold": 9}  # plies


def difficulty(task: CourseTask) -> int:
    """By the moves to find, the moves to choose from, and the pieces to take in."""
    play, plies = Solution(task), task.asked + len(task.warning)
    if task.kind == "hold":  # all are as long, so count the turns at which only one move will do
        plies = 2 * sum(len(keeping(task.rules, position)) == 1 for position in play.positions[:-1:2])
    return 4 * plies + len(choices(task.rules, play.start)) // 2 + _pieces(task)


def _pieces(task: CourseTask) -> int:
    position = task.start().position
    return (position.dark | position.light).bit_count()


def _marks(task: CourseTask) -> set[object]:
    """Two tasks that share one are too much alike."""
    start = task.start().position
    return {start, task.moves + task.warning, *([start.after(task.line()[0], task.rules.board)] * (task.kind == "win"))}


def _candidates(rules: Rules, lesson: str, used: set[object]) -> list[CourseTask]:
    chance, seen = Random(f"{rules.variant} {lesson}"), set(used)
    by_length: defaultdict[int, list[CourseTask]] = defaultdict(list)
    own = SOURCES.get(lesson, [partial(from_puzzles, shot="" if lesson in IDEAS else lesson)])
    sources: list[Source] = [partial(from_other_games, lesson), *own]
    for source in sources:
        for count, tried in enumerate(islice(source(rules, chance), TRIES)):
            task = tried and len(tried.moves) <= LONGEST[tried.kind] and instance_of(lesson, tried)
            alike = by_length[task.asked] if task else []
            if task and len(alike) < KEPT + 2 and not seen & _marks(task) and is_proved(task, TESTING_NODES):
                alike.append(task)
                seen |= _marks(task)
            # A rare idea makes do with fewer to choose from.
            varied = sum(len(tasks[:OF_A_LENGTH]) for tasks in by_length.values())
            if varied >= POOL or (count > PATIENCE and sum(map(len, by_length.values())) >= KEPT + 2):
                break
        if sum(map(len, by_length.values())) >= SHORTEST:
            break
    turns = (task for turn in zip_longest(*by_length.values()) for task in turn if task)
    return sorted(islice(turns, POOL), key=difficulty)


def mine_lesson(rules: Rules, lesson: str, used: set[object]) -> list[CourseTask]:
    """The example, the tasks from easy to hard, and those for tests, which are of the middle sort."""
    pool, confirmed = _candidates(rules, lesson, used), set[CourseTask]()
    while len(pool) >= SHORTEST:
        count = min(KEPT, len(pool))
        chosen = [pool[round((index / (count - 1)) ** 1.3 * (len(pool) - count)) + index] for index in range(count)]
        if failed := [task for task in chosen if task not in confirmed and not is_proved(task, CONFIRMING_NODES)]:
            confirmed |= {*chosen} - {*failed}
            pool = [task for task in pool if task not in failed]
            continue
        # A shot is clearest when it is short, but an ending must be seen from its beginning.
        sparse = [task for task in chosen[:-1] if _pieces(task) == min(map(_pieces, chosen[:-1]))]
        chosen.remove(example := chosen[1] if chosen[0].kind in ("win", "save") else sparse[-1])
        if known := TRADITIONAL.get((rules.variant, lesson)):
            example = instance_of(lesson, known) or example
        tasks = [chosen[round(index * (len(chosen) - 1) / (PRACTICE - 1))] for index in range(PRACTICE)]
        return [example, *tasks, *(task for task in chosen if task not in tasks)]
    raise LookupError(f"{rules.variant}: only {len(pool)} tasks were found for {lesson}")


def mine_course(rules: Rules) -> None:
    """A lesson that is in the file stays, if its tasks still hold, since pupils' misses name them."""
    if rules.house_rules:  # they share their variant's
        return
    lessons = {name: tasks for (_, name), tasks in rows_of(rules).items()}
    order = [(chapter, name) for chapter, names in order_of(rules).items() for name in names]
    for _, name in order:
        tasks = lessons.pop(name, [])
        if tasks and all(instance_of(name, task) == task and is_proved(task, TESTING_NODES) for task in tasks):
            lessons[name] = tasks
            continue
        used = set[object]().union(*(_marks(task) for tasks in lessons.values() for task in tasks))
        lessons[name] = mine_lesson(rules, name, used)
        rows = (f"{chapter}\t{each}\t{write_task(task)}\n" for chapter, each in order for task in lessons.get(each, ()))
        write_whole(path_of(rules, "course.tsv"), "".join(rows).encode())
    print(f"{rules.variant}: {len(order)} lessons")
