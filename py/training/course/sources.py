"""Where each lesson's candidates come from: the puzzles, the openings, or pieces set out by chance round a pattern."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, product, takewhile
from random import Random

from crownhead import Game, Rules, Side
from crownhead.coach.course.placing import Placing
from crownhead.coach.course.syllabus import rows_of
from crownhead.coach.course.tasks import CourseTask
from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.puzzles import puzzles_of
from crownhead.coach.exercises.solutions import NOT_WINNING
from crownhead.coach.explain.tactics import can_capture, choices, passed
from crownhead.engine.tablebase.distances import result_of
from crownhead.engine.tablebase.endgame import tables_for
from crownhead.notation.fen import write_fen
from crownhead.rules.position import Position
from crownhead.rules.variants import VARIANTS
from training.course import ideas
from training.course.proofs import (
    ENGINE,
    GLANCE_NODES,
    converting_task,
    holding_task,
    played_out_task,
    saving_task,
    score_after,
    winning_task,
)

Source = Callable[[Rules, Random], Iterator[CourseTask | None]]  # None for each try that came to nothing
TRIES = 9_000
OPENINGS = {8: 2_000, 10: 4_500}  # positions, by the size of the board
Material = tuple[int, int, int, int]  # the pupil's men and kings, and the other side's


def from_puzzles(rules: Rules, chance: Random, shot: str = "") -> Iterator[CourseTask]:
    """Turned so that the pupil has the side that starts."""
    puzzles = [puzzle for puzzle in puzzles_of(rules.variant) if shot in ("", puzzle.shot)]
    for puzzle in chance.sample(puzzles, len(puzzles)):
        placing = Placing(rules, rules, puzzle.game().turn, 0)
        moves = tuple(map(placing.moves, puzzle.moves))
        yield CourseTask(rules, "win", placing.fen(puzzle.fen), moves, len(moves))


def _by_men(shot: str, rules: Rules, chance: Random) -> Iterator[CourseTask]:
    """The first shots that a pupil meets are clearer with no kings about."""
    return (task for task in from_puzzles(rules, chance, shot) if "K" not in task.fen)


def from_other_games(lesson: str, rules: Rules, chance: Random) -> Iterator[CourseTask]:
    """The tasks that this lesson has in the games before this one, where their moves are legal here too."""
    for game in takewhile(lambda game: game != rules, VARIANTS.values()):
        tasks = (task for (_, name), each in rows_of(game).items() for task in each if name == lesson)
        for task in tasks if game.size == rules.size else ():
            placing = Placing(game, rules, game.first, 0)
            before, moves, warning = (
                tuple(map(placing.moves, part)) for part in (task.before, task.moves, task.warning)
            )
            placed = CourseTask(
                rules, task.kind, task.fen and placing.fen(task.fen), moves, task.asked, before, warning
            )
            with suppress(ValueError):
                list(map(placed.start().play, warning))
                if tuple(map(str, placed.line())) == moves and not can_capture(rules, placed.start().position):
                    yield placed


@cache
def _openings(rules: Rules) -> list[Game]:
    """Each follows the book, or else sound moves, until one that loses."""
    chance, found = Random(rules.variant), []
    seen: dict[Position, list[str]] = {}
    while len(seen) < OPENINGS[rules.size]:
        game = Game(rules)
        for _ in range(chance.randrange(4, ideas.OPENING_PLIES[rules.size])):
            if game.position not in seen:
                scores = {move: score_after(game, move, GLANCE_NODES) for move in choices(rules, game.position)}
                sound = [move for move in scores if abs(scores[move]) <= NOT_WINNING]
                sound = [each.move for each in ENGINE.book_moves(game)] or sound
                seen[game.position] = list(map(str, sound))
                for slip in (move for move in scores if scores[move] <= -WINNING):
                    found.append(after := game.copy())
                    after.play(slip)
            if not seen[game.position]:
                break
            game.play(chance.choice(seen[game.position]))
    return found


_punished = cache(winning_task)


def after_slips(rules: Rules, chance: Random) -> Iterator[CourseTask | None]:
    return map(_punished, _openings(rules))


def before_shots(rules: Rules, chance: Random) -> Iterator[CourseTask | None]:
    """A puzzle's position, with its loser to move. Each further round takes a bystander more from each side."""
    for fewer, task in product(range(4), from_puzzles(rules, chance)):
        position, board = passed(task.start().position), rules.board
        used = board.mask({square for move in task.line() for square in (*move.path, *move.captured)})
        dark, light = (board.squares_in(pieces & ~used) for pieces in position[:2])
        if not position.kings and min(len(dark), len(light)) >= fewer:
            kept = ~board.mask(chance.sample(dark, fewer) + chance.sample(light, fewer))
            position = position._replace(dark=position.dark & kept, light=position.light & kept)
            game = Game(rules, Placing(rules, rules, position.turn, 0).fen(write_fen(position, rules)))
            yield saving_task(game) if len(game.legal_moves) > 2 else None


