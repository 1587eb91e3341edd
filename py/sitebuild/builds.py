"""Running Python against any of the four builds of the library.

    run_python("wasm", "import crownhead; print(crownhead.perft(crownhead.Game(), 5))")

    with start_python("wasm", "import sys\\nfor line in sys.stdin: print(line.upper(), end='')") as process:
        process.stdin.write("hello\\n")
        process.stdout.readline()

The code can import `crownhead` and `training`. In "wasm" it runs in Pyodide under Node, where `training` is
interpreted and NumPy is absent.
"""

import subprocess
import sys
from pathlib import Path
from typing import Literal, get_args

from sitebuild.cache import locked, mirror, write_files
from sitebuild.compiler import CHECKED, NATIVE, WASM, compile_modules
from sitebuild.paths import HERE, SOURCE, WORK
from sitebuild.shell import run
from sitebuild.sources import EXTENSION_SUFFIXES, read_sources
from sitebuild.tools import install_node_tools, program

Build = Literal["interpreted", "native", "checked", "wasm"]
BUILDS: tuple[Build, ...] = get_args(Build)

_PACKAGES = ("crownhead", "training")


def compile_in_place() -> None:
    """Put a current native module beside each hot module's source, and remove any other."""
    with locked(WORK / "native.lock"):
        extensions = compile_modules(read_sources(*_PACKAGES), NATIVE)
        write_files(SOURCE, extensions)
        for path in list(SOURCE.rglob("*")):
            if path.suffix in EXTENSION_SUFFIXES and path.relative_to(SOURCE).as_posix() not in extensions:
                path.unlink()


def import_root(build: Build) -> Path:
    """Bring a build up to date, and return the folder to put on `sys.path` for it."""
    if build == "native":
        compile_in_place()
        return SOURCE
    files = read_sources(*_PACKAGES)
    if build == "checked":
        files |= compile_modules(files, CHECKED)
    elif build == "wasm":
        files |= compile_modules(read_sources("crownhead"), WASM)
    return mirror(WORK / "builds" / build, files)


def pyodide_command(code: str, *folders: Path) -> list[str]:
    """The command that runs code in stock Pyodide under Node. The folders appear there as /mnt/0, /mnt/1 and so on."""
    install_node_tools()
    return [program("node"), str(HERE / "run-pyodide.js"), code, *map(str, folders)]


def python_command(build: Build, code: str) -> list[str]:
    """The command that runs code against a build, with unbuffered output."""
    root = import_root(build)
    if build == "wasm":
        return pyodide_command(f"import sys; sys.path.insert(0, '/mnt/0')\n{code}", root)
    return [sys.executable, "-I", "-u", "-Xutf8", "-c", f"import sys; sys.path.insert(0, {str(root)!r})\n{code}"]


def run_python(build: Build, code: str, stdin: str = "") -> str:
    """Run code against a build and return what it prints. A failure is a BuildError with the traceback."""
    return run(f"Python ({build})", *python_command(build, code), stdin=stdin)


def start_python(build: Build, code: str) -> subprocess.Popen[str]:
    """Start code against a build, with line-buffered text pipes to its standard input and output."""
    return subprocess.Popen(
        python_command(build, code), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1
    )
