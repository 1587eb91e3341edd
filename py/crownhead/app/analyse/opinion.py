"""What the engine thinks of the position on show."""

from functools import partial
from math import exp
from typing import TypedDict

from crownhead.app.host import Host
from crownhead.app.scheduler import Steps
from crownhead.app.share import line_text
from crownhead.coach.explain.stories import Continuation
from crownhead.engine.player import Engine
from crownhead.engine.scores import DRAWISH, MAN, is_decided, plies_to_end
from crownhead.engine.search.thought import Found
from crownhead.engine.tablebase.endgame import Verdict, probe, prove
from crownhead.game import Game
from crownhead.rules.position import Move, Side
from crownhead.text import say, separated

LINES = 3
SECONDS = 10  # and then it rests, until it is asked to go deeper
DEEPER_SECONDS = 300
LINE_PLIES = 10


class Score(TypedDict):
    side: Side | None
    score: str
    meaning: str


class Suggestion(Score):
    leader: str  # the side that is ahead, by name
    move: str
    text: str


class EngineView(TypedDict):
    share: float | None  # how much of the evaluation bar is Dark's
    depth: str
    deeper: bool
    lines: list[Suggestion]
    verdict: str  # of the endgame tables
    book: list[Suggestion]


class Opinion:
    """It belongs to one position, and is dropped with it."""

    def __init__(self, host: Host, game: Game, ply: int) -> None:
        self._host, self._game, self._ply = host, game, ply
        self.lines: list[Found] = []
        self._can_go_deeper = False
        self._proved: Verdict | None = None

    def think(self, seconds: float = SECONDS) -> Steps[None]:
        thought, self._can_go_deeper = self._host.engine.analyse(self._game, lines=LINES, seconds=seconds), False
        self._proved = self._proved or (yield from prove(self._game))
        lacks_tables = partial(self._host.assets.is_missing, "tables", self._game.rules)
        began_without = lacks_tables()
        while not thought.done:
            if began_without and not lacks_tables():
                return (yield from self.think(seconds))
            thought.advance()
            self.lines = [as_read(self._host.engine, self._game, line) for line in thought.lines if line.depth]
            yield None
        self._can_go_deeper = seconds < DEEPER_SECONDS

    def view(self) -> EngineView:
        game, engine, best = self._game, self._host.engine, next(iter(self.lines), None)
        winner = game.outcome and game.outcome.winner
        known = None if game.outcome else self._proved or probe(game.rules, game.position, game)
        return {
            "share": float(winner is Side.DARK) if winner else best and self._dark_share(best.score),
            "depth": depth_text(best.depth, best.nodes) if best else "",
            "deeper": self._can_go_deeper and not (best and plies_to_end(best.score)),
            "lines": [self._suggestion(line.score, line.line) for line in self.lines],
            "verdict": verdict_text(known, game.turn) if known else "",
            "book": [self._suggestion(score, (move,)) for move, score in engine.book_moves(game)],
        }

    def _dark_share(self, score: int) -> float:
        """A man ahead fills about three quarters."""
        share = float(score > 0) if is_decided(score) else 0.04 + 0.92 / (1 + exp(-1.2 * score / MAN))
        return round(share if self._game.turn is Side.DARK else 1 - share, 3)

    def _suggestion(self, score: int, moves: tuple[Move, ...]) -> Suggestion:
        text = line_text(moves[:LINE_PLIES], self._ply)
        said = score_view(score, self._game.turn)
        return {**said, "leader": said["side"].label if said["side"] else "", "move": str(moves[0]), "text": text}


def as_read(engine: Engine, game: Game, found: Found) -> Found:
    """In a known draw the search favours the side that can hope for a slip, which is no advantage to show."""
    positions = Continuation(game.rules, game.position, found.line).positions
    is_drawn = abs(found.score) <= DRAWISH and engine.is_known_draw(game.rules, positions[-1])
    return found._replace(score=0) if is_drawn else found


def verdict_text(verdict: Verdict, turn: Side) -> str:
    winner = {"win": turn, "loss": turn.other}.get(verdict.result)
    return say("analyse.tables_win", side=winner) if winner else say("analyse.tables_draw")


def score_view(score: int, turn: Side) -> Score:
    """A score as whose advantage it is and how large, which needs no sign to be learned."""
    if score == 0:
        return {"side": None, "score": f"0{say('language.decimal')}00", "meaning": say("analyse.even")}
    side, plies = turn if score > 0 else turn.other, plies_to_end(score)
    if plies is not None:
        moves = (plies + 1) // 2
        text, meaning = say("analyse.win_in", count=moves), say("analyse.wins_in", side=side, count=moves)
    elif is_decided(score):
        text, meaning = say("analyse.win"), say("analyse.wins", side=side)
    else:
        men = f"{abs(score) / MAN:.2f}".replace(".", say("language.decimal"))
        text, meaning = f"+{men}", say("analyse.ahead", side=side, men=men)
    return {"side": side, "score": text, "meaning": meaning}


def depth_text(depth: int, nodes: int) -> str:
    rounded = say("analyse.millions", count=round(nodes / 1e6, 1)) if nodes >= 1e5 else separated(nodes)
    return say("analyse.depth", depth=depth, nodes=rounded)