def to_the_crown(rules: Rules, chance: Random) -> Iterator[CourseTask | None]:
    """A puzzle may stop short of it."""
    for task in from_puzzles(rules, chance):
        if not task.start().position.kings and len(task.moves) > 1 and task.line()[1].captured:
            yield winning_task(task.start())


class Setting:
    """A position in the making, with the pupil on the side that starts."""

    def __init__(self, rules: Rules, chance: Random) -> None:
        self.rules, self.chance, self.side = rules, chance, rules.first
        self.own: list[int] = []
        self.enemy: list[int] = []
        self.kings: list[int] = []

    def rank(self, square: int) -> int:
        row = self.rules.board.place[square][0]
        return row if self.side is Side.DARK else self.rules.size - 1 - row

    def seen(self, *squares: int) -> list[int]:
        """From Light's numbers."""
        return [square if self.side is Side.LIGHT else self.rules.board.squares.stop - square for square in squares]

    def near(self, square: int, reach: int) -> list[int]:
        (row, column), places = self.rules.board.place[square], self.rules.board.place.items()
        return [each for each, (down, across) in places if max(abs(down - row), abs(across - column)) <= reach]

    def add(self, material: Material, among: Sequence[int] = (), advance: int = 0) -> None:
        """Men go no further than `advance` rows short of their crowning."""
        last = self.rules.size - 1
        ranks = range(last - advance), range(last + 1), range(1 + advance, last + 1), range(last + 1)
        for index, (count, pieces) in enumerate(
            zip(material, (self.own, self.own, self.enemy, self.enemy), strict=True)
        ):
            taken = {*self.own, *self.enemy}
            free = [at for at in among or self.rules.board.squares if at not in taken and self.rank(at) in ranks[index]]
            pieces += (added := self.chance.sample(free, min(count, len(free))))
            self.kings += added * (index % 2)

    def step_back(self, square: int) -> bool:
        """Undo a step by one of the pupil's pieces, if there is room."""
        is_king, board = square in self.kings, self.rules.board
        origins = [
            each
            for each in board.squares
            if (way := board.between(each, square)) is not None
            and not {each, *way} & {*self.own, *self.enemy}
            and (is_king or self.rank(each) < self.rank(square))
            and (not way or (is_king and self.rules.flying_kings))
        ]
        if origins:
            self.own[self.own.index(square)] = origin = self.chance.choice(origins)
            self.kings = [origin if king == square else king for king in self.kings]
        return bool(origins)

    @property
    def position(self) -> Position:
        own, enemy, kings = map(self.rules.board.mask, (self.own, self.enemy, self.kings))
        return Position(*((own, enemy) if self.side is Side.DARK else (enemy, own)), kings, self.side)


Composer = Callable[[Setting], bool | None]  # False if it has come to nothing


def _composed(compose: Composer, rules: Rules, chance: Random) -> Iterator[Game]:
    """Those in which nothing can be taken at once."""
    for _ in range(8 * TRIES):
        if compose(setting := Setting(rules, chance)) is not False:
            position = setting.position
            if not (can_capture(rules, position) or can_capture(rules, passed(position))):
                game = Game(rules, write_fen(position, rules))
                if len(game.legal_moves) > 1:
                    yield game


def won(compose: Composer) -> Source:
    return lambda rules, chance: map(winning_task, _composed(compose, rules, chance))


