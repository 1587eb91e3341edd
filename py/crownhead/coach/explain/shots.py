"""The shots that have names, the games whose players use each name, and which one a line of play is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from crownhead.coach.explain import shot_patterns as patterns
from crownhead.coach.explain.remarks import NAMED, Explanation, remark
from crownhead.coach.explain.shot_patterns import Play
from crownhead.coach.explain.stories import HORIZON, Continuation
from crownhead.coach.explain.tactics import Proof, TangledError, choices, exchange_in, lead, targets
from crownhead.packs import pack_of
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules

ENGLISH, INTERNATIONAL, RUSSIAN = ("english",), ("international",), ("russian", "brazilian")
EVERY_GAME: tuple[str, ...] = ()


class Shot(NamedTuple):
    name: str
    moves: tuple[Move, ...]  # from the winner's first to their last jump


class _Kind(NamedTuple):
    fits: Callable[[Play], bool]
    games: tuple[str, ...]
    least: int | None = 1  # the pieces that it must win. With None it wins a king, at whatever cost
    forced: bool = True  # whether it must win against every defence


# A line gets the first name that fits, so the particular come before the general.
_COMBINATIONS = (
    _Kind(patterns.turkish, INTERNATIONAL + RUSSIAN, least=None),
    _Kind(patterns.raphael, INTERNATIONAL, least=0),
    _Kind(patterns.royal, INTERNATIONAL),
    _Kind(patterns.philippe, INTERNATIONAL),
    _Kind(patterns.napoleon, INTERNATIONAL),
    _Kind(patterns.bomb, INTERNATIONAL),
    _Kind(patterns.heel, INTERNATIONAL),
    _Kind(patterns.haarlem, INTERNATIONAL),
    _Kind(patterns.stick, INTERNATIONAL),
    _Kind(patterns.ricochet, INTERNATIONAL),
    _Kind(patterns.in_and_out, ENGLISH),
    _Kind(patterns.rebound, ENGLISH),
    _Kind(patterns.slip, ENGLISH),
    _Kind(patterns.double_corner, ENGLISH),
    _Kind(patterns.breather, RUSSIAN),
    _Kind(patterns.sieve, RUSSIAN),
    _Kind(patterns.three_for_two, EVERY_GAME),
    _Kind(patterns.two_for_one, EVERY_GAME),
)
_ATTACKS = (
    _Kind(patterns.breeches, ENGLISH),
    _Kind(patterns.fork, ENGLISH),
    _Kind(patterns.squeeze, ENGLISH, forced=False),  # it names the threat, which the piece may run from
    _Kind(patterns.steal, ENGLISH),
    _Kind(patterns.throwback, RUSSIAN, least=0),
    _Kind(patterns.raspor, RUSSIAN),
    _Kind(patterns.lyubki, RUSSIAN),
    _Kind(patterns.stolbnyak, RUSSIAN),
    _Kind(patterns.rozhon, RUSSIAN),
)


def _known_in(rules: Rules, kinds: Sequence[_Kind]) -> list[_Kind]:
    """Where a gift may be declined there are no shots."""
    game = pack_of(rules)
    return [kind for kind in kinds if (game in kind.games or kind.games == EVERY_GAME) and not rules.captures_optional]


def shots_of(rules: Rules) -> tuple[str, ...]:
    """The names that a game's tradition has, from the general to the particular."""
    return tuple(kind.fits.__name__ for kinds in (_COMBINATIONS, _ATTACKS) for kind in _known_in(rules, kinds)[::-1])


def naming_shot(rules: Rules, position: Position, said: Explanation, first: int = 0) -> Explanation:
    """Add the name of the shot that an explanation's line shows, from its `first` ply on."""
    shot = shot_in(rules, Continuation(rules, position, said.line[:first]).positions[-1], said.line[first:])
    return said.adding(shot and remark(NAMED, position.turn, shot=shot.name, game=rules.variant))


def shot_in(rules: Rules, position: Position, moves: Sequence[Move]) -> Shot | None:
    """The named shot that a line begins with, for the side to move. None unless it is sure."""
    with suppress(TangledError):
        for play in _plays(rules, position, moves[:HORIZON]):
            profit = _profit(play)
            for kind in _known_in(rules, _COMBINATIONS if play.key == play.last else _ATTACKS):
                if (kind.least is None or profit >= kind.least) and kind.fits(play) and _holds(play, kind):
                    return Shot(kind.fits.__name__, play.moves)
            if profit > 0:  # what follows is another story
                break
    return None


def _plays(rules: Rules, position: Position, moves: Sequence[Move]) -> Iterator[Play]:
    """The line up to each jump that may be its point: one after which the winner has no other at once."""
    for last in range(2, len(moves), 2):
        if moves[last].captured:
            play = Play(rules, position, moves[: last + 1])
            if len(exchange_in(rules, play.positions[-1]).moves) <= 1:
                yield play
            if play.key < play.last:
                return


def _profit(play: Play) -> int:
    """The pieces won, once any recapture is over. To end the game counts as one, and men that cost a king as none."""
    rules, end = play.rules, play.positions[-1]
    if not choices(rules, end):
        return max(1, play.story(play.side).profit)
    story = Continuation(rules, play.positions[0], play.moves + exchange_in(rules, end).moves).story(play.side)
    return story.profit if story.taken.worth(rules) > story.given.worth(rules) else min(story.profit, 0)


def _holds(play: Play, kind: _Kind) -> bool:
    """Whether each other defence along the way is proved to lose too."""
    rules, side = play.rules, play.side
    needed = lead(play.positions[0], side) + (1 if kind.least is None else kind.least)
    proof = Proof(rules, side, dict(zip(play.positions, play.moves, strict=False)))

    def loses(position: Position, defence: Move) -> bool:
        after = position.after(defence, rules.board)
        if kind.least is None and after.kings & rules.board.bit[defence.end] and defence.end in targets(rules, after):
            return True
        return proof.wins(after, needed - lead(after, side))

    return not kind.forced or all(
        loses(position, other)
        for position, reply in zip(play.positions[1::2], play.replies, strict=False)
        for other in choices(rules, position)
        if other.effect != reply.effect
    )
