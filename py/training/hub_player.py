"""A player of a match that is any program which speaks the Hub protocol, version 2."""

import subprocess
import sys
import time
import weakref
from pathlib import Path

from crownhead import Game, Move, Rules
from crownhead.cli.hub.wire import find_move, parameters_of, read_line, write_line, write_moves
from crownhead.rules.position import Position, Side
from training.players import Reply, Spec


def write_position(position: Position, rules: Rules) -> str:
    def letter(bit: int) -> str:
        man = "b" if position.dark & bit else "w" if position.light & bit else "e"
        return man.upper() if position.kings & bit else man

    return "WB"[position.turn is Side.DARK] + "".join(map(letter, rules.board.bit.values()))


class HubPlayer:
    """It is started as `PATH hub` in its own folder. Options but `path`, `seconds`, `nodes` and `depth` are its own."""

    def __init__(self, spec: Spec, rules: Rules) -> None:
        options = dict(spec.options)
        if "path" not in options:
            raise ValueError("hub needs the program's path, as in hub:path=../scan/scan,seconds=0.05.")
        self.path = Path(str(options.pop("path"))).expanduser().absolute()
        self.seconds = options.pop("seconds", 0.1)
        self.limits: dict[str, object] = {name: options.pop(name) for name in ("nodes", "depth") if name in options}
        self.known: list[Move] | None = None
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [self.path, "hub"], cwd=self.path.parent, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace"
        )
        weakref.finalize(self, _close, self.process)
        self.send("hub")
        declared = {line["name"]: line for command, line in self.read_until("wait") if command == "param"}
        if unknown := [name for name in options if name not in declared]:
            raise ValueError(
                f"{self.path.name} has no parameter “{unknown[0]}”. It has: {', '.join(declared) or 'none'}."
            )
        wanted = {name: value for name, value in parameters_of(rules).items() if name in declared} | options
        if (
            "variant" in declared
            and wanted["variant"] not in declared["variant"].get("values", wanted["variant"]).split()
        ):
            raise ValueError(f"{self.path.name} does not play {rules.label}.")
        for name, value in wanted.items():
            self.send(write_line("set-param", name=name, value=value))
        self.send("init")
        self.read_until("ready")

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        if self.known is None or game.moves[: len(self.known)] != self.known:
            self.send("new-game", "ping")
            self.read_until("pong")
        # Only the quiet plies can be repeated, so only those are sent.
        since = len(game.moves) - game.quiet_plies
        position = {"pos": write_position(game.positions[since], game.rules)}
        position |= {"moves": write_moves(game.moves[since:])} if game.quiet_plies else {}
        level = self.limits or {"move_time": f"{seconds or self.seconds:.4f}"}
        began = self.clock()
        self.send(write_line("pos", **position), write_line("level", **level), "go think")
        text = self.read_until("done")[-1][1].get("move", "")
        spent = self.clock() - began
        try:
            move = find_move(text, game.legal_moves)
        except ValueError:
            raise ValueError(f"{self.path.name} played “{text}”, which is not legal in {game.fen}.") from None
        self.known = [*game.moves, move]
        return Reply(move, spent)

    def clock(self) -> float:
        """Its CPU time, where the system tells. Linux numbers a process's clock as `clock_getcpuclockid` does."""
        if sys.platform == "linux":
            return time.clock_gettime(~self.process.pid << 3 | 2)
        return time.perf_counter()

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def read_until(self, last: str) -> list[tuple[str, dict[str, str]]]:
        lines = []
        for line in self.process.stdout or ():
            lines.append(read_line(line))
            if lines[-1][0] == last:
                return lines
            if lines[-1][0] == "error":
                raise ValueError(f"{self.path.name} says: {lines[-1][1].get('message', line.strip())}")
        raise ValueError(f"{self.path.name} stopped without saying “{last}”.")


def _close(process: subprocess.Popen[str]) -> None:
    process.kill()
    process.communicate()
