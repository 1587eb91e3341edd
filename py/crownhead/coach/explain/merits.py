"""Why to play a move: what it does itself, soonest first."""

from collections.abc import Sequence

from crownhead.coach.chances import standing
from crownhead.coach.explain.faults import RUN, Reasons, naming_kings
from crownhead.coach.explain.landmarks import (
    backed_up,
    closes_in,
    enters_centre,
    flies,
    is_king,
    swaps_help,
    takes_long_diagonal,
)
from crownhead.coach.explain.remarks import Explanation, Remark, remark
from crownhead.coach.explain.shots import naming_shot, shot_in
from crownhead.coach.explain.stories import FINISH, SOON, Continuation
from crownhead.coach.explain.tactics import (
    can_last,
    cannot_be_stopped,
    exchange_after,
    exchange_in,
    is_tangled,
    lead,
    passed,
    swings,
    targets,
)
from crownhead.coach.judge import Look, Work
from crownhead.engine.scores import plies_to_end
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules


def explain_best(
    rules: Rules, position: Position, best: Look, counting: bool = False, otherwise: Sequence[Move] = ()
) -> Work[Explanation]:
    """The reason for a hint, which gets no credit for what the line of the next best move does too.

    While a draw is `counting`, no result is promised.
    """
    if is_tangled(rules, position):
        return Explanation((remark("too_many_jumps", position.turn),), best.line[:1])
    merits = Merits(rules, position, best, counting, otherwise)
    for reason in merits.reasons():
        if reason:
            said = naming_kings(rules, position, reason, to_mover=True)
            return naming_shot(rules, position, said).adding(merits.outlook(reason))
        yield
    raise AssertionError("the last reason fits any move")


