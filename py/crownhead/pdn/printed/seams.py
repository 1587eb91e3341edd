"""Whether text that was cut in two is two games or one, as far as playing it can tell."""

from copy import copy

from crownhead.pdn.inference import candidates, guise_of
from crownhead.pdn.replay import replay
from crownhead.pdn.scanner import absorb, weighed
from crownhead.pdn.tokens import SURE, RawGame, opens_a_game
from crownhead.rules.variants import Rules

_PLAINLY_A_GAME = 8  # legal plies from the start
_MOST_SEAMS = 20  # in one game. Each is tried by playing the whole of it again


def mended(game: RawGame, rest: RawGame, rules: Rules | None) -> RawGame | None:
    """The two as one game, if that is the better reading."""
    if game.seams == _MOST_SEAMS or not rest.opening:
        return None
    was_ended = rest.follows == "result"
    if was_ended and (rest.opening[:1] == game.opening[:1] or (game.result != "*" and opens_a_game(rest.opening[0]))):
        return None
    try:
        alone, is_whole = _reach(rest, rules)
        if alone >= _PLAINLY_A_GAME and was_ended:
            return None
        both = copy(game)
        both.tokens, both.inside, both.faults = list(game.tokens), dict(game.inside), list(game.faults)
        absorb(both, rest)
        weighed(both)
        both.seams += 1
        is_told = bool(rest.leans) and next(iter(rest.leans.values())).weight != SURE
        if not was_ended and (is_told or not is_whole) and alone < _PLAINLY_A_GAME:
            return both
        gain = _reach(both, rules)[0] - _reach(game, rules)[0]
        # On a tie the standard's terminator stands, unless it would bring in another variant.
        holds = was_ended and (not gain or guise_of(game, rules).squares == guise_of(rest, rules).squares)
    except ValueError:  # rules that we do not play
        return None
    return both if gain > alone or (gain == alone and not holds) else None


def _reach(game: RawGame, rules: Rules | None) -> tuple[int, bool]:
    """The most plies that any likely rules can play, and whether that is all of them."""
    best = 0
    for dialect in candidates(guise_of(game, rules), game):
        _, whole, plies = replay(game, dialect)
        if whole:
            return plies, True
        best = max(best, plies)
    return best, False
