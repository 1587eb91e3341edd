"""The players of a match that run in this process, and the text that names them. This also runs in Pyodide."""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any, NamedTuple, Protocol

from crownhead import Engine, Game, Move, Rules
from crownhead.engine.settings import NO_PRUNING, EngineSettings, Pruning
from crownhead.rules.moves import legal_moves

# Frozen: the yardstick that every later engine is measured against.
BASELINE = EngineSettings(
    weights="none",
    tables=False,
    book=False,
    context=False,
    extend_forced=False,
    extend_threats=False,
    pruning=NO_PRUNING,
    timed_pruning=NO_PRUNING,
)
SWITCHES = [name for name in EngineSettings._fields if "pruning" not in name]


class Spec(NamedTuple):
    """A player as it is written: `name:option=value,option=value`."""

    name: str
    options: dict[str, Any]

    @staticmethod
    def read(text: str) -> "Spec":
        name, _, rest = text.partition(":")
        options = {}
        for option in filter(None, rest.split(",")):
            key, equals, value = option.partition("=")
            if not equals:
                raise ValueError(f"In “{text}”, the option “{option}” needs a value.")
            try:
                options[key] = json.loads(value)
            except ValueError:
                options[key] = value
        return Spec(name, options)

    def check(self, *known: str) -> None:
        if unknown := [key for key in self.options if key not in known]:
            raise ValueError(f"{self.name} has no option “{unknown[0]}”. It has: {', '.join(known) or 'none'}.")


class Reply(NamedTuple):
    move: Move
    seconds: float  # of CPU time


class Player(Protocol):
    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        """`seconds`, if given, replaces the player's own time for a move."""


def cpu_clock() -> Callable[[], float]:
    """This process's CPU time, which other work on the machine does not inflate."""
    if sys.platform != "emscripten":
        return time.process_time
    clock: Callable[[], float] = import_module("pyodide.code").run_js(
        "() => { const { user, system } = process.cpuUsage(); return (user + system) / 1e6; }"
    )
    return clock


class Crownhead:
    """Our engine: a level, or full strength with a number of nodes a move."""

    def __init__(self, spec: Spec) -> None:
        spec.check("level", "seconds", "nodes", "build", *SWITCHES, *Pruning._fields)
        settings = BASELINE if spec.name == "baseline" else EngineSettings()
        switches, margins = (
            {key: value for key, value in spec.options.items() if key in names} for names in (SWITCHES, Pruning._fields)
        )
        pruning, timed = settings.pruning._replace(**margins), settings.timed_pruning._replace(**margins)
        self.options = spec.options
        self.clock = cpu_clock()
        self.engine = Engine(settings._replace(pruning=pruning, timed_pruning=timed, **switches), self.clock)

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        began = self.clock()
        if "nodes" not in self.options:
            seconds = seconds or self.options.get("seconds", 1.0)
            move = self.engine.choose(game, self.options.get("level", 10), seed, seconds=seconds)
        elif len(game.legal_moves) == 1:
            move = game.legal_moves[0]
        else:
            move = self.engine.search(game, nodes=self.options["nodes"]).move
        return Reply(move, self.clock() - began)

    def score(self, game: Game) -> int:
        """By a search that takes all of its nodes, or all of its time."""
        nodes = self.options.get("nodes")
        return self.engine.search(game, nodes=nodes, seconds=None if nodes else self.options.get("seconds", 1.0)).score


class Scripted:
    """`random` plays any move. `novice` takes the biggest capture, and otherwise avoids losing a piece at once."""

    def __init__(self, spec: Spec) -> None:
        spec.check()
        self.careful = spec.name == "novice"

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        def is_safe(move: Move) -> bool:
            after = game.position.after(move, game.rules.board)
            return not any(answer.captured for answer in legal_moves(game.rules, after))

        moves = game.legal_moves
        if self.careful:
            most = max(len(move.captured) for move in moves)
            moves = [move for move in moves if len(move.captured) == most]
            moves = list(filter(is_safe, moves)) or moves
        return Reply(Random(seed).choice(moves), 0)


def serve(text: str) -> None:
    """Be a player for another process: a line of JSON in, a line out. With no seed, it gives the score."""
    player, game, played, start = Crownhead(Spec.read(text)), Game(), [""], list[str]()
    for line in sys.stdin:
        variant, house_rules, moves, seed, seconds, *fen = json.loads(line)
        if moves[: len(played)] != played or fen != start:
            game, played = Game(Rules.named(variant, **dict.fromkeys(house_rules, True)), *fen), []
        for move in moves[len(played) :]:
            game.play(move)
        played, start = moves, fen
        if seed is None:
            print(json.dumps([player.score(game)]), flush=True)
        else:
            reply = player.reply(game, seed, seconds)
            print(json.dumps([str(reply.move), reply.seconds]), flush=True)
