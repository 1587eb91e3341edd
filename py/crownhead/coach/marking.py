"""The mark that a move earns, and what to say of it."""

from typing import NamedTuple

from crownhead.coach.chances import LOSING, SETTLED, Mark, gravest, standing
from crownhead.coach.faults import SOON, Faults
from crownhead.coach.judge import Judge, Judgement, Work
from crownhead.coach.remarks import Explanation, Remark, remark
from crownhead.coach.stories import Continuation
from crownhead.coach.tactics import exchange_after, swings
from crownhead.engine.scores import is_decided
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

FREE = 15  # a loss of pieces that costs fewer points than this costs nothing
NEAR = 8  # points: a move that is this near the best is as good
UNEXPLAINED = ("weaker", "tips")  # the sentences on a marked move that give no reason
# The reasons that are proved against every defence.
LOSSES = frozenset(
    ("hangs", "ignores_threat", "allows_jump", "loses_exchange", "allows_shot", "trapped", "trapped_on_edge")
) | {"loses_by_force", "loses_at_once"}
MISSES = frozenset(("missed_capture", "missed_shot", "missed_trap", "missed_gain", "missed_finish"))
RESULTS = frozenset(("missed_win", "loses_game", "missed_finish", "loses_at_once"))


class ReviewedMove(NamedTuple):
    move: Move
    side: Side
    mark: Mark | None
    explanation: Explanation
    before: int  # the mover's score with the best move
    after: int  # and with this one
    better: tuple[Move, ...] = ()  # the line that a marked move falls short of

    @property
    def text(self) -> str:
        return self.explanation.text

    @property
    def line(self) -> tuple[Move, ...]:
        """The play that the text tells of, from the position before the move."""
        return self.explanation.line


def gives_away(rules: Rules, position: Position, move: Move) -> bool:
    """Whether a move loses pieces at once, and another would lose fewer."""
    swing = exchange_after(rules, position, move).swing
    return swing < 0 and swing < max(swings(rules, position).values())


def is_suspect(judge: Judge, judgement: Judgement) -> bool:
    """Whether a move might be marked, or is a giveaway: either needs a closer look."""
    if gives_away(judge.rules, judgement.position, judgement.move):
        return True
    if judge.scale.mark(judgement.best.score, judgement.played.score):
        return True
    if judgement.cost < LOSING:
        return False
    faults = Faults(judge.rules, judgement)
    loss = faults.loss()
    return bool((loss and len(loss.moves) <= SOON + 1) or faults.miss())


def assess(judge: Judge, position: Position, move: Move, counting: bool = False) -> Work[ReviewedMove]:
    """Judge one move by itself."""
    judgement = yield from judge.compare(position, move, judge.effort.first)
    if judge.effort.closer > judge.effort.first and is_suspect(judge, judgement):
        judgement = yield from judge.compare(position, move, judge.effort.closer)
    return (yield from reviewed(judge, judgement, counting))


def reviewed(judge: Judge, judgement: Judgement, counting: bool, least: Mark | None = None) -> Work[ReviewedMove]:
    """While a draw is `counting`, no result is promised. `least` is a mark that the rest of the game has earned it."""
    position, before, after = judgement.position, judgement.best.score, judgement.played.score
    judgement = yield from _charged_for_waste(judge, judgement)
    if judgement.cost and (least or is_suspect(judge, judgement)):
        played = yield from judge.continued(position, judgement.played)
        judgement = Judgement(position, played, (yield from judge.continued(position, judgement.best)))
        reason = yield from _reason(judge.rules, judgement, counting)
        if mark := gravest(least, _mark(judge, judgement, reason)):
            outlook = None if reason.kind in RESULTS else _outlook(judgement, counting)
            return ReviewedMove(
                judgement.move, position.turn, mark, reason.adding(outlook), before, after, judgement.best.line[:SOON]
            )
    said = _unmarked(judge.rules, judgement).adding(_outlook(judgement, counting))
    yield
    return ReviewedMove(judgement.move, position.turn, None, said, before, after)


