"""The faults that reviews prove, each under one theme."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from operator import attrgetter

from crownhead.coach.chances import LENIENT, LOSING, SETTLED
from crownhead.coach.choice import is_counting
from crownhead.coach.diagnosis.weaknesses import Fault, Theme, Weakness, weaknesses_of
from crownhead.coach.explain.faults import swaps_behind
from crownhead.coach.explain.landmarks import leaves_back_row
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.judge import QUICK, Look, Work, finish
from crownhead.coach.review.marking import MISSES, NEAR, ReviewedMove
from crownhead.coach.review.report import Review, review_game
from crownhead.engine.scores import DECISIVE
from crownhead.game import Game
from crownhead.notation.squares import excerpt
from crownhead.rules.position import Move, Side
from crownhead.text import say

# The review's reasons that are proved against every defence.
_PROVED = {
    **dict.fromkeys(("hangs", "ignores_threat", "allows_jump", "loses_exchange"), Theme.HANGING),
    "allows_shot": Theme.ALLOWED_SHOT,
    **dict.fromkeys(("trapped", "trapped_on_edge", "loses_by_force"), Theme.TRAPPED),
    "missed_shot": Theme.MISSED_SHOT,
    **dict.fromkeys(("missed_capture", "missed_trap", "missed_gain"), Theme.MISSED_PIECE),
    **dict.fromkeys(("missed_crown", "missed_run"), Theme.MISSED_KING),
}
_OF_THE_BACK_ROW = "leaves_back_row", "allows_king", "allows_slow_king", "allows_king_later"
LEAST_COST = LENIENT.drops[0]  # that of the least mark


def diagnose(games: Iterable[tuple[Game | Review, Side | str]]) -> list[Weakness]:
    """What keeps costing a player games, the gravest first. Give pairs of a game and their side, the oldest first.

    Each game is reviewed, unless its review is given in its place. A weakness takes three faults, and one at least in a
    quarter of the games. Anything but such pairs is a ValueError.
    """
    if isinstance(games, str | bytes) or not isinstance(games, Iterable):
        raise ValueError(say("diagnosis.not_games", value=excerpt(repr(games))))
    pairs: Iterable[tuple[Game | Review, Side]] = (_checked(pair, number) for number, pair in enumerate(games, 1))
    if isinstance(games, Collection):  # a slip in the last is told at once
        pairs = list(pairs)
    return weaknesses_of(faults_of(review_game(game) if isinstance(game, Game) else game, side) for game, side in pairs)


def _checked(pair: object, number: int) -> tuple[Game | Review, Side]:
    match pair:
        case (Game() | Review(done=True) as game, side):
            if not isinstance(side, str) or side.lower() not in tuple(Side):
                raise ValueError(say("diagnosis.bad_side", number=number, value=excerpt(repr(side))))
            return game, Side(side.lower())
    raise ValueError(say("diagnosis.not_a_pair", number=number, value=excerpt(repr(pair))))


def faults_of(review: Review, side: Side) -> list[Fault]:
    """They can be pickled, and are all that `weaknesses_of` needs of a game."""
    return finish(find_faults(review, side))


def find_faults(review: Review, side: Side) -> Work[list[Fault]]:
    faults = []
    for ply in review.marked(side):
        game, marked = review.games[ply], review.moves[ply]
        theme = _theme(game, marked)
        if theme is not Theme.HANGING and (yield from _spoils_ending(review, game, marked)):
            theme = Theme.SPOILED_ENDING
        if theme:
            cost = max(LENIENT.drop(marked.before, marked.after), LEAST_COST)
            faults.append(Fault(theme, ply, game.fen, str(marked.move), str(marked.better[0]), cost, marked.text))
    return faults


def _theme(game: Game, marked: ReviewedMove) -> Theme | None:
    """What is done in a settled game or a dead draw costs nothing, and says little of a player."""
    rules, position, move, better = game.rules, game.position, marked.move, marked.better[0]
    if marked.before <= -DECISIVE or marked.after >= SETTLED or marked.before - marked.after <= NEAR:
        return None
    # What is lost by force after the swap is what the swap costs.
    if marked.explanation.kind not in MISSES and swaps_behind(rules, position, move, better):
        return Theme.EXCHANGE_BEHIND
    if proved := _proved_theme(marked.explanation):
        return proved if marked.before > -SETTLED else None
    if marked.explanation.kind == "opens_back_row":  # even if another guard could have gone safely
        return Theme.BACK_ROW
    if marked.before >= LOSING:  # then the cost is the win that was missed, whichever man moved instead
        return None
    leaves = leaves_back_row(rules, position, move) and not leaves_back_row(rules, position, better)
    # Later on the back row has to move, so the review must find the harm in that.
    is_early = 2 * (position.own & ~position.kings).bit_count() > rules.board.men_a_side
    is_to_blame = is_early or marked.explanation.kind in _OF_THE_BACK_ROW
    return Theme.BACK_ROW if leaves and is_to_blame and not move.captured else None


def _proved_theme(said: Explanation) -> Theme | None:
    if said.kind == "loses_at_once" and said.line[1].captured:
        return Theme.HANGING
    if said.kind == "loses_by_force" and _has_shot(said.line[1:]):
        return Theme.ALLOWED_SHOT
    return Theme.MISSED_SHOT if said.kind == "missed_gain" and _has_shot(said.line) else _PROVED.get(said.kind)


def _has_shot(line: Sequence[Move]) -> bool:
    """Whether its first mover, at some point, offers pieces and takes more in the jumps that follow."""
    for ply in range(0, len(line), 2):
        taken = [len(move.captured) for move in takewhile(attrgetter("captured"), line[ply + 1 :])]
        if not line[ply].captured and sum(taken[1::2]) > sum(taken[::2]):
            return True
    return False


def _spoils_ending(review: Review, game: Game, marked: ReviewedMove) -> Work[bool]:
    """Whether a third of the pieces are left at most, and a win that can be proved is gone."""
    is_ending = 3 * (game.position.own | game.position.enemy).bit_count() <= 2 * game.rules.board.men_a_side
    if not (is_ending and marked.after < LOSING < marked.before) or is_counting(game):
        return False
    better = Look(marked.before, marked.better)
    return (yield from review.judge.at(game).proved(game.position, better, QUICK.closer)).proved
