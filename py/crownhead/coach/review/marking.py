"""The mark that a move earns, and what to say of it."""

from typing import NamedTuple

from crownhead.coach.chances import LOSING, SETTLED, Mark, gravest, standing
from crownhead.coach.choice import advised, best_other, finishes, is_counting, pieces_kept
from crownhead.coach.explain.faults import Faults, naming_kings, swaps_behind
from crownhead.coach.explain.remarks import Explanation, Remark, remark
from crownhead.coach.explain.shots import naming_shot
from crownhead.coach.explain.stories import SOON, Continuation
from crownhead.coach.explain.tactics import exchange_after, gives_away, is_tangled
from crownhead.coach.judge import QUICK, Judge, Judgement, Look, Work
from crownhead.engine.scores import DECISIVE
from crownhead.game import Game
from crownhead.rules.position import Move, Side
from crownhead.rules.variants import Rules

FREE = 15  # a loss of pieces that costs fewer points than this costs nothing
NEAR = 8  # points: a move that is this near the best is as good
LONGEST_SHOWN = 8  # plies: a longer punishment is more than a beginner can follow
UNEXPLAINED = ("weaker", "tips")  # the sentences on a marked move that give no reason
# The reasons that are proved against every defence.
LOSSES = frozenset(
    ("hangs", "ignores_threat", "allows_jump", "loses_exchange", "allows_shot", "trapped", "trapped_on_edge")
) | {"loses_by_force", "loses_at_once"}
MISSES = frozenset(("missed_capture", "missed_shot", "missed_trap", "missed_gain", "missed_finish"))
RESULTS = frozenset(("missed_win", "loses_game", "missed_finish", "loses_at_once"))


class ReviewedMove(NamedTuple):
    """A `move` by a `side`, with its `mark`: None, "inaccuracy", "mistake" or "blunder"."""

    move: Move
    side: Side
    mark: Mark | None
    explanation: Explanation
    before: int  # the mover's score with the best move
    after: int  # and with this one
    better: tuple[Move, ...] = ()  # the line that a marked move falls short of

    @property
    def text(self) -> str:
        """What the review says of it."""
        return self.explanation.text

    @property
    def line(self) -> tuple[Move, ...]:
        """The play that the text tells of, from the position before the move."""
        return self.explanation.line


def is_suspect(judge: Judge, judgement: Judgement) -> bool:
    """Whether a move might be marked, or is a giveaway: either needs a closer look."""
    rules, position = judge.rules, judgement.position
    if is_tangled(rules, position):
        return False
    if judge.scale.mark(judgement.best.score, judgement.played.score) or gives_away(rules, position, judgement.move):
        return True
    if _eases_their_win(rules, judgement):
        return True
    if judgement.cost < LOSING:
        return False
    faults = Faults(rules, judgement)
    loss = faults.loss()
    return bool((loss and len(loss.moves) <= SOON + 1) or faults.miss())


def _eases_their_win(rules: Rules, judgement: Judgement) -> bool:
    """A costly swap by a side that is behind, with some hope left. Its chances are too few for the scale to mark it."""
    has_hope = judgement.cost >= FREE and judgement.best.score > -DECISIVE
    return has_hope and swaps_behind(rules, judgement.position, judgement.move, judgement.best.line[0])


def closer_rival(judge: Judge, game: Game, move: Move, hinted: Look) -> Work[Look | None]:
    """The move to hold another up to. In a quick look it is the hint's, so that the coach has one opinion."""
    judge, position, nodes = judge.at(game), game.position, judge.effort.closer
    if hinted.line[0].effect == move.effect:
        return (yield from best_other(judge, position, move, nodes))
    if game.quiet_plies or is_counting(game):  # the hint's score went by the count of moves
        return (yield from judge.search(position, hinted.line[:1], nodes))
    return hinted


def assess(judge: Judge, game: Game, move: Move, nodes: int) -> Work[ReviewedMove]:
    """Judge one move in the game's position, by a search of this size after it, without knowing what came of it."""
    judge, position = judge.at(game), game.position
    hinted = yield from advised(judge, game)
    played = yield from judge.look_after(position, move, nodes)
    if judge.effort.deep:
        rival = yield from best_other(judge, position, move, nodes)
    else:
        rival = yield from closer_rival(judge, game, move, hinted)
    after = game.copy()
    after.play(move, past_draw=True)
    return (yield from reviewed(judge, Judgement(position, played, rival), is_counting(after), hinted=hinted.line[0]))


def warned(judge: Judge, game: Game, move: Move) -> Work[ReviewedMove | None]:
    """The verdict on a move that is a blunder or gives pieces away, if its harm can be shown on the board.

    The last look is that of a review of the game so far, which must not find the warning wrong.
    """
    judge, position, effort = judge.at(game), game.position, judge.effort
    played = yield from judge.look_after(position, move, effort.first)
    rival = yield from best_other(judge, position, move, effort.first)
    if not (rival and is_suspect(judge, Judgement(position, played, rival))):
        return None
    for nodes in effort.closer, effort.last:
        found = yield from assess(judge, game, move, nodes)
        said = found.explanation
        grave = found.mark is Mark.BLUNDER or (found.mark is not None and said.kind in LOSSES)
        if not (grave and said.shown and 1 < len(said.line) <= LONGEST_SHOWN):
            return None
    return found


