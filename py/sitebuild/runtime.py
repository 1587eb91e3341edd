"""What the worker needs to run Python: the library as micropip installs it, and a trimmed standard library."""

import ast
import gzip
import json
import lzma
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from sitebuild.builds import pyodide_command
from sitebuild.cache import Files, cached, digest, read_files
from sitebuild.downloads import FIRST, SCREENS, download_of, first_modules, imports_of
from sitebuild.paths import HERE, PYODIDE
from sitebuild.shell import BuildError, run, say
from sitebuild.tools import PIP, pyproject

_DEFERRED = ("inspect", "traceback")
_EXTRAS = ("chardet", "fsrs", "typing-extensions")
_RUNS_WITH_EXTRAS = "coach/exercises/repetition.py"  # so what it imports need not be in the first download
# The page fetches a translation when it needs one. Only the file that names the language, and the course, stay.
_IN_A_PACK = re.compile(r"/crownhead/text/(?!en/)[\w-]+/(?!language\.json|course\.json)")
_PACKAGES = "/lib/python3.14/site-packages"
DATA = f"{_PACKAGES}/crownhead/data"
# Python's bytecode and WebAssembly have no alignment for the coder to use.
_XZ = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "nice_len": 273}


@dataclass(frozen=True)
class Library:
    """Files by their paths in Pyodide."""

    stdlib: bytes  # a zip file
    core: Files
    later: Mapping[str, Files]  # what Python starts without, by the downloads' names in the manifest


def gzipped(content: bytes) -> bytes:
    def compress(folder: Path) -> None:
        (folder / "gz").write_bytes(gzip.compress(content, mtime=0))

    return (cached("gzip", digest(content), compress) / "gz").read_bytes()


def xz_compressed(content: bytes) -> bytes:
    """With no checksum, which would slow the decoder by a sixth. The page checks a hash."""

    def compress(folder: Path) -> None:
        (folder / "xz").write_bytes(lzma.compress(content, check=lzma.CHECK_NONE, filters=[_XZ]))

    return (cached("xz", digest(content, repr(_XZ), "unchecked"), compress, keep=40) / "xz").read_bytes()


def pinned_wheel(name: str) -> Path:
    """One of the wheels that run in Pyodide, whose npm package includes none."""
    [pin] = (pin for pin in pyproject()["dependency-groups"]["pyodide"] if pin.startswith(f"{name}=="))

    def fetch(folder: Path) -> None:
        options = ("--python-version=3.14", "--platform=any", "--no-deps", "--dest", folder)
        run(f"Downloading {name}", sys.executable, *PIP, "download", *options, pin)

    return next(cached(name, digest(pin), fetch).glob("*.whl"))


def installed_library(sources: Files, wheel: Path) -> Library:
    """Have micropip install the wheel of these sources, and precompile the result and what it needs."""

    def install(folder: Path) -> None:
        say("Installing the wheel with micropip")
        _run_step(
            "packing.pack_library('/mnt/2', '/mnt/3', '/mnt/1')", folder, pinned_wheel("micropip").parent, wheel.parent
        )

    folder = cached("library", digest(wheel.read_bytes(), _step_key()), install, keep=12)
    first = first_modules(sources)
    stdlib, more_stdlib = trimmed_stdlib(sources)
    # The empty file shows `Assets` that the worker has started with this download.
    downloads = {SCREENS: {f"{DATA}/{SCREENS}": b"", **more_stdlib}}
    for path, content in _files_in_pyodide(folder).items():
        if not _IN_A_PACK.search(path):
            downloads.setdefault(download_of(path.removeprefix(f"{_PACKAGES}/"), first), {})[path] = content
    for name, table in _six_pieces().items():
        downloads[f"english/tables/six/{name}"] = {f"{DATA}/english/tables/six/{name}": table}
    return Library(stdlib, downloads.pop(FIRST), downloads)


def _six_pieces() -> Files:
    """The six-piece tables, if CROWNHEAD_SIX_PIECES names the folder that `build.py train six-pieces` filled."""
    folder = os.environ.get("CROWNHEAD_SIX_PIECES")
    files = {path.name: path.read_bytes() for path in sorted(Path(folder).glob("*.bin"))} if folder else {}
    if folder and not files:
        raise BuildError(f"CROWNHEAD_SIX_PIECES names {folder}, which has no tables. Run: build.py train six-pieces")
    return files