def _charged_for_waste(judge: Judge, judgement: Judgement) -> Work[Judgement]:
    """In a settled game the scores are too rough to excuse a giveaway. It must win by force, or be won back.

    So must one by a side that is losing, unless it is the best move: what it costs may be out of sight.
    """
    position, played, rival = judgement
    if not rival or judgement.cost >= FREE or played.score - rival.score >= LOSING:
        return judgement
    if abs(played.score) < SETTLED and played.score > min(rival.score, -LOSING):
        return judgement
    if (is_decided(played.score) and played.score > 0) or not gives_away(judge.rules, position, judgement.move):
        return judgement
    kept = []
    for look in played, rival:
        line = (yield from judge.continued(position, look)).line
        kept.append(Continuation(judge.rules, position, line).profit(position.turn, SOON))
    return (
        judgement._replace(played=played._replace(score=rival.score - FREE)) if kept[0] < min(0, kept[1]) else judgement
    )


def _reason(rules: Rules, judgement: Judgement, counting: bool) -> Work[Explanation]:
    faults = Faults(rules, judgement)
    for reason in faults.reasons():
        if reason and not (counting and reason.kind in RESULTS):
            return reason
        yield
    if faults.exchange.swing < 0 and gives_away(rules, judgement.position, judgement.move):
        said = remark("allows_jump", faults.side, reply=faults.exchange.moves[1], count=-faults.exchange.swing)
        return Explanation((said,), faults.exchange.moves, shown=1)
    tips = standing(judgement.played.score) < 0 <= standing(judgement.best.score)
    return Explanation((remark("tips" if tips else "weaker", faults.side, move=faults.better),), (faults.better,))


def _mark(judge: Judge, judgement: Judgement, reason: Explanation) -> Mark | None:
    """The gravest of what the move does to the chances, to the result and to the pieces."""
    rules, position = judge.rules, judgement.position
    before, after = judgement.best.score, judgement.played.score
    mark = judge.scale.mark(before, after)
    if mark and standing(before) > standing(after) and judgement.cost >= LOSING:
        mark = gravest(mark, Mark.BLUNDER if standing(before) == 0 or after <= 0 else Mark.MISTAKE)
    elif mark and standing(before) == standing(after) != 0 and reason.kind not in LOSSES | MISSES:
        # The result stands and nothing is proved, so the scores may differ only by how far the searches saw.
        mark = None if mark is Mark.INACCURACY or is_decided(before) or is_decided(after) else Mark.INACCURACY
    if mark is Mark.INACCURACY and reason.kind in UNEXPLAINED and not judge.effort.deep:
        mark = None  # a quick search is not sure of so small a difference, and it would teach nothing
    if judgement.cost >= FREE and (reason.kind in LOSSES or gives_away(rules, position, judgement.move)):
        lost = -Continuation(rules, position, reason.line).story(position.turn).profit
        grave, slight = (Mark.BLUNDER, Mark.MISTAKE) if lost > 1 else (Mark.MISTAKE, Mark.INACCURACY)
        return gravest(mark, grave if judgement.cost >= LOSING else slight)
    return gravest(mark, Mark.INACCURACY) if judgement.cost >= LOSING and reason.kind in MISSES else mark


def _unmarked(rules: Rules, judgement: Judgement) -> Explanation:
    """No more praise than the searches bear out."""
    position, move, side = judgement.position, judgement.move, judgement.position.turn
    if not judgement.rival:
        return Explanation((remark("forced", side),), (move,), shown=1)
    if judgement.played.score - judgement.rival.score >= LOSING and judgement.played.score > 0 and not move.captured:
        line = Continuation(rules, position, judgement.played.line)
        gain, other = line.gain(side, SOON), Continuation(rules, position, judgement.rival.line)
        if gain and other.profit(side, SOON) < gain.profit and line.is_forced(gain, 1):
            found = Explanation((remark("well_found", side, count=gain.profit),), gain.moves, shown=1)
            return found.adding(remark("by_sacrifice", side) if gain.moves[1].captured else None)
    swing, moves = exchange_after(rules, position, move)
    if swing < 0:
        kind = "sacrifices" if gives_away(rules, position, move) else "could_not_avoid"
        return Explanation((remark(kind, side, count=-swing),), moves, shown=1)
    if judgement.cost > NEAR:
        better = judgement.rival.line[0]
        return Explanation((remark("prefers", side, move=better),), (better,))
    return Explanation((remark("near_best" if judgement.cost else "best", side),), (move,), shown=1)


def _outlook(judgement: Judgement, counting: bool) -> Remark | None:
    """Whether the game is won or lost after the move, where that is certain."""
    side, before, after = judgement.position.turn, judgement.best.score, judgement.played.score
    if counting or not is_decided(after) or len(judgement.played.line) == 1:
        return None
    if after > 0:
        return remark("still_wins", side)
    return remark("was_lost" if is_decided(before) and before < 0 else "now_lost", side)
