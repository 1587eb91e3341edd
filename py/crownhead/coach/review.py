"""A whole game, judged move by move."""

from collections.abc import Sequence

from crownhead.coach.chances import DROPS, Mark
from crownhead.coach.explain import Explanation, explain_mistake
from crownhead.coach.judge import Judge, Judgement, Work
from crownhead.rules.position import Move, Position, Side

SETTLED = 0.9  # with chances beyond this, almost any move keeps them


class Review:
    """`judgements` grows as `work` is advanced, one for each move."""

    def __init__(self, judge: Judge, positions: Sequence[Position], moves: Sequence[Move]) -> None:
        self.judge = judge
        self.positions = positions
        self.moves = moves
        self.judgements: list[Judgement] = []
        self.explanations: dict[int, Explanation] = {}  # by the index of each marked move

    @property
    def done(self) -> bool:
        return len(self.judgements) == len(self.moves)

    def work(self) -> Work[None]:
        while not self.done:
            index = len(self.judgements)
            judgement = yield from self.judge.judge(self.positions[index], self.moves[index])
            if judgement.mark:
                self.explanations[index] = explain_mistake(self.judge.rules, judgement)
            self.judgements.append(judgement)

    def graph(self, side: Side) -> list[float]:
        """A side's chances at the start, and after each move judged so far."""
        if not self.judgements:
            return []
        first = self.judgements[0]
        points = [(first.position.turn, first.before), *((each.position.turn, each.after) for each in self.judgements)]
        return [value if mover is side else -value for mover, value in points]

    def accuracy(self, side: Side) -> int | None:
        """A percentage over the side's choices that mattered: 100 for the best move, falling to 0 for a blunder."""
        mattered = (each for each in self.judgements if each.mark or not (each.forced or abs(each.before) > SETTLED))
        drops = [each.drop for each in mattered if each.position.turn is side]
        return (
            round(100 * sum(max(0, 1 - drop / DROPS[Mark.BLUNDER]) for drop in drops) / len(drops)) if drops else None
        )

    def count(self, side: Side, mark: Mark) -> int:
        return sum(each.position.turn is side and each.mark is mark for each in self.judgements)

    def turning_point(self) -> int | None:
        """The index of the move that mattered most: the loser's last fall from holding, or else the biggest drop."""
        marked = [index for index in self.explanations if self.judgements[index].drop >= DROPS[Mark.MISTAKE]]
        holding = -DROPS[Mark.BLUNDER]
        last = self.judgements[-1] if self.judgements else None
        if last and abs(last.after) > -holding:
            loser = last.position.turn if last.after < 0 else last.position.turn.other
            for index in reversed(marked):
                judgement = self.judgements[index]
                if judgement.position.turn is loser and judgement.before >= holding:
                    return index
        return max(marked, key=lambda index: self.judgements[index].drop, default=None)