def _endings(compose: Composer, result: int, careful: bool, rules: Rules, chance: Random) -> Iterator[Game]:
    tables = tables_for(rules)
    assert tables
    for game in _composed(compose, rules, chance):
        if result_of(tables, game.position) == result and (
            not careful or 2 * len(ideas.keeping(rules, game.position)) <= len(game.legal_moves)
        ):
            yield game


def played_out(compose: Composer, nodes: int = 4_000, *, careful: bool = True) -> Source:
    """With `careful`, at least half of the first moves must spoil it."""
    return lambda rules, chance: (played_out_task(game, nodes) for game in _endings(compose, 1, careful, rules, chance))


def converted(compose: Composer) -> Source:
    return lambda rules, chance: map(converting_task, _endings(compose, 1, False, rules, chance))


def held(compose: Composer) -> Source:
    return lambda rules, chance: map(holding_task, _endings(compose, 0, True, rules, chance))


def any_of(*materials: Material, reach: int = 0) -> Composer:
    """With a `reach`, the pieces are that near to one square."""

    def compose(setting: Setting) -> bool:
        material, middle = setting.chance.choice(materials), setting.chance.choice(setting.rules.board.squares)
        setting.add(material, setting.near(middle, reach) if reach else ())
        return len(setting.own + setting.enemy) == sum(material)

    return compose


def _even_up(setting: Setting, least: int, most: int) -> None:
    count = setting.chance.randint(least, most)
    setting.add((max(0, count - len(setting.own)), 0, max(0, count - len(setting.enemy)), 0), advance=2)


def _men(setting: Setting) -> None:
    count = setting.chance.randint(3, 5)
    setting.add((count, 0, count, 0), setting.near(setting.chance.choice(setting.rules.board.squares), 3), advance=2)
    _even_up(setting, count, count)


def _fork_lock(setting: Setting) -> bool:
    places = ideas.forks(setting.rules, setting.side)
    middle = setting.rules.size // 2
    setting.own, setting.enemy = setting.chance.choice(
        [at for at in places if middle - 2 < setting.rank(at[0][0]) <= middle]
    )
    closing, locked = setting.chance.choice(setting.own[:2]), setting.enemy[1]
    setting.add((0, 0, setting.chance.randint(1, 3), 0), setting.near(locked, 2), advance=middle - 1)
    _even_up(setting, len(setting.enemy), len(setting.enemy) + 1)
    return setting.step_back(closing)


def _outpost(setting: Setting) -> None:
    middle = setting.rules.size // 2
    setting.add((0, 0, 1, 0), [at for at in setting.rules.board.squares if middle - 3 < setting.rank(at) < middle])
    setting.add((3, 0, 0, 0), setting.near(setting.enemy[0], 3), advance=2)
    setting.add((0, 0, 2, 0), [at for at in setting.near(setting.enemy[0], 4) if setting.rank(at) >= middle])
    _even_up(setting, 4, 7)


def _near_back_row(setting: Setting) -> None:
    far = [square for square in setting.rules.board.squares if setting.rank(square) == setting.rules.size - 1]
    setting.enemy = [guard := setting.chance.choice(far)]
    setting.add((0, 0, 1, 0), setting.near(guard, 1))
    setting.add((1, 0, 0, 0), setting.near(guard, 2), advance=1)
    setting.add((2, 0, setting.chance.randint(0, 2), 0), setting.near(guard, 4), advance=2)
    _even_up(setting, 3, 6)


def _hold(setting: Setting) -> bool:
    holder, *setting.enemy = setting.chance.choice(_holds(setting.rules))
    setting.own, setting.kings = [holder], [holder] * (not setting.rules.men_capture_backwards)
    extra = setting.chance.randint(0, 2)
    setting.add((extra + setting.chance.randint(0, 1), 0, extra, 0), advance=2)
    return setting.step_back(holder)


