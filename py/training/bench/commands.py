"""The `crownhead` command: what a second core gives, and memory over a large file."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser

from crownhead.pdn.limits import LARGEST_FILE
from sitebuild.builds import python_command, run_python
from sitebuild.shell import BuildError, run
from training.bench.results import Result

SMALL_FILE = LARGEST_FILE // 8
# Each command, and the games that it is given.
WORK = {"review": 60, "puzzles": 600, "review --deep": 1}
# A process starts with its parent's peak of memory, so the parent must be small.
_WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # of the largest of its processes
    output: Path


def commands(_: Browser) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        games, file = _collection(1500).encode(), Path(folder, "games.pdn")
        file.write_bytes(games * (SMALL_FILE // len(games)))
        small = _run("convert", file, jobs=2)
        file.write_bytes(games * (LARGEST_FILE // len(games)))
        speed_up, large = _speed_up("convert", file, "64 MB")
        yield speed_up
        detail = f"{large.megabytes:.0f} and {small.megabytes:.0f} MB in the largest process"
        yield Result("`convert`: memory for 64 MB ÷ for 8 MB", large.megabytes / small.megabytes, detail, at_most=1.2)
        for command, count in WORK.items():
            file.write_text(_collection(count), encoding="utf-8")
            yield _speed_up(command, file, f"{count} games" if count > 1 else "one game")[0]


def _collection(count: int) -> str:
    return run_python("native", f"from training.bench.collection import collection; print(collection({count}))")


def _speed_up(command: str, file: Path, size: str) -> tuple[Result, Run]:
    one, two = (_run(command, file, jobs) for jobs in (1, 2))
    if one.output.read_bytes() != two.output.read_bytes():
        raise BuildError(f"`{command}` gave another output on two cores.")
    detail = f"{one.seconds:.1f} and {two.seconds:.1f} s for {size}"
    return Result(f"`{command}` on two cores ÷ on one", one.seconds / two.seconds, detail, at_least=1.8), two


def _run(command: str, file: Path, jobs: int) -> Run:
    output = file.with_name(f"{jobs}.pdn")
    line = [*python_command("native", "from crownhead.cli.main import main; main()"), *command.split()]
    began = time.perf_counter()
    peak = run(f"`{command}`", sys.executable, "-c", _WATCH, *line, file, "--jobs", str(jobs), "--output", output)
    return Run(time.perf_counter() - began, int(peak) / 1024, output)
