"""What happens in a line of play, in terms that can be seen on the board: pieces won, kings made, a piece trapped."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

HORIZON = 16  # plies: what pays off later than this explains little
SETTLING = 6  # plies for which a gain must last


class Haul(NamedTuple):
    men: int
    kings: int

    @property
    def pieces(self) -> int:
        return self.men + self.kings


class Story(NamedTuple):
    """A line up to the point where `side` has gained something."""

    side: Side
    moves: tuple[Move, ...]
    taken: Haul
    given: Haul

    @property
    def profit(self) -> int:
        return self.taken.pieces - self.given.pieces


class Line:
    def __init__(self, rules: Rules, start: Position, moves: Sequence[Move]) -> None:
        self.rules = rules
        self.moves = tuple(moves)
        self.positions = list(
            accumulate(moves, lambda position, move: position.after(move, rules.board), initial=start)
        )

    def story(self, side: Side, plies: int) -> Story:
        hauls = {each: [0, 0] for each in Side}
        for position, move in zip(self.positions, self.moves[:plies], strict=False):
            for square in move.captured:
                hauls[position.turn][position.kings & self.rules.board.bit[square] != 0] += 1
        return Story(side, self.moves[:plies], Haul(*hauls[side]), Haul(*hauls[side.other]))

    def gain(self, side: Side) -> Story | None:
        """The first lasting win of pieces for a side."""
        stories = [self.story(side, plies) for plies in self._calm_plies()]
        for story in stories:
            plies = len(story.moves)
            later = (other for other in stories if plies <= len(other.moves) <= plies + SETTLING)
            if plies <= HORIZON and all(other.profit > 0 for other in later):
                return story
        return None

    def profit(self, side: Side, plies: int) -> int:
        """The pieces that a side is up by, over about this many plies, once the captures have died down."""
        calm = self._calm_plies()
        return self.story(side, next((each for each in calm if each >= plies), calm[-1] if calm else 0)).profit

    def crowning(self, side: Side) -> Story | None:
        """The first lasting king of the line, if it is this side's."""
        for ply, move in enumerate(self.moves[:HORIZON]):
            if move.crowns and not self._soon_taken(ply):
                return self.story(side, ply + 1) if self.positions[ply].turn is side else None
        return None

    def trapped(self, ply: int) -> int | None:
        """The square of a piece that this ply attacks and the line then takes, if no answer could have saved it."""
        if ply + 2 >= len(self.moves) or self.moves[ply].captured or self.moves[ply + 1].captured:
            return None
        answer, position = self.moves[ply + 1], self.positions[ply + 1]
        for victim in self.moves[ply + 2].captured:
            square = answer.start if victim == answer.end else victim
            if not any(self._saves(position, move, square) for move in legal_moves(self.rules, position)):
                return square
        return None

    def _soon_taken(self, ply: int) -> bool:
        """Whether the piece that moves at this ply is captured in the opponent's next two turns."""
        square = self.moves[ply].end
        for move in self.moves[ply + 1 : ply + 4]:
            if square in move.captured:
                return True
            square = move.end if move.start == square else square
        return False

    def _saves(self, position: Position, move: Move, square: int) -> bool:
        now_on = move.end if move.start == square else square
        return now_on not in targets(self.rules, position.after(move, self.rules.board))

    def _calm_plies(self) -> list[int]:
        """The points of the line at which no capture is pending."""
        calm = [ply for ply, move in enumerate(self.moves) if ply and not move.captured]
        return calm if not self.moves or targets(self.rules, self.positions[-1]) else [*calm, len(self.moves)]


def targets(rules: Rules, position: Position) -> set[int]:
    """The pieces that the side to move can capture."""
    return {square for move in legal_moves(rules, position) for square in move.captured}


def in_danger(rules: Rules, position: Position) -> set[int]:
    """The pieces of the side to move that would be open to capture, were it the other side's turn."""
    return targets(rules, position._replace(turn=position.turn.other))
