"""How good a move was, by searching before and after it."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from crownhead.coach.chances import DROPS, Mark, chances, mark_for
from crownhead.engine.player import Engine
from crownhead.engine.scores import WIN
from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules

T = TypeVar("T")
Work = Generator[None, None, T]  # it yields between slices, and returns its answer

NODES = 10_000
# A move that a first look would mark is searched again with more nodes, and so is its position.
SUSPECT, SECOND_LOOK = DROPS[Mark.INACCURACY], 6
TELLING_PLIES = 12  # a marked move's lines are at least this long, so that they show what comes of it


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            answer: T = done.value
            return answer


def choices(rules: Rules, position: Position) -> list[Move]:
    """One route for each different thing that the side to move can do."""
    return list({move.effect: move for move in reversed(legal_moves(rules, position))}.values())[::-1]


class Look(NamedTuple):
    score: int  # for the side to move
    line: tuple[Move, ...]


class Judgement(NamedTuple):
    position: Position
    best: Look
    played: Look  # its line starts with the move, and its score is for the same side
    before: float
    after: float
    forced: bool

    @property
    def move(self) -> Move:
        return self.played.line[0]

    @property
    def drop(self) -> float:
        return max(0.0, self.before - self.after)

    @property
    def mark(self) -> Mark | None:
        return mark_for(self.drop)

    @property
    def as_good_as_best(self) -> bool:
        return self.drop < DROPS[Mark.INACCURACY]


class Judge:
    """It sees positions without their past: with it, a winning player who repeats once would seem to have drawn."""

    def __init__(self, engine: Engine, rules: Rules, nodes: int = NODES) -> None:
        self.engine = engine
        self.rules = rules
        self.nodes = nodes
        self._seen: dict[tuple[Position, int], Look] = {}

    def look(self, position: Position, nodes: int) -> Work[Look]:
        if (position, nodes) not in self._seen:
            self._seen[position, nodes] = yield from self._search(position, nodes)
        return self._seen[position, nodes]

    def look_after(self, position: Position, move: Move, nodes: int) -> Work[Look]:
        reply = yield from self.look(position.after(move, self.rules.board), nodes)
        return Look(-reply.score, (move, *reply.line))

    def judge(self, position: Position, move: Move) -> Work[Judgement]:
        judgement = yield from self.glance(position, move)
        if judgement.drop >= SUSPECT:
            judgement = yield from self.judge_closely(position, move)
        if judgement.mark:
            best = yield from self._continued(position, judgement.best)
            played = yield from self._continued(position, judgement.played)
            judgement = judgement._replace(best=best, played=played)
        return judgement

    def glance(self, position: Position, move: Move) -> Work[Judgement]:
        return self._compare(position, move, self.nodes)

    def judge_closely(self, position: Position, move: Move) -> Work[Judgement]:
        return self._compare(position, move, SECOND_LOOK * self.nodes)

    def _compare(self, position: Position, move: Move, nodes: int) -> Work[Judgement]:
        best = yield from self.look(position, nodes)
        played = yield from self.look_after(position, move, nodes)
        if best.line[0].effect == move.effect:
            best = played  # the later search sees further, and the best move has lost nothing
        before, after = chances(best.score, self.rules), chances(played.score, self.rules)
        return Judgement(position, best, played, before, after, len(choices(self.rules, position)) == 1)

    def _continued(self, position: Position, look: Look) -> Work[Look]:
        """A search that runs out of nodes, or into the endgame tables, can leave a short line. Search on from it."""
        line: tuple[Move, ...] = ()
        more = look.line
        while more:
            line += more
            for move in more:
                position = position.after(move, self.rules.board)
            more = (yield from self.look(position, self.nodes)).line if len(line) < TELLING_PLIES else ()
        return look._replace(line=line)

    def _search(self, position: Position, nodes: int) -> Work[Look]:
        moves = choices(self.rules, position)
        if not moves:
            return Look(-WIN, ())
        if len(moves) == 1 and moves[0].captured and position.enemy:
            return (yield from self.look_after(position, moves[0], nodes))
        thought = self.engine.analyse(Game(self.rules, write_fen(position, self.rules)), lines=1, nodes=nodes)
        while not thought.advance():
            yield
        yield
        found = thought.found
        return Look(found.score, found.line)
