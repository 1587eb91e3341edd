"""Advice during a game: a hint, and what a bad move allows."""

from typing import NamedTuple

from crownhead.coach.chances import SETTLED, Mark
from crownhead.coach.judge import Judge, Look, Work, finish
from crownhead.coach.marking import LOSSES, assess, gives_away
from crownhead.coach.merits import explain_best
from crownhead.coach.remarks import Explanation, remark
from crownhead.coach.review import is_counting, opening_plies
from crownhead.coach.tactics import choices, swings
from crownhead.engine.player import Engine
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.text import say

HINT_NODES, FORCED_NODES = 150_000, 20_000
LONGEST_SHOWN = 8  # plies: a longer punishment is more than a beginner can follow


class Advice(NamedTuple):
    move: Move
    explanation: Explanation

    @property
    def text(self) -> str:
        return self.words()

    @property
    def line(self) -> tuple[Move, ...]:
        """The play that the text tells of, starting with the move."""
        return self.explanation.line

    def words(self, plain: bool = False) -> str:
        play = remark("play", self.explanation.remarks[0].side, move=self.move)
        return f"{play.words(plain)} {self.explanation.words(plain)}"


def hint(game: Game) -> Advice:
    """A good move and the reason for it, as the page gives them. A finished game is a ValueError."""
    return finish(find_hint(Engine(), game))


def find_hint(engine: Engine, game: Game) -> Work[Advice]:
    if not isinstance(game, Game):
        raise ValueError(say("engine.not_a_game", value=repr(game)))
    game, rules, position = game.copy(), game.rules, game.position
    look = yield from _best(engine, game, choices(rules, position))
    # A lost game may last longest if pieces are thrown away, but it is no way to hope for a slip.
    # And where a draw is at hand, a move that throws them away may only be the first of many equals.
    lost = look.score <= -SETTLED
    if (lost or look.score == 0) and gives_away(rules, position, look.line[0]):
        nets = swings(rules, position)
        safe = yield from _best(engine, game, [move for move in nets if nets[move] >= min(0, max(nets.values()))])
        look = safe if lost or safe.score >= 0 else look
    if _ends_in_a_draw(game, move := look.line[0]):  # there will be no reply to tell of
        return Advice(move, Explanation((remark("engine_choice", position.turn),), (move,)))
    look = yield from Judge(engine, rules).continued(position, look)
    return Advice(look.line[0], (yield from explain_best(rules, position, look, is_counting(game))))


def _ends_in_a_draw(game: Game, move: Move) -> bool:
    after = game.copy()
    after.play(move)
    return after.outcome is not None and after.outcome.winner is None


def _best(engine: Engine, game: Game, moves: list[Move]) -> Work[Look]:
    """This search sees the game's past, so that following hints does not go round in circles."""
    thought = engine.analyse(game, lines=1, nodes=HINT_NODES if len(moves) > 1 else FORCED_NODES, among=moves)
    found = yield from thought.slices()
    return Look(found.score, found.line)


def find_punishment(engine: Engine, game: Game) -> Work[Explanation | None]:
    """What the last move allows, if it is a blunder or gives pieces away, and that can be shown on the board."""
    if len(game.moves) <= opening_plies(game):
        return None
    found = yield from assess(Judge(engine, game.rules), game.positions[-2], game.moves[-1], is_counting(game))
    explanation = found.explanation
    grave = found.mark is Mark.BLUNDER or (found.mark is not None and explanation.kind in LOSSES)
    return explanation if grave and explanation.shown and len(explanation.line) <= LONGEST_SHOWN else None
