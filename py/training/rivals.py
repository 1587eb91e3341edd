"""The players of a match that live elsewhere: other people's programs, and our own in Pyodide or from the past.

Our rules referee every game. A program that plays a move outside them stops the match.
"""

import json
import subprocess
import sys
import tarfile
import time
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any

from crownhead import Game, Move, Rules, Side
from crownhead.notation.fen import read_fen
from crownhead.rules.position import Position
from sitebuild.builds import pyodide_command, start_python
from sitebuild.cache import digest, mirror
from sitebuild.compiler import NATIVE, WASM, compile_modules
from sitebuild.paths import ROOT, WORK
from sitebuild.tools import install_peers, program
from training.players import Reply, Spec

LAST_RELEASE = "638ec5f"


def _import_peer(requirement: str, module: str) -> tuple[Path, ModuleType]:
    folder = install_peers(pypi=[requirement])
    sys.path.append(str(folder))
    return folder, import_module(module)


def _ask(process: subprocess.Popen[str], question: object) -> list[Any]:
    assert process.stdin
    assert process.stdout
    print(json.dumps(question), file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise ValueError("A player's process stopped without answering.")
    return list(json.loads(answer))


def _move_with(game: Game, start: int, end: int, captured: list[int]) -> Move:
    for move in game.legal_moves:
        if move.effect == (start, end, frozenset(captured)):
            return move
    raise ValueError(f"The rival played {start} to {end}, taking {captured}, which is not legal in {game.fen}.")


def _require(spec: Spec, rules: Rules, variant: str) -> None:
    if rules != Rules.named(variant):
        raise ValueError(f"{spec.name} plays only {Rules.named(variant).label}.")


def start_release(spec: Spec) -> subprocess.Popen[str]:
    """An earlier Crownhead, taken from git and compiled by today's tools. It serves by its own `training.players`."""
    options = dict(spec.options)
    commit, wasm = str(options.pop("commit", LAST_RELEASE)), options.get("build") == "wasm"
    packed = subprocess.run(["git", "archive", "--end-of-options", f"{commit}:py"], cwd=ROOT, capture_output=True)
    if packed.returncode:
        raise ValueError(
            f"This checkout does not have the commit {commit}. A shallow clone needs git fetch --unshallow."
        )
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as archive:
        files = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
    library = {name: content for name, content in files.items() if name.startswith("crownhead/")}
    files |= compile_modules(library, WASM if wasm else NATIVE)
    root = mirror(WORK / "releases" / digest(files), files)
    text = "crownhead:" + ",".join(f"{name}={json.dumps(value)}" for name, value in options.items())
    code = f"import sys; sys.path.insert(0, {'/mnt/0' if wasm else str(root)!r}); {_serving(text)}"
    command = pyodide_command(code, root) if wasm else [sys.executable, "-I", "-c", code]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def start_in_pyodide(text: str) -> subprocess.Popen[str]:
    """Our engine, as the browser runs it."""
    return start_python("wasm", _serving(text))


def _serving(text: str) -> str:
    return f"from training.players import serve; serve({text!r})"


class Served:
    """A Crownhead in another process."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        text, spent = self._ask(game, seed, seconds)
        return Reply(next(move for move in game.legal_moves if str(move) == text), spent)

    def score(self, game: Game) -> int:
        return int(self._ask(game, None, None)[0])

    def _ask(self, game: Game, seed: int | None, seconds: float | None) -> list[Any]:
        rules, moves = game.rules, [str(move) for move in game.moves]
        fen = [] if game.positions[0] == rules.start else [game.start_fen]  # a release knows only the usual start
        return _ask(self.process, [rules.variant, rules.house_rules, moves, seed, seconds, *fen])


class Samuel:
    """GuiCheckers, with its own opening book and four-piece tables. It is told each move, so it knows the history."""

    CUSTOM_LEVEL, RED, WHITE = 3, 1, 2

    def __init__(self, spec: Spec, rules: Rules) -> None:
        spec.check("depth")
        _require(spec, rules, "english")
        folder, self.engine = _import_peer("samuel==0.1.9", "samuel.engine")
        data = folder / "share" / "samuel" / "data"
        self.engine.init(*(str(data / name) for name in ("opening.gbk", "2pc.cdb", "3pc.cdb", "4pc.cdb")))
        self.engine.setlevel(self.CUSTOM_LEVEL, spec.options.get("depth", 10), 1000)
        self.known: list[Move] | None = None

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        if self.known is None or game.moves[: len(self.known)] != self.known:
            self.engine.newgame()
            self.known = []
        colour = self.RED if game.turn is Side.DARK else self.WHITE
        for move in game.moves[len(self.known) :]:
            for start, end in zip(move.path, move.path[1:], strict=False):
                self.engine.hmove(self._square(start), self._square(end))
        if self._position() != game.position:
            raise ValueError(f"Samuel lost track of the game at {game.fen}.")
        self.engine.setcomputercolour(colour)
        began = time.process_time()
        self.engine.cmove(str(colour))
        spent = time.process_time() - began
        reached = self._position()
        for move in game.legal_moves:
            if game.position.after(move, game.rules.board) == reached:
                self.known = [*game.moves, move]
                return Reply(move, spent)
        raise ValueError(f"Samuel made a move that is not legal in {game.fen}.")

    def _position(self) -> Position:
        # It leaves out a side that has no pieces.
        turn, *lists = self.engine.getFEN().rstrip(".").split(":")
        pieces = {"W": "W", "B": "B"} | {each[0]: each for each in lists if each}
        return read_fen(":".join([turn, *pieces.values()]), Rules())

    @staticmethod
    def _square(number: int) -> int:
        """Its rows are numbered from the other side, with a gap after every second one."""
        row, place = divmod(number - 1, 4)
        return 8 + 4 * row + (row + 1) // 2 - place


class Dame:
    def __init__(self, spec: Spec, rules: Rules) -> None:
        spec.check("seconds")
        _require(spec, rules, "international")
        _, self.dame = _import_peer("dame-rs==0.2.0", "dame")
        self.engine = self.dame.Engine()
        self.seconds = spec.options.get("seconds", 0.1)

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        board = self.dame.Board()
        for move in game.moves:
            board.push(next(each for each in board.legal_moves if self._effect(each) == move.effect))
        began = time.process_time()
        best = self.engine.search(board, time=seconds or self.seconds).best_move
        spent = time.process_time() - began
        return Reply(_move_with(game, best.from_square, best.to_square, best.captured), spent)

    @staticmethod
    def _effect(move: Any) -> tuple[int, int, frozenset[int]]:
        return move.from_square, move.to_square, frozenset(move.captured)


class Rapid:
    """npm's rapid-draughts, under Node."""

    def __init__(self, spec: Spec, rules: Rules) -> None:
        spec.check("depth")
        _require(spec, rules, "english")
        self.depth = spec.options.get("depth", 8)
        script = (Path(__file__).parent / "rapid-player.js").read_text(encoding="utf-8")
        self.process = subprocess.Popen(
            [program("node"), "--input-type=module", "--eval", script],
            cwd=install_peers(npm=["rapid-draughts@1.0.6"]),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def reply(self, game: Game, seed: int, seconds: float | None) -> Reply:
        position, board = game.position, game.rules.board
        pieces = [board.squares_in(bits) for bits in position[:3]]
        start, end, captured, spent = _ask(self.process, [*pieces, game.turn, self.depth])
        # It gets circular captures wrong, so take the legal move that is most like its own.
        likeness = {
            move: (move.start == start, len(set(move.captured) & set(captured)), move.end == end)
            for move in game.legal_moves
        }
        if not game.legal_moves[0].captured:
            return Reply(_move_with(game, start, end, captured), spent)
        return Reply(max(likeness, key=likeness.__getitem__), spent)
