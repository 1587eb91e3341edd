"""What makes a task an instance of its lesson's idea. Each test reads the best play, in which the pupil starts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from crownhead.coach.course.tasks import CourseTask
from crownhead.coach.explain.shot_patterns import Play
from crownhead.coach.explain.shots import shot_in
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.explain.tactics import Proof, TangledError, choices, in_danger, passed, safe_moves, swings
from crownhead.engine.tablebase.distances import result_of
from crownhead.engine.tablebase.endgame import tables_for
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Priority, Rules

OPENING_PLIES = {8: 12, 10: 16}  # by the size of the board
Shape = tuple[tuple[int, int], ...]  # steps forwards and across from a first square
# A fork lock's men, and then the locked. The first is on the edge.
FORK: tuple[Shape, Shape] = ((0, 0), (0, 2), (-1, 1), (-2, 0)), ((1, 3), (2, 2), (2, 0))
TRIANGLE: Shape = ((0, 0), (0, 2), (3, 1))
BRIDGE, POST = (30, 32), 23  # as Light sees them
PAYNES_MAN, PAYNES_GUARD = 13, 22
FIRST_POSITION_MEN, FIRST_POSITION_CORNER = (21, 17, 13), (1, 5, 6, 9)  # of a Light defender


class Solution(Play):
    def __init__(self, task: CourseTask) -> None:
        super().__init__(task.rules, task.start().position, task.line())
        self.task, self.start, self.board = task, self.positions[0], task.rules.board
        self.won = self.story(self.side).profit
        self.material = self.start.material(self.side), self.start.material(self.side.other)  # men and kings

    def own(self, ply: int = 0) -> list[int]:
        return self.board.squares_in(self.positions[ply].pieces(self.side))

    def enemy(self, ply: int = 0) -> list[int]:
        return self.board.squares_in(self.positions[ply].pieces(self.side.other))

    def is_quiet(self, ply: int) -> bool:
        """Whether it neither takes nor gives."""
        return ply < self.last and not (self.moves[ply].captured or self.moves[ply + 1].captured)

    @property
    def begins_with_gift(self) -> bool:
        return self.last > 1 and self.is_gift(0)

    @cached_property
    def best_moves(self) -> list[Move]:
        return keeping(self.rules, self.start)

    @property
    def needs_care(self) -> bool:
        """Whether at least half of the first moves spoil the result in the tables."""
        return 2 * len(self.best_moves) <= len(choices(self.rules, self.start))


def keeping(rules: Rules, position: Position) -> list[Move]:
    """The moves that keep a position's result in the tables."""
    tables = tables_for(rules)
    assert tables
    after = {move: position.after(move, rules.board) for move in choices(rules, position)}
    results = {move: -result_of(tables, each) if each.own else 1 for move, each in after.items()}
    return [move for move in results if results[move] == max(results.values())]


def shaped(rules: Rules, side: Side, first: int, shape: Shape, way: int, turned: bool = False) -> list[int]:
    """A shape's squares, with 0 for one that is off the board. `way` is 1 to the right and -1 to the left."""
    (row, column), ahead = rules.board.place[first], 1 if side is Side.DARK else -1
    steps = ((up * ahead, across * way)[:: -1 if turned else 1] for up, across in shape)
    return [rules.board.square_at.get((row + down, column + across), 0) for down, across in steps]


def forks(rules: Rules, side: Side) -> Iterator[tuple[list[int], list[int]]]:
    """Each place for a fork lock, as the squares of the locking men and of the locked."""
    for first, (_, column) in rules.board.place.items():
        own, enemy = (shaped(rules, side, first, shape, -1 if column else 1) for shape in FORK)
        if column in (0, rules.size - 1) and all(own + enemy):
            yield own, enemy


def triangles(rules: Rules) -> Iterator[list[int]]:
    """Petrov's: a king on the long diagonal, and none on an edge."""
    board = rules.board
    for first in board.squares:
        for side, turned in ((side, turned) for side in Side for turned in (False, True)):
            squares = shaped(rules, side, first, TRIANGLE, 1, turned)
            inside = all(squares) and all(0 < at < rules.size - 1 for each in squares for at in board.place[each])
            if inside and board.mask(squares[:2]) & board.long_diagonal:
                yield squares