def reviewed(
    judge: Judge, judgement: Judgement, counting: bool, least: Mark | None = None, hinted: Move | None = None
) -> Work[ReviewedMove]:
    """While a draw is `counting`, no result is promised. `least` is a mark that the rest of the game has earned it.

    `hinted` is the hint's move, if it was asked for. Only the rest of the game or a deep review may fault it.
    """
    rules, (position, played, rival) = judge.rules, judgement
    move, side, before, after = judgement.move, position.turn, judgement.best.score, played.score
    if rival and is_tangled(rules, position):
        return ReviewedMove(move, side, None, Explanation((remark("tangled", side),), (move,), shown=1), before, after)
    as_hinted = bool(hinted and hinted.effect == move.effect)
    excused = as_hinted and not (least or judge.effort.deep)
    if rival:
        judgement = yield from _charged_for_waste(judge, judgement)
    suspect = bool(judgement.cost and not excused and (least or is_suspect(judge, judgement)))
    judgement = yield from _told(judge, judgement, suspect, counting)
    owned = remark("hard_to_see", side) if as_hinted else None
    if suspect:
        reason = yield from _reason(judge, judgement, counting)
        if mark := gravest(least, _mark(judge, judgement, reason)):
            outlook = None if reason.kind in RESULTS else _outlook(judgement)
            said = naming_kings(rules, position, reason) if reason.shown else reason
            said = naming_shot(rules, position, said, reason.shown)
            return ReviewedMove(
                move, side, mark, said.adding(outlook, owned), before, after, judgement.best.line[:SOON]
            )
    if excused and judgement.cost > NEAR:
        said = Explanation((remark("as_hinted", side),), (move,), shown=1)
    else:
        said = _unmarked(rules, judgement, sure=bool(hinted))
    said = naming_shot(rules, position, said)
    said = naming_kings(rules, position, said) if said.shown else said.adding(owned)
    yield
    return ReviewedMove(move, side, None, said.adding(_outlook(judgement)), before, after)


def _told(judge: Judge, judgement: Judgement, suspect: bool, counting: bool) -> Work[Judgement]:
    """With what the words rest on: the proofs of a result, and for a `suspect` move, lines that show its harm."""
    position, played, rival = judgement
    if suspect and rival:
        played, rival = (yield from judge.continued(position, played)), (yield from judge.continued(position, rival))
    if not counting:
        nodes = min(judge.effort.closer, QUICK.closer if suspect else QUICK.first)
        played = yield from judge.proved(position, played, nodes)
        if rival and (suspect or (played.proved and played.score < 0)):
            rival = yield from judge.proved(position, rival, nodes, best=True)
    return Judgement(position, played, rival)


def _charged_for_waste(judge: Judge, judgement: Judgement) -> Work[Judgement]:
    """In a settled game or a known draw, no score excuses a giveaway. It must soon end the game, or be won back.

    So must one by a side that is losing, unless it is the best move: what it costs may be out of sight.
    """
    position, played, rival = judgement
    if not rival or judgement.cost >= FREE or not gives_away(judge.rules, position, judgement.move):
        return judgement
    if finishes(played) or (played.score > -SETTLED and min(played.score, DECISIVE) - rival.score >= LOSING):
        return judgement
    is_open = abs(played.score) < SETTLED and played.score > min(rival.score, -LOSING)
    if is_open and not judge.engine.is_known_draw(judge.rules, position):
        return judgement
    kept = yield from pieces_kept(judge, position, played)
    kept_otherwise = yield from pieces_kept(judge, position, rival)
    wasted = kept < (0 if rival.score >= DECISIVE else min(0, kept_otherwise))
    return judgement._replace(played=played._replace(score=rival.score - FREE)) if wasted else judgement


def _reason(judge: Judge, judgement: Judgement, counting: bool) -> Work[Explanation]:
    faults = Faults(judge.rules, judgement, judge.repeated)
    for reason in faults.reasons():
        if reason and not (counting and reason.kind in RESULTS - {"missed_finish"}):
            return reason
        yield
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
        mark = None if mark is Mark.INACCURACY or max(abs(before), abs(after)) >= DECISIVE else Mark.INACCURACY
    if mark is Mark.INACCURACY and reason.kind in UNEXPLAINED and not judge.effort.deep:
        mark = None  # a quick search is not sure of so small a difference, and it would teach nothing
    if judgement.cost >= FREE and (reason.kind in LOSSES or gives_away(rules, position, judgement.move)):
        lost = -Continuation(rules, position, reason.line).story(position.turn).profit
        grave, slight = (Mark.BLUNDER, Mark.MISTAKE) if lost > 1 else (Mark.MISTAKE, Mark.INACCURACY)
        return gravest(mark, grave if judgement.cost >= LOSING else slight)
    is_slip = (judgement.cost >= LOSING and reason.kind in MISSES) or _eases_their_win(rules, judgement)
    return gravest(mark, Mark.INACCURACY) if is_slip else mark


def _unmarked(rules: Rules, judgement: Judgement, sure: bool) -> Explanation:
    """No more praise than the searches bear out. Another move is named only if a closer look has made `sure`."""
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
    if judgement.cost > NEAR and sure:
        better = judgement.rival.line[0]
        return Explanation((remark("prefers", side, move=better),), (better,))
    kind = "one_sided" if judgement.cost >= LOSING else "near_best" if judgement.cost else "best"
    return Explanation((remark(kind, side),), (move,), shown=1)


def _outlook(judgement: Judgement) -> Remark | None:
    """Whether the game is won or lost after the move, where that is certain."""
    (_, played, rival), side = judgement, judgement.position.turn
    if not played.proved or len(played.line) == 1:
        return None
    if played.score > 0:
        return remark("still_wins", side)
    return remark("now_lost" if rival and not (rival.proved and rival.score < 0) else "was_lost", side)
