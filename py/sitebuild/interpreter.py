"""Pyodide's interpreter, without what it carries only for other people's compiled modules, such as C++'s library."""

from collections.abc import Collection, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sitebuild.builds import pyodide_command
from sitebuild.cache import cached, digest, write_files
from sitebuild.paths import HERE, NODE_MODULES, PYODIDE, ROOT
from sitebuild.shell import run, say
from sitebuild.tools import program

# Those that Pyodide was built with. With any more, Binaryen could write what the oldest browsers cannot read.
_FEATURES = (
    *("bulk-memory", "bulk-memory-opt", "call-indirect-overlong", "exception-handling", "multivalue"),
    *("mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"),
)
_LIST_IMPORTS = """
const read = (path) => new WebAssembly.Module(fs.readFileSync(path));
const exported = new Set(WebAssembly.Module.exports(read(process.argv[1])).map(({ name }) => name));
const names = fs.readdirSync(".").flatMap((path) => WebAssembly.Module.imports(read(path)).map(({ name }) => name));
JSON.stringify([...new Set(names)].filter((name) => exported.has(name)).sort())
"""


class Interpreter(NamedTuple):
    wasm: bytes
    script: bytes


def interpreter_for(modules: Collection[bytes]) -> Interpreter:
    """One with which these compiled modules link. It changes only when the set of their imports does."""
    imports, script, binaryen = _imports_of(modules), HERE / "trim-pyodide.js", NODE_MODULES / "binaryen"

    def trim(folder: Path) -> None:
        say("Trimming Pyodide")
        run("Trimming Pyodide's script", program("node"), script, folder, stdin=imports)
        options = ("--graph-file=graph.json", "--output=pyodide.wasm", *(f"--enable-{name}" for name in _FEATURES))
        metadce = program("node"), binaryen / "bin/wasm-metadce"
        run("wasm-metadce", *metadce, PYODIDE / "pyodide.asm.wasm", *options, cwd=folder)
        blank = "sys.path.append('/mnt/0'); import east_asian; east_asian.blank_tables('/mnt/1/pyodide.wasm')"
        run("Blanking the East Asian tables", *pyodide_command(blank, HERE / "in_pyodide", folder))

    tools = script, HERE / "in_pyodide/east_asian.py", PYODIDE / "package.json", binaryen / "package.json"
    folder = cached("interpreter", digest(imports, *map(Path.read_bytes, tools), *_FEATURES), trim, keep=12)
    return Interpreter((folder / "pyodide.wasm").read_bytes(), _shaken_script(folder, modules))


def _shaken_script(trimmed: Path, modules: Collection[bytes]) -> bytes:
    script = HERE / "shake-pyodide.js"

    def shake(folder: Path) -> None:
        with TemporaryDirectory() as scratch:
            files = trimmed / "pyodide.js", trimmed / "pyodide.wasm", *_written(Path(scratch), modules)
            shaken = run("Shaking Pyodide's script", program("node"), script, *files)
        (folder / "pyodide.js").write_bytes(shaken.encode())

    key = digest(trimmed.name, script.read_bytes(), (ROOT / "package.json").read_bytes(), *modules)
    return (cached("glue", key, shake, keep=12) / "pyodide.js").read_bytes()


def _written(folder: Path, modules: Iterable[bytes]) -> list[Path]:
    write_files(folder, files := {str(number): module for number, module in enumerate(modules)})
    return [folder / name for name in files]


def _imports_of(modules: Iterable[bytes]) -> str:
    """The names that they take from the interpreter, as JSON."""
    with TemporaryDirectory() as scratch:
        _written(Path(scratch), modules)
        command = program("node"), "--print", _LIST_IMPORTS, PYODIDE / "pyodide.asm.wasm"
        return run("Listing the compiled modules' imports", *command, cwd=Path(scratch))