@cache
def _holds(rules: Rules) -> list[tuple[int, int, int]]:
    """The squares of a holder and of two men. It takes a piece that jumps both ways."""
    setting, found = Setting(rules, Random(0)), []
    for holder in rules.board.squares:
        for one, other in combinations({*setting.near(holder, 2)} - {holder}, 2):
            setting.own, setting.enemy, setting.kings = [holder], [one, other], [holder]
            setting.kings *= not rules.men_capture_backwards
            in_play = all(setting.rank(square) > 0 for square in (one, other)) and setting.rank(holder) < rules.size - 1
            if in_play and len(ideas.held_by(rules, passed(setting.position), holder)) == 2:
                found.append((holder, one, other))
    return found


def _bridge(setting: Setting) -> None:
    setting.own, setting.enemy = setting.seen(*ideas.BRIDGE), setting.seen(ideas.POST)
    setting.add((0, 1, 0, 0), setting.near(setting.enemy[0], 3))
    kings, men = setting.chance.randint(0, 1), setting.chance.randint(0, 1)
    setting.add((men, 0, 2 + men - kings, kings))


def _first_position(setting: Setting) -> None:
    setting.enemy = [setting.chance.choice(each) for each in (ideas.FIRST_POSITION_MEN, ideas.FIRST_POSITION_CORNER)]
    setting.kings = setting.enemy[1:]
    setting.add((0, 2, 0, 0), setting.near(ideas.FIRST_POSITION_CORNER[-1], 3))


def _payne(setting: Setting) -> None:
    man, guard = setting.seen(ideas.PAYNES_MAN, ideas.PAYNES_GUARD)
    setting.enemy = [man]
    setting.add((0, 2, 0, 0), [at for at in setting.near(guard, 2) if setting.rank(at) <= setting.rank(guard)])
    setting.add((0, 0, 0, 2), [at for at in setting.near(guard, 3) if setting.rank(at) > setting.rank(guard)])


def _tric_trac(setting: Setting) -> bool:
    setting.add((0, 2, 0, 1), [at for at in setting.rules.board.squares if ideas.beside_diagonal(setting.rules, at)])
    return setting.step_back(setting.own[0])


def _triangle(setting: Setting) -> bool:
    setting.own = setting.chance.choice(list(ideas.triangles(setting.rules)))
    setting.kings = setting.own.copy()
    setting.add((0, 0, 0, 1))
    return setting.chance.random() < 0.5 or setting.step_back(setting.chance.choice(setting.own))


# Any other lesson's come from the puzzles alone.
SOURCES: dict[str, Sequence[Source]] = {
    "two_for_one": [partial(_by_men, "two_for_one")],
    "three_for_two": [partial(_by_men, "three_for_two")],
    "opening_traps": [after_slips],
    "bait": [after_slips],
    "safe_move": [before_shots],
    "back_row": [from_puzzles, won(_near_back_row)],
    "breakthrough": [from_puzzles, to_the_crown],
    "outpost": [won(_outpost)],
    "bridge": [won(_bridge)],
    "hold": [won(_hold)],
    "fork_lock": [won(_fork_lock)],
    "freeze": [from_puzzles, won(_men)],
    "catch_king": [from_puzzles, won(any_of((4, 0, 1, 1), (4, 0, 2, 1), (5, 0, 2, 1)))],
    "opposition": [played_out(any_of((1, 0, 1, 0), (2, 0, 2, 0), (2, 0, 2, 0)))],
    "the_move": [played_out(any_of((0, 1, 0, 1)))],
    "swap_down": [played_out(any_of((2, 0, 2, 0), (1, 1, 1, 1), (0, 2, 0, 2), reach=3))],
    "two_kings": [played_out(any_of((0, 2, 0, 1), reach=3), 30_000, careful=False)],
    "three_kings_two": [converted(any_of((0, 3, 0, 2), reach=3))],
    "king_two_men": [played_out(any_of((0, 1, 2, 0)))],
    "first_position": [converted(_first_position)],
    "safe_corner": [held(any_of((0, 1, 0, 1), reach=3))],
    "paynes_draw": [held(_payne)],
    "long_diagonal": [held(any_of((0, 1, 0, 3), (0, 1, 1, 2), (0, 1, 2, 1)))],
    "tric_trac": [played_out(_tric_trac)],
    "loop": [played_out(any_of((2, 1, 0, 1)))],
    "triangle": [played_out(_triangle, 60_000, careful=False)],
}
