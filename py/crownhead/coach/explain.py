"""Why a move is bad or good, in a sentence that is true of the engine's own line."""

from typing import NamedTuple

from crownhead.coach.judge import Judgement, Look, choices
from crownhead.coach.stories import Haul, Line, Story, targets
from crownhead.engine.scores import is_decided, plies_to_end
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules
from crownhead.text import say

# The lesson that goes with each kind of sentence. The guide teaches English draughts, but these hold everywhere.
LESSONS = {
    "hangs": "overlooking-a-jump",
    "missed_capture": "overlooking-a-jump",
    "loses_exchange": "overlooking-a-jump",
    "allows_shot": "two-for-one",
    "allows_slow_shot": "two-for-one",
    "trapped_on_edge": "crowding-the-edges",
    "opens_back_row": "opening-the-back-row",
    "allows_king": "crown-first",
    "allows_slow_king": "crown-first",
    "missed_shot": "two-for-one",
    "missed_exchange": "two-for-one",
    "missed_king": "crown-first",
    "loses_game": "winning",
    "missed_win": "three-kings-against-two",
    "lost_ending": "holding-a-draw",
}
VAGUE = ("weaker", "better")  # the sentences that give no reason
AT_ONCE = 4  # plies


class Explanation(NamedTuple):
    kind: str
    text: str
    line: tuple[Move, ...]  # it starts in the position before the move, and ends where the sentence does

    @property
    def lesson(self) -> str | None:
        return LESSONS.get(self.kind)


def explain_mistake(rules: Rules, judgement: Judgement) -> Explanation:
    position, side = judgement.position, judgement.position.turn
    played, best = (Line(rules, position, look.line) for look in (judgement.played, judgement.best))
    loss, missed = played.gain(side.other), best.gain(side)
    if loss and best.profit(side, len(loss.moves)) > -loss.profit:
        return _explain_loss(played, loss)
    if missed and played.profit(side, len(missed.moves)) < missed.profit:
        return _explain_gain("missed", best, missed)
    if (plies := plies_to_end(judgement.played.score)) and judgement.played.score < 0 < len(played.moves) - plies:
        return _sentence("loses_game", played.story(side.other, len(played.moves)))

    king = played.crowning(side.other)
    if king and not best.crowning(side.other):
        back_row = rules.board.dark_back_row | rules.board.light_back_row
        left_it_open = king.moves[-1].end == judgement.move.start and rules.board.bit[judgement.move.start] & back_row
        was_man = not position.kings & rules.board.bit[judgement.move.start]
        kind = "allows_king" if len(king.moves) <= AT_ONCE else "allows_slow_king"
        return _sentence("opens_back_row" if left_it_open and was_man else kind, king, rules, reply=king.moves[1])
    king = best.crowning(side)
    if king and not played.crowning(side):
        return _sentence("missed_king", king, rules)

    first = best.story(side, 1)
    if is_decided(judgement.best.score) and judgement.best.score > 0 and judgement.played.score <= 0:
        return _sentence("missed_win", first)
    if is_decided(judgement.played.score) and judgement.played.score < 0:
        return _sentence("lost_ending", first)
    return _sentence("better" if played.story(side, AT_ONCE).given.pieces else "weaker", first)


def explain_best(rules: Rules, position: Position, best: Look, *, only_good_move: bool) -> Explanation:
    """The reason for a hint."""
    line, side = Line(rules, position, best.line), position.turn
    move, first = best.line[0], line.story(side, 1)
    if len(choices(rules, position)) == 1:
        return _sentence("only_jump" if move.captured else "only_move", first)
    if gain := line.gain(side):
        return _explain_gain("hint", line, gain)
    threats = [threat.captured for threat in choices(rules, position._replace(turn=side.other)) if threat.captured]
    if threats and not targets(rules, line.positions[1]):
        return _sentence("saves", first, squares=rules.square_name(max(threats, key=len)[0]))
    if king := line.crowning(side):
        return _sentence("crowns" if len(king.moves) == 1 else "hint_king", king, rules)
    if only_good_move:
        return _sentence("only_good", first)
    if line.gain(side.other):
        return _sentence("best_defence", first)
    if move.captured or (len(best.line) > 1 and best.line[1].captured):
        trade = next((story for plies in (2, 3) if _is_trade(story := line.story(side, plies))), None)
        return _sentence("trades", trade) if trade else _sentence("engine_choice", first)
    if targets(rules, line.positions[1]):
        return _sentence("engine_choice", first)
    return _sentence("centre" if _nears_centre(rules, move) else "safe", first)


def _explain_loss(line: Line, story: Story) -> Explanation:
    rules, (move, reply, *rest) = line.rules, story.moves
    if reply.captured:
        return _sentence("loses_exchange" if story.given.pieces else "hangs", story, reply=reply)
    if not story.given.pieces and len(story.moves) == 4 and (square := line.trapped(1)):
        on_edge = square == move.end and rules.board.place[square][1] in (0, rules.size - 1)
        kind = "trapped_on_edge" if on_edge else "trapped"
        return _sentence(kind, story, reply=reply, squares=rules.square_name(square))
    if rest[0].captured and not move.captured:
        return _sentence("allows_shot", story, reply=reply)
    return _sentence("allows_slow_shot" if story.given.pieces else "loses_slowly", story, reply=reply)


def _explain_gain(prefix: str, line: Line, story: Story) -> Explanation:
    if story.moves[0].captured:
        kind = "exchange" if story.given.pieces else "capture" if len(story.moves) == 1 else "slow"
    elif story.moves[1].captured:
        kind = "shot"
    elif not story.given.pieces and len(story.moves) == 3 and (square := line.trapped(0)):
        return _sentence(f"{prefix}_trap", story, squares=line.rules.square_name(square))
    else:
        kind = "exchange" if story.given.pieces else "slow"
    return _sentence(f"{prefix}_{kind}", story)


def _is_trade(story: Story) -> bool:
    return story.taken.pieces == story.given.pieces > 0


def _nears_centre(rules: Rules, move: Move) -> bool:
    """Whether a piece enters the middle: the two central rows, away from the two outer columns on each side."""

    def central(square: int) -> bool:
        row, column = rules.board.place[square]
        return abs(2 * row + 1 - rules.size) == 1 and 2 <= column < rules.size - 2

    return central(move.end) and not central(move.start)


def _in_words(number: int) -> str:
    return say(f"coach.number_{number}") if 1 <= number <= 8 else str(number)


def _haul(haul: Haul) -> str:
    noun = "men" if not haul.kings else "kings" if not haul.men else "pieces"
    return say(f"coach.{noun}", count=haul.pieces, number=_in_words(haul.pieces))


def _sentence(kind: str, story: Story, rules: Rules | None = None, **values: object) -> Explanation:
    """`rules` are needed where the sentence names the square on which the story ends."""
    text = say(
        f"coach.{kind}",
        side=story.side,
        other=story.side.other,
        move=story.moves[0],
        taken=_haul(story.taken),
        given=_haul(story.given),
        count=story.given.pieces,
        turns=_in_words((len(story.moves) + 1) // 2),
        square=rules and rules.square_name(story.moves[-1].end),
        **values,
    )
    return Explanation(kind, text, story.moves)
