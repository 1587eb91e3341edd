"""What the engine thinks of the position on show."""

from math import exp

from crownhead.app.host import Host, Json
from crownhead.engine.scores import MAN, is_decided, plies_to_end
from crownhead.engine.thought import Found
from crownhead.game import Game
from crownhead.records.tree import move_number
from crownhead.rules.position import Move, Side
from crownhead.text import say

LINES = 3
SECONDS = 10  # and then it rests, until it is asked to go deeper
DEEPER_SECONDS = 300
LINE_PLIES = 10
REDRAW_SECONDS = 0.25


class Opinion:
    """It belongs to one position, and is dropped with it."""

    def __init__(self, host: Host, game: Game, ply: int, seconds: float = SECONDS) -> None:
        self._host = host
        self._game, self._ply = game, ply
        self._thought = host.engine.analyse(game, lines=LINES, seconds=seconds)
        self._drawn = host.seconds() - REDRAW_SECONDS
        self.can_go_deeper = seconds < DEEPER_SECONDS
        self.lines: list[Found] = []
        self.advance()

    @property
    def done(self) -> bool:
        return self._thought.done

    def advance(self) -> bool:
        """Search one slice. Say whether there is something new to show."""
        if not self._thought.advance() and self._host.seconds() - self._drawn < REDRAW_SECONDS:
            return False
        before, self.lines = self.lines, [line for line in self._thought.lines if line.depth]
        self._drawn = self._host.seconds()
        return self.done or [line._replace(nodes=0) for line in before] != [
            line._replace(nodes=0) for line in self.lines
        ]

    @property
    def dark_share(self) -> float | None:
        """How much of the evaluation bar is Dark's. A man ahead fills about three quarters."""
        if not self.lines:
            return None
        score = self.lines[0].score
        share = float(score > 0) if is_decided(score) else 0.04 + 0.92 / (1 + exp(-1.2 * score / MAN))
        return round(share if self._game.turn is Side.DARK else 1 - share, 3)

    def view(self) -> Json:
        best = self.lines[0] if self.lines else None
        return {
            "depth": say("analyse.depth", depth=best.depth, nodes=_rounded(best.nodes)) if best else "",
            "deeper": self.done and self.can_go_deeper and not (best and plies_to_end(best.score)),
            "lines": [
                score_view(line.score, self._game.turn) | {"move": str(line.move), "text": self._numbered(line.line)}
                for line in self.lines
            ],
        }

    def _numbered(self, moves: tuple[Move, ...]) -> str:
        return " ".join(
            f"{move_number(ply)}\u00a0{move}" if ply == self._ply or ply % 2 == 0 else str(move)
            for ply, move in enumerate(moves[:LINE_PLIES], self._ply)
        )


def knowledge_view(host: Host, game: Game) -> Json:
    """What needs no search: the endgame tables' verdict, and the opening book's moves."""
    if not host.settings["analysis_engine"] or game.outcome:
        return {"verdict": None, "book": []}
    verdict = host.engine.probe(game)
    winner = verdict and {"win": game.turn, "loss": game.turn.other}.get(verdict.result)
    return {
        "verdict": say("analyse.tables_win", side=winner) if winner else verdict and say("analyse.tables_draw"),
        "book": [score_view(score, game.turn) | {"move": str(move)} for move, score in host.engine.book_moves(game)],
    }


def score_view(score: int, turn: Side) -> Json:
    """A score as whose advantage it is and how large, which needs no sign to be learned."""
    if score == 0:
        return {"side": None, "score": "0.00", "meaning": say("analyse.even")}
    side, plies = turn if score > 0 else turn.other, plies_to_end(score)
    if plies is not None:
        moves = (plies + 1) // 2
        text, meaning = say("analyse.win_in", count=moves), say("analyse.wins_in", side=side, count=moves)
    elif is_decided(score):
        text, meaning = say("analyse.win"), say("analyse.wins", side=side)
    else:
        men = f"{abs(score) / MAN:.2f}"
        text, meaning = f"+{men}", say("analyse.ahead", side=side, men=men)
    return {"side": side, "score": text, "meaning": meaning}


def _rounded(nodes: int) -> str:
    return say("analyse.millions", count=round(nodes / 1e6, 1)) if nodes >= 1e5 else f"{nodes:,}"
