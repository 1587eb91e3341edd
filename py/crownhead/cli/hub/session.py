"""`crownhead hub`: the engine's end of the protocol, on standard input and output."""

import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf, isfinite
from queue import SimpleQueue

from crownhead import __version__
from crownhead.cli.hub.numbering import PYDRAUGHTS, STANDARD, Numbering
from crownhead.cli.hub.wire import (
    NORMAL,
    find_move,
    parameters_of,
    read_line,
    read_position,
    write_line,
    write_moves,
    write_score,
)
from crownhead.engine.levels import LEVELS
from crownhead.engine.player import Engine
from crownhead.engine.scores import DEEPEST, UNLIMITED
from crownhead.engine.search.deepening import STEP_NODES
from crownhead.engine.search.thought import Thought
from crownhead.engine.settings import EngineSettings
from crownhead.game import Game
from crownhead.rules.moves import legal_moves
from crownhead.rules.variants import HOUSE_RULES, VARIANTS, Rules
from crownhead.text import say

CHOICES = {
    "variant": [NORMAL, *(name for name in VARIANTS if name != "international")],
    **{name.replace("_", "-"): ["false", "true"] for name in HOUSE_RULES},
    "book": ["false", "true"],
    "tables": ["false", "true"],
    "numbering": [STANDARD, PYDRAUGHTS],
}
FULL_STRENGTH = len(LEVELS)
MOVES_AHEAD = 30  # a clock's time is shared among this many moves, unless told
LAG = 0.02  # seconds kept back for the other program


def seconds_for(level: Mapping[str, float]) -> float:
    """The time for one move. The protocol adds the increment before the move."""
    seconds = level.get("move-time", inf)
    if "time" in level:
        left, bonus = level["time"] + level.get("inc", 0), level.get("inc", 0)
        moves = min(level.get("moves") or MOVES_AHEAD, MOVES_AHEAD)
        seconds = min(seconds, (left + bonus * (moves - 1)) / moves, 0.8 * left - LAG)
    return max(seconds, 0.001)


def _strength(text: str) -> float:
    with suppress(ValueError):
        if 1 <= float(text) <= FULL_STRENGTH:
            return float(text)
    raise ValueError(say("engine.bad_level", value=f"“{text}”", most=FULL_STRENGTH))


