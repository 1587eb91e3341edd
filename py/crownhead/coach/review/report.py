"""A whole game, judged: a mark and a sentence for each move, and what they add up to."""

from collections.abc import Iterator
from functools import cached_property

from crownhead.coach.chances import LOSING, STRONG, Mark, chances, learners_width, standing
from crownhead.coach.choice import advised, is_counting
from crownhead.coach.explain.remarks import Explanation, remark
from crownhead.coach.explain.tactics import choices
from crownhead.coach.judge import DEEP, QUICK, Judge, Judgement, Work, finish
from crownhead.coach.review.annotate import annotate
from crownhead.coach.review.hindsight import Hindsight, Searched, ends_drawn
from crownhead.coach.review.marking import NEAR, ReviewedMove, is_suspect, reviewed, warned
from crownhead.engine.player import Engine, check_game
from crownhead.game import Game
from crownhead.openings import deck
from crownhead.pdn.tree import Record
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from crownhead.text import say

HINDSIGHT = 8  # plies that must follow a move, for the game to show more of it than a hint saw
# The most that a marked move scores towards accuracy, and the least that any does.
CREDIT, LEAST_CREDIT = {None: 1, Mark.INACCURACY: 0.75, Mark.MISTAKE: 0.4, Mark.BLUNDER: 0}, 0.1


def opening_plies(game: Game) -> int:
    """The first moves that make one of the tournament ballots. They may have been given, and each is a draw."""
    if game.rules != Rules() or game.positions[0] != game.rules.start:
        return 0
    first = tuple(map(str, game.moves[:3]))
    return 3 if any(ballot.moves == first for ballot in deck().values()) else 0


