"""Compiling hot modules: Cython turns Python into C, and Zig's clang turns that into an extension module."""

import os
import platform
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from sitebuild import paths
from sitebuild.cache import Files, cached, digest, read_files, write_files
from sitebuild.shell import BuildError, run, say
from sitebuild.sources import HotModule, hot_modules

OLDEST_MACOS = "11.0"  # the compiler builds for it, and the wheel is tagged with it

# Without `binding`, functions are of Python's built-in kind, which is quicker to call and adds no code to a module.
_DIRECTIVES = "annotation_typing=False,wraparound=False,cdivision=True,binding=False,auto_pickle=False"
_UNCHECKED = f"{_DIRECTIVES},boundscheck=False,initializedcheck=False"
# One binary serves every Python from 3.11, and every build does the same arithmetic.
_C_FLAGS = (
    *("-DPy_LIMITED_API=0x030B0000", "-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-fwrapv", "-ffp-contract=off"),
    "-fno-wrapv-pointer",  # so that WebAssembly's loads can take their offsets as constants
    "-DCYTHON_COMPRESS_STRINGS=0",  # the modules share most of their strings, and are compressed together
)
# Python's Limited API headers are the same on every platform but for pyconfig.h. This one describes wasm32.
_WASM_PYCONFIG = {
    **dict.fromkeys(("SIZEOF_VOID_P", "SIZEOF_SIZE_T", "SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_WCHAR_T"), 4),
    "SIZEOF_LONG_LONG": 8,
    **{f"HAVE_{name}": 1 for name in ("SSIZE_T", "SYS_TYPES_H", "WCHAR_H", "ERRNO_H", "STDDEF_H", "UNISTD_H")},
}
_WASM_LINK_FLAGS = (
    *("--shared", "--experimental-pic", "--import-memory", "--unresolved-symbols=import-dynamic", "--strip-debug"),
    *("--export-if-defined=__wasm_apply_data_relocs", "--export-if-defined=__wasm_call_ctors"),
)


@dataclass(frozen=True)
class Target:
    name: str
    directives: str
    flags: tuple[str, ...]
    suffix: str = ".pyd" if sys.platform == "win32" else ".abi3.so"


def _host_flags() -> tuple[str, ...]:
    """Flags for a binary that runs on other machines of this kind, unless CROWNHEAD_CPU names a processor."""
    oldest = "x86_64_v2" if platform.machine().lower() in ("x86_64", "amd64") else "baseline"  # v2 brings `popcnt`
    cpu = os.environ.get("CROWNHEAD_CPU", oldest)
    if sys.platform == "win32":
        # Python's headers work out that Windows is 64-bit only under Microsoft's compiler.
        return f"-mcpu={cpu}", "-DMS_WIN64", f"-L{Path(sys.base_prefix, 'libs')}", "-lpython3"
    if sys.platform == "darwin":
        processor = platform.machine().replace("arm64", "aarch64")
        return f"-mcpu={cpu}", f"--target={processor}-macos.{OLDEST_MACOS}", "-undefined", "dynamic_lookup"
    libc = "gnu.2.17" if platform.libc_ver()[0] == "glibc" else "musl"
    return f"-mcpu={cpu}", f"--target={platform.machine()}-linux-{libc}"


# Without the last two, 16-bit dot products use half of a vector's lanes.
_FAST = ("-O3", "-mllvm", "-vectorizer-maximize-bandwidth")
NATIVE = Target("native", _UNCHECKED, (*_FAST, "-s", *_host_flags()))
# Cython checks memoryviews. clang checks C arrays and shift counts, and stops the process on a fault.
CHECKED = Target(
    "checked",
    f"{_DIRECTIVES},boundscheck=True,initializedcheck=True",
    ("-O1", "-g0", "-fsanitize=array-bounds,shift-exponent", "-fsanitize-trap=undefined", *_host_flags()),
)
WASM = Target(
    "wasm",
    _UNCHECKED,
    (*_FAST, "--target=wasm32-unknown-emscripten", "-D__wasi__", "-msimd128", "-mbulk-memory"),
    ".abi3.so",
)


def compile_modules(sources: Files, target: Target) -> dict[str, bytes]:
    """The extension module of each hot module among the sources, by its path beside the source."""
    # The largest go first, so that none is left running alone at the end.
    modules = sorted(hot_modules(sources), key=lambda module: -len(module.inputs[f"{module.stem}.py"]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        binaries = pool.map(lambda module: _extension(module, target), modules)
        return {module.stem + target.suffix: binary for module, binary in zip(modules, binaries, strict=True)}


def _extension(module: HotModule, target: Target) -> bytes:
    c_file = _cythonize(module, target.directives)

    def make(folder: Path) -> None:
        say(f"Compiling {module.name} ({target.name})")
        flags = (*_C_FLAGS, *target.flags)
        if target is WASM:
            _compile_wasm(module, c_file, flags, folder / "module")
        else:
            _zig(module, "cc", "-shared", f"-I{_python_headers()}", c_file, *flags, "-o", folder / "module")

    key = digest(c_file.parent.name, metadata.version("ziglang"), *_C_FLAGS, *target.flags, *_WASM_LINK_FLAGS)
    return (cached(target.name, key, make) / "module").read_bytes()


def _cythonize(module: HotModule, directives: str) -> Path:
    def make(folder: Path) -> None:
        # Cython sees a copy of the hashed inputs and nothing else, so the key cannot miss a dependency.
        packages = {f"{parent}/__init__.py": b"" for name in module.inputs for parent in Path(name).parents[:-1]}
        with tempfile.TemporaryDirectory() as scratch:
            write_files(Path(scratch), {**packages, **module.inputs})
            cython = (sys.executable, "-I", "-m", "cython", "-3", "-X", directives)
            run(f"Cython on {module.name}", *cython, f"{module.stem}.py", "-o", folder / "module.c", cwd=Path(scratch))

    return cached("c", digest(module.inputs, directives, metadata.version("cython")), make) / "module.c"


def _compile_wasm(module: HotModule, c_file: Path, flags: Sequence[str], output: Path) -> None:
    # WASI's C headers only supply declarations. Pyodide supplies the functions when it loads the module.
    libraries = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
    includes = [f"-isystem{_zig_folder() / 'lib' / library}" for library in libraries]
    object_file = output.with_suffix(".o")
    _zig(module, "clang", *flags, "-nostdinc", *includes, f"-I{_wasm_headers()}", "-c", c_file, "-o", object_file)
    entry = f"--export=PyInit_{module.name.rpartition('.')[2]}"
    _zig(module, "wasm-ld", *_WASM_LINK_FLAGS, entry, object_file, "-o", output)
    object_file.unlink()


def _zig(module: HotModule, *arguments: str | Path) -> None:
    zig_cache = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(paths.CACHE / "zig"))
    run(f"Compiling {module.name}", _zig_folder() / "zig", *arguments, env=zig_cache)


def _zig_folder() -> Path:
    return Path(str(metadata.distribution("ziglang").locate_file("ziglang")))


def _python_headers() -> Path:
    folder = Path(sysconfig.get_path("include"))
    if not (folder / "Python.h").exists():
        raise BuildError("Crownhead needs Python's C headers to build (on Debian: apt install python3-dev).")
    return folder


def _wasm_headers() -> Path:
    config = "".join(f"#define {name} {value}\n" for name, value in _WASM_PYCONFIG.items()).encode()
    return cached(
        "headers",
        digest(sys.version, config),
        lambda folder: write_files(folder, {**read_files(_python_headers()), "pyconfig.h": config}),
    )
