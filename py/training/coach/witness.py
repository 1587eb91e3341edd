"""The facts that the coach's sentences are held to, found the plain way. It shares no code with the coach."""

from collections.abc import Sequence
from functools import cache, lru_cache

from crownhead import Engine, Game, Move, Rules, Side
from crownhead.engine.tablebase.distances import distances_for
from crownhead.engine.tablebase.endgame import probe, tables_for
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position

WON = 10_000
LOOKS = (25_000, 500_000)  # nodes: the second is for when the first disagrees with the coach
CLEAR, OVERWHELMING = 100, 250
MUCH, CAP = 60, 150  # points by which a move is much worse than another, when scores count up to the cap


class Witness:
    """A line of play from a position, and what can be asked about the positions on the way."""

    def __init__(self, game: Game, line: Sequence[Move | str]) -> None:
        """An illegal line raises a ValueError."""
        replay = Game(game.rules, game.fen)
        self.rules, self.mover = game.rules, game.turn
        self.moves = [replay.play(move, past_draw=True) for move in line]
        self.positions = replay.positions

    def after(self, position: Position, move: Move) -> Position:
        return position.after(move, self.rules.board)

    def options(self, position: Position) -> list[Move]:
        return list({move.effect: move for move in legal_moves(self.rules, position)}.values())

    def plies_of(self, side: Side) -> range:
        return range(side is not self.mover, len(self.moves), 2)

    def taken_by(self, side: Side) -> int:
        return sum(len(self.moves[ply].captured) for ply in self.plies_of(side))

    def kings_taken_by(self, side: Side) -> int:
        plies = self.plies_of(side)
        return sum(self.is_king(self.positions[ply], square) for ply in plies for square in self.moves[ply].captured)

    def crowned(self, side: Side) -> list[tuple[int, int]]:
        """For each king that a side makes, the square that the man stood on at first, and where it is crowned."""
        origins: dict[int, int] = {}
        made = []
        for ply in self.plies_of(side):
            move = self.moves[ply]
            origins[move.end] = origins.pop(move.start, move.start)
            if self.is_king(self.positions[ply + 1], move.end) and not self.is_king(self.positions[ply], move.start):
                made.append((origins[move.end], move.end))
        return made

    def is_king(self, position: Position, square: int) -> bool:
        return square in self.rules.board.squares_in(position.kings)

    def victims(self, position: Position, attacker: Side) -> set[int]:
        return {square for move in self.options(position._replace(turn=attacker)) for square in move.captured}

    def nets(self, position: Position, move: Move) -> int:
        """The pieces that a move wins, less those that it loses, by the time that the jumping stops."""
        after = self.after(position, move)
        answers = [self.nets(after, reply) if reply.captured else 0 for reply in self.options(after)]
        return len(move.captured) - max(answers, default=0)

    def cannot_escape(self, position: Position, square: int) -> bool:
        return square in self.rules.board.squares_in(position.own) and all(
            {move.start: move.end}.get(square, square) in self.victims(self.after(position, move), position.turn.other)
            for move in self.options(position)
        )

    def forces(self, ply: int, side: Side, pieces: int) -> bool:
        """Whether from this ply a side can get so many pieces further ahead than it began, in three steps or fewer."""
        goal = ahead(self.positions[0], side) + pieces

        @cache
        def reaches(position: Position, steps: int) -> bool:
            moves, own_turn = self.options(position), position.turn is side
            if not moves:
                return not own_turn
            may_stop = (any if own_turn else all)(not move.captured for move in moves)
            if may_stop and ahead(position, side) >= goal:
                return True
            if not own_turn:
                return all(reaches(self.after(position, move), steps) for move in moves)
            moves.sort(key=lambda move: move not in self.moves)
            usable = (move for move in moves if steps or move.captured)
            return any(reaches(self.after(position, move), steps - (not move.captured)) for move in usable)

        return any(reaches(self.positions[ply], steps) for steps in range(4))

    def runs_through(self, position: Position, square: int, steps: int = 3) -> bool:
        """Whether the man on a square is crowned, whatever the side to move does."""
        if self.is_king(position, square):
            return square not in self.victims(position, position.turn)
        for reply in self.options(position):
            after = self.after(position, reply)
            onward = (move for move in self.options(after) if move.start == square and steps)
            if square in reply.captured or not any(
                self.runs_through(self.after(after, move), move.end, steps - 1) for move in onward
            ):
                return False
        return True

    def can_last(self, position: Position, side: Side, plies: int) -> bool:
        """Whether any play at all leaves a side in the game for so many plies."""
        moves = self.options(position)
        if not moves:
            return position.turn is not side
        return not plies or any(self.can_last(self.after(position, move), side, plies - 1) for move in moves)

    def score(self, position: Position, side: Side, nodes: int) -> int:
        return _score(self.rules, position, nodes) * (1 if position.turn is side else -1)

    def result(self, position: Position, side: Side) -> int | None:
        """1, 0 or -1 for a side, where the tables know."""
        verdict = probe(self.rules, position)
        return verdict and {"win": 1, "draw": 0, "loss": -1}[verdict.result] * (1 if position.turn is side else -1)

    def wins(self, position: Position, side: Side) -> bool:
        if (known := self.result(position, side)) is not None:
            return known == 1
        return any(self.score(position, side, nodes) >= CLEAR for nodes in LOOKS)

    def keeping(self) -> list[Move]:
        """The first moves that lose no piece at once, or as few as any does."""
        nets = {move: self.nets(self.positions[0], move) for move in self.options(self.positions[0])}
        return [move for move in nets if nets[move] >= min(0, max(nets.values()))]

    def sacrifices_needlessly(self) -> bool:
        """Whether the line gives pieces away for good, though the game is won without that and its end is not near."""
        start, side, keeping = self.positions[0], self.mover, self.keeping()
        if self.moves[0].effect in [move.effect for move in keeping]:
            return False
        if self.score(self.positions[1], side, LOOKS[0]) >= 3 * WON - 6:
            return False
        # Every win takes the last piece, so that is nothing won back.
        shown = self.taken_by(side) >= self.taken_by(side.other) > 0 and self.positions[-1].pieces(side.other)
        if shown or (self.forces(1, side, 0) and start.enemy.bit_count() > 1):
            return False
        return any(self.score(self.after(start, move), side, LOOKS[0]) >= OVERWHELMING for move in keeping)

    def is_sound(self, move: Move) -> bool:
        """Whether a move keeps the result where the tables know it, and elsewhere is not much worse than the best."""
        start, side = self.positions[0], self.mover
        after = self.after(start, move)
        if (known := self.result(start, side)) is not None:
            return self.result(after, side) in (known, None)

        def shortfall(nodes: int) -> int:
            best, played = (max(-CAP, min(self.score(each, side, nodes), CAP)) for each in (start, after))
            return best - played

        return any(shortfall(nodes) < MUCH for nodes in LOOKS)

    def is_no_worse(self, move: Move, other: Move) -> bool:
        """Whether a move that is preferred to another is, at the least, not much worse."""
        afters = [self.after(self.positions[0], each) for each in (move, other)]

        def shortfall(nodes: int) -> int:
            preferred, played = (max(-CAP, min(self.score(each, self.mover, nodes), CAP)) for each in afters)
            return played - preferred

        return any(shortfall(nodes) < MUCH for nodes in LOOKS)


def ahead(position: Position, side: Side) -> int:
    return sum(position.material(side)) - sum(position.material(side.other))


def plies_to_progress(game: Game) -> list[int]:
    """In a won ending, the distance to a capture or a man's move, for each position since the last of those."""
    tables = tables_for(game.rules)
    assert tables
    distances = distances_for(tables, game.position)
    list(distances.solve())
    return [distances.plies(position) for position in game.positions[-1 - game.quiet_plies :]]


@lru_cache(maxsize=256)
def _score(rules: Rules, position: Position, nodes: int) -> int:
    game = Game(rules, write_fen(position, rules))
    return -3 * WON if game.outcome else Engine().search(game, nodes=nodes).score