class Review:
    """A judged game: its `moves`, and its `turning_point`, which is an index into them or None."""

    def __init__(self, judge: Judge, game: Game) -> None:
        self.judge = judge
        self.game = game.copy()
        self.searched: dict[int, Searched] = {}  # by the index of the position
        self.moves: list[ReviewedMove] = []
        self.turning_point: int | None = None
        self.loser: Side | None = None  # the side whose position is lost at the end
        self.done = False
        self._positions, self._played = game.positions, game.moves
        self._opening = opening_plies(game)
        self._hindsight: Hindsight | None = None
        self._verdicts: dict[tuple[int, Judgement, bool], ReviewedMove] = {}
        self._unmarked = len(self._played)  # the moves that are still to be marked

    @property
    def deep(self) -> bool:
        return self.judge.effort.deep

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if self.done:
            return 1.0
        # The shares of the first searches, of looking for the losing move, and of the marks.
        first, closer, marks = (0.7, 0.2, 0.1) if self.deep else (0.5, 0.3, 0.2)
        searched, plies = len(self.searched) / (len(self._positions) - self._opening), max(len(self._played), 1)
        reached = min(self._hindsight.reached, self._unmarked) if self._hindsight else plies
        return first * searched + closer * (1 - reached / plies) + marks * (1 - self._unmarked / plies)

    @property
    def nodes_left(self) -> int:
        """Those of the first searches alone."""
        left = (index for index in self._choices if index not in self.searched)
        return self.judge.effort.first * sum(1 for _ in left)

    @cached_property
    def games(self) -> list[Game]:
        """The game as it stood before each move, and at the end."""
        games = [Game(self.game.rules, self.game.start_fen)]
        for move in self._played:
            games.append(games[-1].copy())
            games[-1].replay([move])
        return games

    def is_of(self, game: Game) -> bool:
        return (self.game.rules, self._positions) == (game.rules, game.positions)

    def work(self) -> Work[None]:
        """Judge the game. This can be dropped, and begun again."""
        losing_move, moves = (yield from self.find_losing_move()), []
        hindsight = self._hindsight
        assert hindsight
        for index in reversed(range(self._opening, len(self._played))):
            moves.append((yield from self._reviewed(index, (yield from hindsight.judged(index)), index == losing_move)))
            self._unmarked = index
        for index in reversed(range(self._opening)):
            # The graph is flat through the opening, at what it is worth.
            move, side = self._played[index], self._positions[index].turn
            score = hindsight.best(self._opening).score * (-1) ** (self._opening - index)
            said = Explanation((remark("opening", side),), (move,), shown=1)
            moves.append(ReviewedMove(move, side, None, said, score, score))
        self.moves, self.loser, self.done = moves[::-1], hindsight.trailing(LOSING), True
        self.turning_point = losing_move if losing_move in self.marked() else self._greatest_swing()

    def find_losing_move(self) -> Work[int | None]:
        self._hindsight = Hindsight(self.judge, self.games, self._opening, self.searched)
        self._verdicts, self._unmarked = {}, len(self._played)
        return self._hindsight.losing_move()

    def errands(self) -> Iterator[Work[object]]:
        """Once `work` has begun: searches that it will come to, then those that it may. None changes a mark."""
        hindsight, backwards = self._hindsight, self._choices[::-1]
        assert hindsight
        yield from (hindsight.search(index, self.judge.effort.first) for index in backwards)
        if self.deep:
            judged = hindsight.judgements
            yield from (self._reviewed(index, judged[index], losing=False) for index in backwards if index in judged)
            yield from map(hindsight.test_ahead, backwards)

    def _reviewed(self, index: int, judgement: Judgement, losing: bool) -> Work[ReviewedMove]:
        if (key := (index, judgement, losing)) not in self._verdicts:
            self._verdicts[key] = yield from self._verdict(index, judgement, losing)
        return self._verdicts[key]

    def _verdict(self, index: int, judgement: Judgement, losing: bool) -> Work[ReviewedMove]:
        game = self.games[index]
        judge, hinted = self.judge.at(game), None
        doubted = judgement.cost > NEAR and (self.deep or self.searched[index].nodes >= judge.effort.closer)
        if judgement.rival and (losing or doubted or is_suspect(judge, judgement)):
            hinted = (yield from advised(judge, game)).line[0]
            if hinted.effect == judgement.move.effect and index + HINDSIGHT >= len(self._played):
                losing = losing and self.deep
        least = Mark.MISTAKE if losing else None
        found = yield from reviewed(judge, judgement, is_counting(self.games[index + 1]), least, hinted)
        # The play that followed may have hidden a harm that the coach showed at the time.
        if found.mark or self.deep or not (judgement.cost or is_suspect(judge, judgement)):
            return found
        warning = yield from warned(judge, game, judgement.move)
        return warning._replace(before=found.before, after=found.after) if warning else found

    def graph(self, side: Side) -> list[float]:
        """A side's chances at the start, and after each move."""
        points = [
            *((each.side, each.before) for each in self.moves[:1]),
            *((each.side, each.after) for each in self.moves),
        ]
        if points and ends_drawn(self.games[-1]):
            points[-1] = side, 0
        width = STRONG.width if self.deep else learners_width(self.game.rules)
        return [chances(score if mover is side else -score, width) for mover, score in points]

    def accuracy(self, side: Side) -> int | None:
        """A percentage over a side's choices that mattered. The harmonic mean lets a single blunder tell."""
        scale, scores = self.judge.scale, []
        for each in self.moves:
            kind, open_game = each.explanation.kind, not standing(each.before) == standing(each.after) != 0
            mattered = (
                each.mark
                or kind == "well_found"
                or (open_game and kind not in ("forced", "opening", "tangled", "as_hinted"))
            )
            if each.side is side and mattered:
                credit = min(1 - scale.drop(each.before, each.after) / scale.drops[-1], CREDIT[each.mark])
                scores.append(max(credit, LEAST_CREDIT))
        count = len(scores)
        return round(50 * (sum(scores) / count + count / sum(1 / each for each in scores))) if count else None

    def count(self, side: Side, mark: Mark) -> int:
        return sum(each.side is side and each.mark is mark for each in self.moves)

    def marked(self, player: Side | None = None) -> list[int]:
        """The indexes of one side's marked moves, or of both's."""
        return [index for index, each in enumerate(self.moves) if each.mark and player in (None, each.side)]

    def summary(self, player: Side | None = None, beaten: Side | None = None) -> str:
        """A sentence on the game. `player` is the side to speak to, and `beaten` the one recorded as losing."""
        if count := len(self.marked(player)):
            return say("review.yours_to_look_at" if player else "review.to_look_at", count=count)
        if not any(self.accuracy(side) for side in Side if player in (None, side)):
            return say("review.nothing_to_judge")
        if (loser := self.loser or beaten) and player in (None, loser):
            return say("review.cause_unknown" if self.loser else "review.ended_early", side=loser)
        return say("review.clean_deep" if self.deep else "review.clean_quick")

    def annotated(self, record: Record | None = None) -> Record:
        """The game with its marks, sentences and better lines. Given its `record`, a copy of that with them added."""
        if record and not self.is_of(record.game):
            raise ValueError(say("pdn.other_game"))
        record = record.copy() if record else Record.of_game(self.game)
        annotate(record, self.moves, {side: self.accuracy(side) for side in Side})
        return record

    @cached_property
    def _choices(self) -> list[int]:
        """The indexes of the moves that need a search."""
        indexes = range(self._opening, len(self._played))
        return [index for index in indexes if len(choices(self.game.rules, self._positions[index])) > 1]

    def _greatest_swing(self) -> int | None:
        """The turning point of a game that nobody lost on the board."""
        grave = [index for index in self.marked() if self.moves[index].mark is not Mark.INACCURACY]
        drops = {index: STRONG.drop(self.moves[index].before, self.moves[index].after) for index in grave}
        return max((index for index in grave if drops[index] >= STRONG.drops[1]), key=drops.__getitem__, default=None)


def review_game(game: Game, deep: bool = False) -> Review:
    """Judge every move, as the page does."""
    check_game(game, may_be_over=True)
    review = Review(Judge(Engine(), game.rules, DEEP if deep else QUICK), game)
    finish(review.work())
    return review