def beside_diagonal(rules: Rules, square: int) -> bool:
    """Whether it is on one of the two lines that join the double corners."""
    row, column = rules.board.place[square]
    return abs(row - (rules.size - 1 - column if rules.mirrored else column)) == 1


def in_double_corner(rules: Rules, square: int) -> bool:
    return beside_diagonal(rules, square) and bool({0, rules.size - 1} & {*rules.board.place[square]})


# Shots that have no name of their own


def forcing(play: Solution) -> bool:
    """The first move threatens to win a piece, and the answer to it lets in a shot."""
    is_late_shot = play.last >= 4 and play.is_quiet(0) and play.is_gift(2) and play.won > 0
    return is_late_shot and Proof(play.rules, play.side, {}).wins(passed(play.positions[1]), 1)


def majority(play: Solution) -> bool:
    free = play.rules._replace(priority=Priority.ANY)
    return play.begins_with_gift and any(
        other.start != reply.start and 0 < len(other.captured) < len(reply.captured)
        for position, reply in zip(play.positions[1::2], play.replies, strict=False)
        for other in legal_moves(free, position)
    )


def _takes_king(play: Solution, ply: int) -> bool:
    return bool(play.positions[ply].kings & play.board.mask(play.moves[ply].captured))


def catch_king(play: Solution) -> bool:
    lured = any(
        play.by_king(ply) and play.moves[ply].captured and play.moves[ply].end in play.moves[ply + 1].captured
        for ply in range(1, play.last, 2)
    )
    return lured and play.begins_with_gift and not play.start.kings & play.start.own and play.material[1][1] == 1


def give_king(play: Solution) -> bool:
    crowned = any(reply.crowns and reply.captured for reply in play.replies)
    taken = any(_takes_king(play, ply) for ply in range(2, play.last + 1, 2))
    return not play.start.kings and play.begins_with_gift and crowned and taken


def crown_and_jump(play: Solution) -> bool:
    far = play.rules.size - 1
    return play.begins_with_gift and play.jump.crowns and far in map(play.rank, play.jump.path[1:-1])


# Openings


def _is_opening(play: Solution) -> bool:
    return not play.task.fen and len(play.task.before) <= OPENING_PLIES[play.rules.size]


def opening_traps(play: Solution) -> bool:
    return _is_opening(play) and play.begins_with_gift and play.won > 0 and not play.pending(0)


def bait(play: Solution) -> bool:
    """The last move attacked a man, and the attacker is let or made to jump."""
    if not (_is_opening(play) and play.begins_with_gift and play.won > 0):
        return False
    slip = play.task.start().moves[-1]
    attacks = any(threat.start == slip.end for threat in play.pending(0))
    return attacks and not slip.captured and any(reply.start == slip.end and reply.captured for reply in play.replies)


def safe_move(play: Solution) -> bool:
    """A move that seems to lose nothing is answered by a gift, and loses pieces."""
    game = play.task.start()
    trap = Continuation(play.rules, play.start, list(map(game.play, play.task.warning)))
    is_shot = [bool(move.captured) for move in trap.moves[:3]] == [False, False, True]
    return is_shot and trap.story(play.side).profit < 0 and not play.pending(0)


# Formations. Some give the squares to point at


def column(play: Solution) -> list[int]:
    step = play.moves[0]
    if not play.begins_with_gift or play.by_king(0) or play.moves[1].end != step.start:
        return []
    (row, file), (down, across) = play.board.place[step.start], play.heading(step.start, step.end)
    men = [play.board.square_at.get((row - down * back, file - across * back), 0) for back in range(3)]
    return men if {*men} <= {*play.own()} and play.moves[2].start == men[1] else []


def back_row(play: Solution) -> list[int]:
    """A guard is made to jump, and a man is crowned on the square that it left."""
    far = play.rules.size - 1
    guards = [reply.start for reply in play.replies if reply.captured and play.rank(reply.start) == far]
    through = play.jump.crowns and play.begins_with_gift and not play.start.kings
    return [guard for guard in guards if through and guard == play.jump.end]