class Merits(Reasons):
    def __init__(self, rules: Rules, position: Position, best: Look, counting: bool, otherwise: Sequence[Move]) -> None:
        super().__init__(rules, position)
        self.score, self.proved, self.counting = best.score, best.proved, counting
        self.move = best.line[0]
        self.line = Continuation(rules, position, best.line)
        self.otherwise = Continuation(rules, position, otherwise)
        self.after = self.line.positions[1]
        self.exchange = exchange_after(rules, position, self.move)
        self.swings = swings(rules, position)
        self.doomed = best.proved and best.score < 0

    def outlook(self, reason: Explanation) -> Remark | None:
        """How the game stands, if that is certain or plain to count."""
        if reason.kind in ("wins_now", "finishes"):
            return None
        if self.proved and not self.counting:
            if not self.doomed:
                return remark("you_win", self.side)
            return remark("you_lose" if self._has_hope() else "you_lose_soon", self.side)
        ahead = lead(self.position, self.side)
        if ahead * standing(self.score) > 0 and len(reason.line) == 1 and not self.move.captured:
            return remark("you_are_ahead" if ahead > 0 else "you_are_behind", self.side, count=abs(ahead))
        return None

    def _has_hope(self) -> bool:
        """With the end in sight, the other side may have no way left to go wrong."""
        return not 0 < (plies_to_end(self.score) or 0) <= FINISH and can_last(self.rules, self.after, self.side, FINISH)

    def _loses_all(self) -> bool:
        return sum(len(move.captured) for move in self.exchange.moves[1::2]) == self.position.own.bit_count()

    def _said(self, kind: str, line: tuple[Move, ...] = (), at: int | None = None, **values: int) -> Explanation:
        return self._explained(kind, line or (self.move,), at, **values)

    def _why_finish(self) -> Explanation | None:
        if not legal_moves(self.rules, self.after):
            return self._said("wins_now")
        plies = plies_to_end(self.score)
        if not plies or self.score < 0 or self.counting or plies > FINISH:
            return None
        finishes = self._said("finishes", self.line.moves, count=(plies + 1) // 2)
        costs = targets(self.rules, self.after) or self.line.story(self.side).given.pieces
        return finishes.adding(remark("costs_first", self.side) if costs else None)

    def _why_no_choice(self) -> Explanation | None:
        """A beginner who is made to move still needs to hear what comes of it."""
        if len(self.swings) > 1:
            return None
        forced = self._said("only_jump" if self.move.captured else "only_move")
        swing, line = self.exchange
        if swing < 0 and not (self.move.captured or self._loses_all()):
            return forced.adding(remark("gives_up", self.side, count=-swing))._replace(line=line)
        outcome = self._why_capture() or self._why_swap() or self._why_crown()
        return forced.adding(*outcome.remarks)._replace(line=outcome.line) if outcome else forced

    def _why_gain(self) -> Explanation | None:
        gain = None if self.doomed else self.line.gain(self.side, SOON)
        if not (gain and self.line.is_forced(gain, 1)):
            return None
        line, taken, given = gain.moves, gain.taken.pieces, gain.given.pieces
        if self.move.captured:
            return self._said("wins_exchange", line, taken=taken, given=given) if given else None
        if line[1].captured:
            return self._said("shot", line, taken=taken, given=given)
        square = self.line.trapped(0) if len(line) == 3 else None
        if square and square not in targets(self.rules, self.position) and self.line.origin(2) == self.move.start:
            return self._said("traps", line, square)
        # A piece that another move would win too is not this one's doing, unless this one takes part.
        takes_part = any(self.line.origin(ply) == self.move.start for ply in range(2, len(line), 2))
        if not takes_part and (len(line) > 5 or self.otherwise.profit(self.side, len(line)) >= gain.profit):
            return None
        wins = self._said("wins_by_force", line, count=gain.profit)
        return wins.adding(remark("costs_first", self.side) if given else None)

    def _why_sacrifice(self) -> Explanation | None:
        swing, line = self.exchange
        if swing >= 0:
            return None
        ends = remark("loses_all", self.side) if self._loses_all() else None
        if swing == max(self.swings.values()):
            return self._said("cannot_avoid", line, count=-swing).adding(ends)
        gives = self._said("gives_up", line, count=-swing)
        if self.doomed:
            return gives.adding(ends)
        story = Continuation(self.rules, self.position, line).story(self.side)
        if story.taken.kings and story.taken.worth(self.rules) > story.given.worth(self.rules):
            return gives.adding(remark("wins_a_king", self.side), self._worth_of_a_king())
        back = next((plies for plies in range(len(line) + 1, SOON + 1) if self._has_won_back(plies)), None)
        if back:
            more = min(self.line.story(self.side, back).profit, self.line.profit(self.side, back)) > 0
            won = remark("wins_more_back" if more else "wins_it_back", self.side)
            return gives.adding(won)._replace(line=self.line.moves[:back])
        if (king := self.line.crowning(self.side, SOON)) and not self._crowns_anyway(len(king.moves)):
            return gives.adding(remark("for_a_king", self.side), self._worth_of_a_king())._replace(line=king.moves)
        shot = shot_in(self.rules, self.position, self.line.moves)  # one that is too long to count out in words
        return gives.adding(remark("on_purpose", self.side))._replace(line=shot.moves if shot else line)

    def _crowns_anyway(self, plies: int) -> bool:
        """Whether a king is to be had for nothing. A search puts off a crowning that will keep."""
        rules, position = self.rules, self.position
        return bool(self.otherwise.crowning(self.side, plies)) or any(
            cannot_be_stopped(rules, position.after(move, rules.board), move.end, RUN)
            for move, swing in self.swings.items()
            if swing >= 0 and not is_king(rules, position, move.start)
        )

    def _has_won_back(self, plies: int) -> bool:
        story = self.line.story(self.side, plies)
        settled = plies <= len(self.line.moves) and self.line.profit(self.side, plies) >= 0
        return settled and story.given.pieces > 0 and story.profit >= 0

    def _why_capture(self) -> Explanation | None:
        if not self.move.captured:
            return None
        line, count = self.exchange.moves, len(self.move.captured)
        if len(line) > 1:
            if self._loses_all():
                return self._said("takes", line, count=count).adding(remark("loses_all", self.side))
            story = Continuation(self.rules, self.position, line).story(self.side)
            return self._said("takes_and_loses", line, taken=story.taken.pieces, given=story.given.pieces)
        takes = self._said("takes" if targets(self.rules, self.after) else "takes_safely", count=count)
        return takes.adding(remark("crowns_too", self.side) if self.move.crowns else None)

    def _why_crown(self) -> Explanation | None:
        if self.move.crowns and self.move.end not in targets(self.rules, self.after):
            return self._said("crowns")
        return None

    def _why_rescue(self) -> Explanation | None:
        threat = exchange_in(self.rules, passed(self.position))
        if threat.swing <= 0:
            return None
        victims, exposed = threat.moves[0].captured, targets(self.rules, self.after)
        if not exposed:
            return self._said("escapes" if self.move.start == victims[0] else "saves", at=victims[0])
        line = self.exchange.moves
        if len(line) > 2 and victims[0] in line[1].captured:
            return self._said("guards", line, victims[0])
        return None

    def _why_swap(self) -> Explanation | None:
        swing, line = self.exchange
        if len(line) == 1:
            return None
        if self._loses_all():
            return self._said("loses_all", line)
        story = Continuation(self.rules, self.position, line).story(self.side)
        swap = self._said("offers_swap", line, taken=story.taken.pieces, given=story.given.pieces)
        if story.given.kings > story.taken.kings:
            return swap
        helps = not swing and lead(self.position, self.side) > 0 and self.score > 0
        return swap.adding(remark("swaps_help", self.side) if helps and swaps_help(self.rules, self.position) else None)

    def _why_only_safe(self) -> Explanation | None:
        return self._said("only_safe") if sum(swing >= 0 for swing in self.swings.values()) == 1 else None

    def _why_threat(self) -> Explanation | None:
        rules, move = self.rules, self.move
        if targets(rules, self.after):
            return None
        threat = exchange_in(rules, passed(self.after))
        victim = threat.moves[0].captured[0] if threat.swing > 0 and threat.moves[0].start == move.end else None
        if victim and victim not in targets(rules, self.position):
            return self._said("attacks", at=victim)
        if not is_king(rules, self.position, move.start) and cannot_be_stopped(rules, self.after, move.end, RUN):
            return self._said("runs")
        return None

    def _why_quiet(self) -> Explanation:
        rules, position, move = self.rules, self.position, self.move
        if targets(rules, self.after):
            return self._said("engine_choice")
        if flies(rules, position, move):
            return self._said("long_diagonal" if takes_long_diagonal(rules, position, move) else "quiet")
        if self.score > 0 and closes_in(rules, position, move):
            return self._said("closes_in")
        if enters_centre(rules, move):
            return self._said("centre")
        if square := backed_up(rules, position, move):
            return self._said("backs_up", at=square)
        return self._said("quiet")