def trimmed_stdlib(sources: Files) -> tuple[bytes, Files]:
    """The standard modules that Pyodide and the first download load, as a zip file, and those that the rest add."""
    first = _standard_imports(sources, first_modules(sources))
    rest = _standard_imports(sources, (path for path in sources if not path.endswith(_RUNS_WITH_EXTRAS)))
    rest += [f"_real_{module}" for module in _DEFERRED]

    def trim(folder: Path) -> None:
        say("Trimming the standard library")
        _write_lean_stdlib(folder / "lean.zip")
        call = f"packing.pack_stdlib({first}, {rest}, at_start, '/mnt/1/stdlib.zip', '/mnt/1/files')"
        _run_step(call, folder, env={"PYODIDE_STDLIB": str(folder / "lean.zip")})
        (folder / "lean.zip").unlink()

    folder = cached("stdlib", digest(repr((first, rest)), _step_key()), trim, keep=12)
    return (folder / "stdlib.zip").read_bytes(), _files_in_pyodide(folder / "files")


def extras_files(stdlib: bytes) -> Files:
    """PyPI's libraries, and the standard modules that they need and `stdlib` lacks, by their paths in Pyodide."""

    def pack(folder: Path) -> None:
        say("Packing chardet and fsrs")
        _write_lean_stdlib(folder / "lean.zip")
        (folder / "stdlib.zip").write_bytes(stdlib)
        call = "packing.pack_extras(['/mnt/2', '/mnt/3', '/mnt/4'], '/mnt/1/stdlib.zip', at_start, '/mnt/1/files')"
        _run_step(
            call,
            folder,
            *(pinned_wheel(name).parent for name in _EXTRAS),
            env={"PYODIDE_STDLIB": str(folder / "lean.zip")},
        )

    folder = cached("extras", digest(stdlib, _step_key()), pack, keep=12)
    return _files_in_pyodide(folder / "files")


def _files_in_pyodide(root: Path) -> Files:
    return {f"/{path}": content for path, content in read_files(root).items()}


def lock_file() -> str:
    """Pyodide's list of packages, with none in it."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return json.dumps({"info": info, "packages": {}})


def _write_lean_stdlib(output: Path) -> None:
    """The whole standard library, with stand-ins for what is slow to import and of no use to the worker."""
    stand_ins = read_files(HERE / "in_pyodide/stand_ins")
    with ZipFile(PYODIDE / "python_stdlib.zip") as stock, ZipFile(output, "w") as lean:
        for module in _DEFERRED:
            stand_ins[f"_real_{module}.py"] = stock.read(f"{module}.py")
            stand_ins[f"{module}.py"] = (HERE / "in_pyodide/deferred.py").read_bytes()
        for name in sorted({*stock.namelist(), *stand_ins}):
            if f"{name.partition('/')[0]}.py" not in stand_ins or name in stand_ins:  # A module may replace a package.
                lean.writestr(name, stand_ins.get(name) or stock.read(name))


def _standard_imports(sources: Files, paths: Iterable[str]) -> list[str]:
    names = {name for path in paths if path.endswith(".py") for name in imports_of(ast.parse(sources[path], path))}
    return sorted(name for name in names if name.partition(".")[0] in sys.stdlib_module_names)


def _run_step(call: str, *folders: Path, env: dict[str, str] | None = None) -> None:
    """Call a function of packing.py in Pyodide. The folders are /mnt/1 onward."""
    code = f"at_start = list(sys.modules); sys.path.append('/mnt/0'); import packing; {call}"
    run("Packing for Pyodide", *pyodide_command(code, HERE / "in_pyodide", *folders), env=env)


def _step_key() -> str:
    pins = pyproject()["dependency-groups"]["pyodide"]
    return digest(
        read_files(HERE / "in_pyodide"),
        (HERE / "run-pyodide.js").read_bytes(),
        (PYODIDE / "package.json").read_bytes(),
        *pins,
    )
