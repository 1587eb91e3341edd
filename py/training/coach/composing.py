"""Compose puzzles for the named shots that games seldom bring.

Each comes from a seeded Metropolis walk. It sets out from a position that has the shot, changes a piece or two at a
time, keeps only positions that still have it, and is drawn towards one from a real game.
"""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import log
from random import Random

from crownhead import Engine, Game, Rules
from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.puzzles import Puzzle, puzzles_of
from crownhead.coach.exercises.solutions import (
    CONFIRMING_NODES,
    FINDING_NODES,
    GLANCE_NODES,
    confirm,
    find_puzzle,
    fingerprints,
    with_shot,
)
from crownhead.coach.explain.shots import shot_in, shots_of
from crownhead.coach.explain.stories import Haul
from crownhead.coach.explain.tactics import can_capture, choices, passed
from crownhead.notation.fen import write_fen
from crownhead.packs import rules_of
from crownhead.rules.position import Position, Side
from training.coach.mining import save_puzzles
from training.runs import RUNS, write_whole

EACH_SHOT = 12
SETTLING_STEPS, MOST_STEPS, MOST_CONFIRMATIONS = 150, 600, 3
UNLIKE = 5  # the squares in which two puzzles of one shot differ, at least
LONG = 7  # plies: such a solution may be the same shot, and easier, without its first gift
MORE_PIECES = 14  # that the real position may have, beyond those that the walk sets out with
NEAREST = 12  # the real positions, of a random few, that a walk's model is the nearest of
# What a walk pays, beside the rarity of each piece on its square.
UNLIKE_MODEL, UNEVEN = 1.0, 2.5  # for each square, and for each man's worth of lead
REPEATED = 12  # for a solution that another puzzle has
HEAT = 0.7, 1.8  # the range of temperatures
MOST_NODES = 100_000
_TURKISH = "W:Wc3,d2,d4,d6,f2,f4:Bb8,g7,Kf8"
# The textbook patterns, with men added, for the shots that no mined puzzle has. The Raphaël is after Jeanneret.
PATTERNS = {
    ("international", "royal"): "W:W27,28,32,38,39,40,45,49:B12,13,14,17,18,19,23,24",
    ("international", "bomb"): "W:W26,27,28,32,38,41,49:B1,9,16,17,18,19,23",
    ("international", "raphael"): "W:W27,28,32,33,34,37,38,45,48,49:B12,13,15,16,17,19,21,23,24,26",
    ("international", "turkish"): "W:W23,28,29,32,44:BK4,14,20",
    ("russian", "turkish"): _TURKISH,
    ("brazilian", "turkish"): _TURKISH,
}

Pieces = dict[int, tuple[bool, bool]]  # as Light sees them: whether each is the solver's, and whether it is a king
Routes = tuple[tuple[int, ...], ...]
OWN_MAN, ENEMY_MAN = (True, False), (False, False)


def pieces_of(game: Game) -> Pieces:
    board, position = game.rules.board, game.position
    return {
        square if game.turn is Side.LIGHT else board.squares.stop - square: (
            bool(position.own & board.bit[square]),
            bool(position.kings & board.bit[square]),
        )
        for square in board.squares_in(position.dark | position.light)
    }


def position_of(rules: Rules, pieces: Pieces, solver: Side = Side.LIGHT) -> Position:
    board = rules.board
    placed = {square if solver is Side.LIGHT else board.squares.stop - square: each for square, each in pieces.items()}
    own = board.mask(square for square, (is_own, _) in placed.items() if is_own)
    enemy, kings = board.mask(placed) ^ own, board.mask(square for square, (_, is_king) in placed.items() if is_king)
    return Position(*((enemy, own) if solver is Side.LIGHT else (own, enemy)), kings, solver)


def _differences(one: Pieces, other: Pieces) -> int:
    return len({square for square, _ in one.items() ^ other.items()})


def could_arise(rules: Rules, position: Position) -> bool:
    """Whether the other side has just made some step, with no capture to make instead."""
    board, waiting = rules.board, passed(position)
    empty = board.squares_in(board.all & ~(position.dark | position.light))
    for end in board.squares_in(waiting.own):
        for start in (square for square in empty if board.between(square, end) == []):
            moved = board.bit[start] | board.bit[end]
            dark, light, kings = (bits ^ moved if bits & moved else bits for bits in waiting[:3])
            before = Position(dark, light, kings, waiting.turn)
            if any(move.path == (start, end) for move in choices(rules, before)):
                return True
    return False