class HubSession:
    """Give it lines with `receive`, and call `work` for as long as it is `searching`."""

    def __init__(self, send: Callable[[str], None], clock: Callable[[], float] = time.perf_counter) -> None:
        self.send, self.clock = send, clock
        self.parameters = parameters_of(Rules.named("international"))
        self.parameters |= {"book": "true", "tables": "true", "numbering": STANDARD}
        self.strength: float = FULL_STRENGTH
        self.level: dict[str, float] = {}
        self.level_is_used = False
        self.thought: Thought | None = None
        self.pondering = False
        self.began = self.stop_at = 0.0
        self.reported = 0
        self.set_up(self.parameters)

    @property
    def searching(self) -> bool:
        """A move that is found while pondering, such as the book's, waits for the other side's."""
        return self.thought is not None and not (self.pondering and self.thought.done)

    def set_up(self, parameters: dict[str, str]) -> None:
        variant = "international" if parameters["variant"] == NORMAL else parameters["variant"]
        # The switches may be set before the variant, and mean something only in English.
        house = {name: variant == "english" and parameters[name.replace("_", "-")] == "true" for name in HOUSE_RULES}
        self.parameters, self.rules = parameters, Rules.named(variant, **house)
        self.numbering = Numbering(self.rules, parameters["numbering"])
        self.game: Game | None = Game(self.rules)
        settings = EngineSettings(book=parameters["book"] == "true", tables=parameters["tables"] == "true")
        self.engine = Engine(settings, self.clock)

    def receive(self, line: str) -> None:
        """Act on a line. The protocol says to ignore commands and arguments that are not known."""
        command, arguments = read_line(line)
        try:
            match command:
                case "hub":
                    self.introduce()
                case "set-param":
                    self.set_parameter(arguments.get("name", ""), arguments.get("value", ""))
                case "init":
                    self.engine.search(Game(self.rules), depth=1)  # loads the weights
                    self.send("ready")
                case "new-game":
                    self.engine = Engine(self.engine.settings, self.clock)
                case "ping":
                    self.send("pong")
                case "pos":
                    self.set_position(arguments)
                case "level":
                    self.set_level(arguments)
                case "go":
                    self.go(arguments)
                case "ponder-hit" if self.pondering:
                    self.pondering, self.stop_at = False, self.clock() + self.seconds
                case "stop":
                    self.answer()
        except ValueError as error:
            self.send(write_line("error", message=error))

    def introduce(self) -> None:
        self.send(write_line("id", name="Crownhead", version=__version__, author="The Crownhead authors"))
        for name, values in CHOICES.items():
            kind = {"type": "bool"} if "true" in values else {"type": "enum", "values": " ".join(values)}
            self.send(write_line("param", name=name, value=self.parameters[name], **kind))
        self.send(
            write_line("param", name="strength", value=f"{self.strength:g}", type="int", min=1, max=FULL_STRENGTH)
        )
        self.send("wait")

    def set_parameter(self, name: str, value: str) -> None:
        if name == "strength":
            self.strength = _strength(value)
        elif name in CHOICES:
            if value not in CHOICES[name]:
                raise ValueError(say("engine.hub_bad_value", name=name, value=value, known=", ".join(CHOICES[name])))
            self.set_up({**self.parameters, name: value})

    def set_position(self, arguments: Mapping[str, str]) -> None:
        self.game = None  # so that a bad position is not answered with a move for the last one
        game = (
            read_position(self.numbering.position(arguments["pos"]), self.rules)
            if "pos" in arguments
            else Game(self.rules)
        )
        for text in arguments.get("moves", "").split():
            move = find_move(text, map(self.numbering.move, legal_moves(self.rules, game.position)))
            game.play(self.numbering.move(move), past_draw=True)
        # The other program is the referee, and may play on where our rules call a draw.
        self.game = Game(self.rules, game.fen) if game.outcome else game

    def set_level(self, arguments: Mapping[str, str]) -> None:
        """Several lines before one search add up. The first after a search starts afresh."""
        level = {} if self.level_is_used or "infinite" in arguments else dict(self.level)
        for name in arguments.keys() & {"depth", "nodes", "move-time", "moves", "time", "inc"}:
            try:
                level[name] = float(arguments[name])
            except ValueError:
                level[name] = inf
            if not isfinite(level[name]):
                raise ValueError(say("engine.hub_bad_number", name=name, value=arguments[name]))
        self.level, self.level_is_used = level | ({"infinite": 1} if "infinite" in arguments else {}), False

    @property
    def seconds(self) -> float:
        return seconds_for(self.level) if self.level else 1.0

    def go(self, arguments: Mapping[str, str]) -> None:
        self.answer()
        if self.game is None:
            raise ValueError(say("engine.hub_no_position"))
        self.level_is_used, self.pondering = True, "ponder" in arguments
        self.began, self.reported = self.clock(), 0
        self.stop_at = inf if self.pondering else self.began + self.seconds
        depth, nodes = (
            max(1, min(int(self.level[name]), most)) if name in self.level else None
            for name, most in (("depth", DEEPEST), ("nodes", UNLIMITED))
        )
        if self.strength < FULL_STRENGTH and "analyze" not in arguments:
            self.thought = self.engine.think(
                self.game, self.strength, seconds=self.seconds if self.seconds < inf else 1
            )
        elif depth or nodes or "analyze" in arguments:
            self.thought = self.engine.analyse(self.game, lines=1, depth=depth, nodes=nodes)
        else:
            seconds = 1e9 if self.stop_at == inf else self.seconds
            self.thought = self.engine.think(self.game, FULL_STRENGTH, seconds=seconds)

    def work(self) -> None:
        if self.thought and (self.thought.advance(STEP_NODES) or self.clock() >= self.stop_at) and not self.pondering:
            self.answer()
        elif self.thought and self.thought.depth > self.reported:
            self.report(self.thought)

    def report(self, thought: Thought) -> None:
        found, spent = thought.found, self.clock() - self.began
        self.reported = found.depth
        figures = {"score": write_score(found.score), "nodes": found.nodes, "time": f"{spent:.3f}"}
        self.send(
            write_line("info", depth=found.depth, **figures, pv=write_moves(map(self.numbering.move, found.line)))
        )

    def answer(self) -> None:
        if thought := self.thought:
            self.thought, self.pondering = None, False
            self.report(thought)
            moves = write_moves(map(self.numbering.move, thought.found.line)).split()
            self.send(write_line("done", **dict(zip(("move", "ponder"), moves, strict=False))))


def main() -> None:
    """Serve until `quit`, or until either stream closes."""
    lines: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for data in sys.stdin.buffer:
            lines.put(line := data.decode("utf-8-sig", "replace"))
            if read_line(line)[0] == "quit":
                return
        lines.put("quit")

    def send(line: str) -> None:
        sys.stdout.buffer.write(f"{line}\n".encode())
        sys.stdout.buffer.flush()

    threading.Thread(target=listen, daemon=True).start()
    session = HubSession(send)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        while True:
            if session.searching and lines.empty():
                session.work()
            elif read_line(line := lines.get())[0] == "quit":
                return
            else:
                session.receive(line)