def breakthrough(play: Solution) -> bool:
    first_king = not play.positions[-2].kings and play.jump.crowns
    return first_king and play.begins_with_gift and play.won <= 0


def outpost(play: Solution) -> list[int]:
    if play.start.kings or not play.is_quiet(0) or play.won <= 0 or len(play.enemy()) < 4:
        return []
    attacked = in_danger(play.rules, play.positions[1]) | in_danger(play.rules, play.positions[-3])
    fallen = attacked & {*play.jump.captured} & {*play.enemy()}
    return [square for square in fallen if play.rank(square) < play.rules.size // 2 and not play.given]


def bridge(play: Solution) -> list[int]:
    *piers, post = play.seen(*BRIDGE, POST)
    men = play.board.squares_in(play.board.all & ~play.start.kings)
    stands = {*piers} <= {*play.own(play.last)} & {*men} and post in play.enemy() and post in men
    falls = post not in play.enemy(-1) and not play.given and play.task.asked > play.last
    return [*piers, post] if stands and play.by_king(0) and falls else []


def held_by(rules: Rules, position: Position, holder: int) -> list[int]:
    """The men of the side to move that are not attacked, but that the holder takes wherever they step."""
    falls: dict[int, bool] = {}
    for move in [] if in_danger(rules, position) else legal_moves(rules, position):
        answers = legal_moves(rules, position.after(move, rules.board), holder)
        is_man = not position.kings & rules.board.bit[move.start]
        taken = is_man and any(answer.captured[:1] == (move.end,) for answer in answers)
        falls[move.start] = falls.get(move.start, True) and taken
    return [square for square in falls if falls[square]]


def hold(play: Solution) -> list[int]:
    holder = play.moves[0].end
    held = held_by(play.rules, play.positions[1], holder) if play.is_quiet(0) else []
    return held if len(held) > 1 and any(move.start == holder and move.captured for move in play.moves[2::2]) else []


def fork_lock(play: Solution) -> list[int]:
    """The first move closes the lock."""
    for own, enemy in forks(play.rules, play.side):
        if play.moves[0].end in own and {*own} <= {*play.own(1)} and {*enemy} <= {*play.enemy(1)}:
            return enemy if play.is_quiet(0) and not play.start.kings else []
    return []


def freeze(play: Solution) -> bool:
    """After quiet moves alone, nothing is attacked, and every move loses a piece."""
    if play.start.kings or min(len(play.own()), len(play.enemy())) < 3:
        return False
    for ply in range(0, play.last, 2):
        position = play.positions[ply + 1]
        if not play.is_quiet(ply) or in_danger(play.rules, position):
            return False
        if not safe_moves(play.rules, position) and len(swings(play.rules, position)) > 1:
            return True
    return False


# Endings


def _faces(play: Solution, ply: int) -> bool:
    """Whether two pieces stand face to face after this ply."""
    pairs = ((own, enemy) for own in play.own(ply + 1) for enemy in play.enemy(ply + 1))
    return any(sorted(map(abs, play.offset(*pair))) == [0, 2] for pair in pairs)


def opposition(play: Solution) -> bool:
    (men, _), (theirs, _) = play.material
    only_men = men == theirs and not any(position.kings for position in play.positions[:-1])
    return only_men and not play.given and play.needs_care and play.last > 1 and _faces(play, play.last - 2)


def the_move(play: Solution) -> bool:
    return (
        play.material == ((0, 1), (0, 1))
        and play.needs_care
        and any(_faces(play, ply) for ply in (0, 2, 4)[: play.last // 2])
    )


def swap_down(play: Solution) -> bool:
    swaps = play.begins_with_gift and [len(move.captured) for move in play.moves[1:3]] == [1, 1]
    return swaps and len(play.own()) == len(play.enemy()) == 2 and len(play.best_moves) == 1


def two_kings(play: Solution) -> bool:
    cornered = any(in_double_corner(play.rules, play.enemy(ply)[0]) for ply in range(play.last))
    enters = any(in_double_corner(play.rules, square) for ply in range(play.last) for square in play.own(ply))
    return play.material == ((0, 2), (0, 1)) and cornered and enters


def three_kings_two(play: Solution) -> bool:
    return (
        play.material == ((0, 3), (0, 2)) and play.given == len(play.jump.captured) == len(play.moves[-2].captured) == 1
    )


def king_two_men(play: Solution) -> bool:
    return play.material == ((0, 1), (2, 0)) and play.needs_care and not any(reply.crowns for reply in play.replies)


def first_position(play: Solution) -> bool:
    if play.material != ((0, 2), (1, 1)):
        return False
    man, king = sorted(play.enemy(), key=lambda square: play.start.kings & play.board.bit[square])
    man, king = (man, king) if play.side is Side.DARK else (33 - man, 33 - king)
    return man in FIRST_POSITION_MEN and king in FIRST_POSITION_CORNER and play.last > 2


def safe_corner(play: Solution) -> bool:
    arrives = any(in_double_corner(play.rules, move.end) for move in play.moves[::2])
    is_outside = not in_double_corner(play.rules, play.own()[0])
    return play.material == ((0, 1), (0, 1)) and is_outside and arrives and len(play.best_moves) == 1


def paynes_draw(play: Solution) -> list[int]:
    man, guard = play.seen(PAYNES_MAN, PAYNES_GUARD)
    stuck = all(man in play.enemy(ply) for ply in range(play.last)) and not play.start.kings & play.board.bit[man]
    guarded = any(move.end == guard for move in play.moves[::2])
    return [man, guard] * (play.material == ((0, 2), (1, 2)) and stuck and guarded and play.needs_care)


def long_diagonal(play: Solution) -> list[int]:
    """Only the moves to it draw, and the king stays there."""
    diagonal = play.board.squares_in(play.board.long_diagonal)
    takes = play.own()[0] not in diagonal and all(move.end in diagonal for move in (*play.best_moves, *play.moves[::2]))
    return diagonal * (play.material[0] == (0, 1) and len(play.enemy()) == 3 and takes)


def tric_trac(play: Solution) -> list[int]:
    lines = [square for square in play.board.squares if beside_diagonal(play.rules, square)]
    fits = play.material == ((0, 2), (0, 1)) and play.enemy()[0] in lines and play.needs_care
    return lines * (fits and {*play.own(1)} <= {*lines})


def loop(play: Solution) -> bool:
    """A quiet move leaves the lone king, which is not attacked, only squares on which it is lost."""
    (men, kings), lone = play.material
    waits = play.is_quiet(0) and not in_danger(play.rules, play.positions[1]) and len(play.best_moves) == 1
    uncrowned = not any(move.crowns for move in play.moves[:-1])
    return men > 0 and kings == 1 and lone == (0, 1) and waits and uncrowned and play.last >= 4


def triangle(play: Solution) -> list[int]:
    if play.material != ((0, 3), (0, 1)) or not play.given:
        return []
    formed = (squares for squares in triangles(play.rules) for ply in range(4) if {*squares} == {*play.own(ply)})
    return next(formed, [])


Idea = Callable[[Solution], bool | list[int]]
IDEAS: dict[str, Idea] = {
    idea.__name__: idea
    for ideas in (
        (forcing, majority, catch_king, give_king, crown_and_jump, opening_traps, bait, safe_move),
        (column, back_row, breakthrough, outpost, bridge, hold, fork_lock, freeze),
        (opposition, the_move, swap_down, two_kings, three_kings_two, king_two_men, first_position),
        (safe_corner, paynes_draw, long_diagonal, tric_trac, loop, triangle),
    )
    for idea in ideas
}


def instance_of(lesson: str, task: CourseTask) -> CourseTask | None:
    """The task with its marks, if it shows the lesson's idea. Any other name is that of a named shot."""
    if lesson not in IDEAS:
        shot = shot_in(task.rules, task.start().position, task.line())
        return task if shot and shot.name == lesson else None
    with suppress(TangledError):
        if found := IDEAS[lesson](Solution(task)):
            return task._replace(marks=tuple(sorted(found)) if isinstance(found, list) else ())
    return None
