"""`crownhead analyse`: the best lines as they deepen, or the endgame tables' verdict."""

from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from crownhead.app.analyse.opinion import LINE_PLIES, LINES, SECONDS, as_read, depth_text, score_view, verdict_text
from crownhead.app.share import line_text
from crownhead.app.wording import outcome_text, rules_label
from crownhead.cli.arguments import add_position, add_shared, count, seconds
from crownhead.cli.batch import GAMES_AHEAD, running
from crownhead.cli.files import json_line
from crownhead.cli.positions import games_given, inputs_of
from crownhead.cli.status import Status
from crownhead.engine.player import Engine
from crownhead.engine.scores import DEEPEST, UNLIMITED, plies_to_end
from crownhead.engine.search.deepening import STEP_NODES
from crownhead.engine.search.thought import Found
from crownhead.engine.tablebase.endgame import Verdict
from crownhead.game import Game
from crownhead.packs import pack_of
from crownhead.pdn.tree import first_ply

LOOKS = 32  # at the lines, while the nodes double


class Request(NamedTuple):
    lines: int
    seconds: float | None
    depth: int | None
    nodes: int | None
    json: bool


class Finding(NamedTuple):
    lines: Sequence[Found] = ()
    verdict: Verdict | None = None
    final: bool = True

    @property
    def depth(self) -> int:
        return min((found.depth for found in self.lines), default=0)


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_shared(parser)
    parser.add_argument("--lines", type=count, default=LINES, metavar="N", help=f"how many; {LINES} by default")
    limits = parser.add_argument_group("limits", f"The first that is reached ends it. With none it takes {SECONDS} s.")
    limits.add_argument("--seconds", type=seconds, metavar="S")
    limits.add_argument("--depth", type=count, metavar="PLIES")
    limits.add_argument("--nodes", type=count, metavar="N")


def run(options: Namespace) -> Status:
    """One search has one core. Several positions share the cores, and each shows only where it ends."""
    depth, nodes = options.depth and min(options.depth, DEEPEST), options.nodes and min(options.nodes, UNLIMITED)
    time = options.seconds or (None if depth or nodes else SECONDS)
    request = Request(min(options.lines, UNLIMITED), time, depth, nodes, options.json)
    with running(options, inputs_of(options)) as batch:
        games, status = games_given(options)
        batch.games_read = len(games)
        batch.expect(len(games))
        if len(games) == 1:
            for at, finding in enumerate(_findings(request, games[0])):
                batch.write(_written(request, games[0], finding, heading=not at))
        else:
            for _, text in batch.workers.map(partial(_analysed, request), games, GAMES_AHEAD):
                batch.write(text)
                batch.advance(1)
    return status


def _analysed(request: Request, game: Game) -> str:
    return _written(request, game, deque(_findings(request, game), maxlen=1)[0], heading=True)


def _findings(request: Request, game: Game) -> Iterator[Finding]:
    engine = Engine()
    if game.outcome:
        yield Finding()
    elif verdict := engine.probe(game):
        yield Finding([as_read(engine, game, engine.think(game, seed=0).finish())], verdict)
    else:
        lines, time, depth, nodes, _ = request
        thought, shown = engine.analyse(game, lines=lines, seconds=time, depth=depth, nodes=nodes), 0
        while not thought.done:
            thought.advance(max(STEP_NODES, thought.found.nodes // LOOKS))
            finding = Finding([line for line in thought.lines if line.depth], final=thought.done)
            if thought.done or shown < finding.depth < (depth or DEEPEST):
                shown = finding.depth
                yield finding._replace(lines=[as_read(engine, game, line) for line in finding.lines])


def _written(request: Request, game: Game, finding: Finding, heading: bool) -> str:
    if request.json:
        return json_line(_as_json(game, finding))
    rows = [f"{rules_label(game.rules)} · {game.fen}"] * heading
    if game.outcome:
        rows.append(outcome_text(game))
    elif finding.verdict:
        rows.append(verdict_text(finding.verdict, game.turn))
    elif finding.lines:
        rows.append(depth_text(finding.depth, finding.lines[0].nodes))
    ply = first_ply(game.start, game.rules) + len(game.moves)
    scores = ["" if finding.verdict else f"{score_view(line.score, game.turn)['meaning']}:  " for line in finding.lines]
    for score, found in zip(scores, finding.lines, strict=True):
        moves = line_text(found.line[:LINE_PLIES], ply).replace("\N{NO-BREAK SPACE}", " ")
        rows.append(f"  {score:{max(map(len, scores))}}{moves}")
    return "".join(f"{row}\n" for row in rows)


def _as_json(game: Game, finding: Finding) -> dict[str, object]:
    lines = [
        {"score": found.score, "plies_to_end": plies_to_end(found.score), "moves": list(map(str, found.line))}
        for found in finding.lines
    ]
    return {
        "variant": pack_of(game.rules),
        "fen": game.fen,
        "outcome": game.outcome and game.outcome._asdict(),
        "verdict": finding.verdict and finding.verdict.result,
        "depth": finding.depth,
        "nodes": finding.lines[0].nodes if finding.lines else 0,
        "lines": lines,
        "final": finding.final,
    }