class Walk:
    def __init__(
        self, rules: Rules, shot: str, starts: list[Pieces], played: list[Pieces], taken: set[object], random: Random
    ) -> None:
        self.taken = taken  # the fingerprints of the puzzles that there are
        self.rules, self.shot, self.random, self.engine = rules, shot, random, Engine()
        self.nodes = GLANCE_NODES  # or as many more as it takes to see the shot
        self.pieces = start = random.choice(starts)
        size = len(start) + random.randrange(-MORE_PIECES // 3, MORE_PIECES)
        alike = sorted(played, key=lambda pieces: abs(len(pieces) - size))[: len(played) // 5]
        self.model = min(random.sample(alike, min(NEAREST, len(alike))), key=lambda each: _differences(each, start))
        seen = Counter(placed for pieces in alike for placed in pieces.items())
        self.rarity = {placed: log((len(alike) - count + 1) / count) for placed, count in seen.items()}
        self.unseen = log(2 * len(alike))

    def positions(self) -> Iterator[Position]:
        """Each one that it stands on, once it has had time to settle."""
        while not (self._is_legal(self.pieces) and self._solution(self.pieces)):
            if self.nodes > MOST_NODES:
                return
            self.nodes *= 3
        solver, heat = self.random.choice(list(Side)), self.random.uniform(*HEAT)
        cost, is_new = self._oddness(self.pieces) + REPEATED, False
        for step in range(MOST_STEPS):
            pieces, allowed = self._changed(), cost - heat * log(1 - self.random.random())
            is_near = pieces != self.pieces and self._is_legal(pieces) and (oddness := self._oddness(pieces)) <= allowed
            if is_near and (solution := self._solution(pieces)):  # the search is the slow part
                is_repeated = solution in self.taken
                if oddness + REPEATED * is_repeated <= allowed:
                    self.pieces, cost, is_new = pieces, oddness + REPEATED * is_repeated, not is_repeated
            if is_new and step >= SETTLING_STEPS:
                is_new = False
                yield position_of(self.rules, self.pieces, solver)

    def _oddness(self, pieces: Pieces) -> float:
        position = position_of(self.rules, pieces)
        own, enemy = (Haul(*position.material(side)).worth(self.rules) for side in (Side.LIGHT, Side.DARK))
        rarity = sum(self.rarity.get(placed, self.unseen) for placed in pieces.items())
        return rarity + UNLIKE_MODEL * _differences(pieces, self.model) + UNEVEN * abs(own - enemy)

    def _is_legal(self, pieces: Pieces) -> bool:
        board, position = self.rules.board, position_of(self.rules, pieces)
        uncrowned = (position.light & board.dark_back_row | position.dark & board.light_back_row) & ~position.kings
        counts = all(0 < bits.bit_count() <= board.men_a_side for bits in position[:2])
        return counts and not (uncrowned or can_capture(self.rules, position)) and bool(choices(self.rules, position))

    def _solution(self, pieces: Pieces) -> Routes:
        """The shot, if the engine wins by it. It is as Dark sees it, like a puzzle's fingerprint."""
        game = Game(self.rules, write_fen(position_of(self.rules, pieces), self.rules))
        if game.outcome:
            return ()
        found = self.engine.search(game, nodes=self.nodes)
        shot = shot_in(self.rules, game.position, found.line) if found.score >= WINNING else None
        moves = shot.moves if shot and shot.name == self.shot else ()
        return tuple(tuple(self.rules.board.squares.stop - square for square in move.path) for move in moves)

    def _changed(self) -> Pieces:
        change = self.random.choices(
            (self._copy_square, self._set_square, self._move_piece, self._add_gift, self._shift), (4, 3, 4, 3, 1)
        )[0]
        pieces = dict(self.pieces)
        change(pieces)
        if self.random.random() < 0.5:  # so that both sides can gain a man at once
            self._copy_square(pieces)
        return pieces

    def _along(self, square: int, down: int, across: int) -> int:
        """The square so far away, or 0 off the board."""
        row, column = self.rules.board.place[square]
        return self.rules.board.square_at.get((row + down, column + across), 0)

    def _copy_square(self, pieces: Pieces) -> None:
        if unlike := sorted({square for square, _ in pieces.items() ^ self.model.items()}):
            square = self.random.choice(unlike)
            pieces.pop(square, None)
            pieces |= {square: self.model[square]} if square in self.model else {}

    def _set_square(self, pieces: Pieces) -> None:
        square = self.random.choice(self.rules.board.squares)
        if not pieces.pop(square, None):
            pieces[square] = self.random.choice((OWN_MAN, ENEMY_MAN))

    def _move_piece(self, pieces: Pieces) -> None:
        square = self.random.choice(sorted(pieces))
        near = self._along(square, self.random.randint(-2, 2), self.random.randint(-2, 2))
        goal = near if near and not pieces[square][1] else self.random.choice(self.rules.board.squares)
        if goal not in pieces:
            pieces[goal] = pieces.pop(square)

    def _add_gift(self, pieces: Pieces) -> None:
        """Take back a jump by an enemy piece, and the step that offered it, which makes a shot one move deeper."""
        end = self.random.choice(sorted(square for square, (is_own, _) in pieces.items() if not is_own))
        down, across, aside = (self.random.choice((-1, 1)) for _ in range(3))
        over, start = self._along(end, down, across), self._along(end, 2 * down, 2 * across)
        giver = start and self._along(over, 1, aside)
        if giver and giver != start and not pieces.keys() & {over, start, giver}:
            pieces[start], pieces[giver] = pieces.pop(end), OWN_MAN

    def _shift(self, pieces: Pieces) -> None:
        """Move them all, or reflect them in a file. Those that leave the board are lost."""
        place, down = self.rules.board.place, self.random.randint(-1, 1)
        across, reflects = down % 2 + self.random.choice((-2, 0, 2)), self.random.random() < 0.5
        moved = {
            self._along(square, down, across + reflects * (self.rules.size - 2 * place[square][1])): piece
            for square, piece in pieces.items()
        }
        moved.pop(0, None)
        pieces.clear()
        pieces |= moved


_fingerprints = cache(fingerprints)


@cache
def _start_of(puzzle: Puzzle) -> Pieces:
    return pieces_of(puzzle.game())


def _a_move_on(puzzle: Puzzle) -> Game:
    game = puzzle.game()
    for move in puzzle.moves[:2]:
        game.play(move)
    return game


def compose(variant: str, shot: str, seed: int, puzzles: list[Puzzle]) -> Puzzle | None:
    """One walk's puzzle, which is like none of the others."""
    rules, pattern = rules_of(variant), PATTERNS.get((variant, shot))
    fellows = [puzzle for puzzle in puzzles if puzzle.shot == shot]
    known = list(map(_start_of, fellows))
    starts = [*known, *([pieces_of(Game(rules, pattern))] if pattern else [])]
    starts += [pieces_of(_a_move_on(puzzle)) for puzzle in fellows if len(puzzle.moves) >= LONG]
    played = [_start_of(puzzle) for puzzle in puzzles if not puzzle.composed]
    seen, tries = set().union(*map(_fingerprints, puzzles)), 0
    walk = Walk(rules, shot, starts, played, seen, Random(f"{variant} {shot} {seed}"))
    for position in walk.positions():
        game = Game(rules, write_fen(position, rules))
        is_fresh = all(_differences(walk.pieces, each) >= min(UNLIKE, len(each)) for each in known)
        puzzle = (
            find_puzzle(walk.engine, game, max(FINDING_NODES, 2 * walk.nodes))
            if is_fresh and could_arise(rules, position)
            else None
        )
        if puzzle and puzzle.shot == shot and not seen & fingerprints(puzzle):
            if confirm(walk.engine, puzzle, CONFIRMING_NODES):
                return puzzle._replace(composed=True)
            if (tries := tries + 1) == MOST_CONFIRMATIONS:
                break
    return None


def compose_shots(variant: str, most_walks: int = 1000) -> None:
    """Add to a game's puzzles until each shot has enough. It saves each one, and goes on from the last walk made."""
    puzzles, progress = list(map(with_shot, puzzles_of(variant))), RUNS / "puzzles" / f"{variant}-walks.json"
    walks = Counter[str](json.loads(progress.read_bytes()) if progress.exists() else {})
    save_puzzles(variant, puzzles)
    for shot in shots_of(rules_of(variant)):
        count = sum(puzzle.shot == shot for puzzle in puzzles)
        while (count or (variant, shot) in PATTERNS) and count < EACH_SHOT and walks[shot] < most_walks:
            if puzzle := compose(variant, shot, walks[shot], puzzles):
                puzzles.append(puzzle)
                save_puzzles(variant, puzzles)
                count += 1
            walks[shot] += 1
            write_whole(progress, json.dumps(walks).encode())
        print(f"{variant}: {count} puzzles of {shot}, after {walks[shot]} walks", flush=True)
