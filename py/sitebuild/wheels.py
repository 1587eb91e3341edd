"""The two wheels: the library for Pyodide, and the library with the site for this kind of computer."""

import platform
import re
import sys
import sysconfig
import tempfile
from pathlib import Path

from pyproject_metadata import StandardMetadata

from sitebuild.cache import Files, cached, digest, write_files
from sitebuild.compiler import NATIVE, OLDEST_MACOS, WASM, compile_modules
from sitebuild.paths import ROOT
from sitebuild.shell import run
from sitebuild.sources import read_sources
from sitebuild.tools import pyproject

_WASM_PLATFORM = "pyemscripten_2026_0_wasm32"
# Zip files cannot say anything earlier than 1980. A fixed date makes equal inputs give equal wheels.
_EPOCH = "315532800"
_OF_THE_COMMAND = re.compile(r"crownhead/(cli/|__main__\.py|text/[^/]+/cli\.json)")


def browser_sources() -> dict[str, bytes]:
    """The library without its command, since Pyodide cannot listen on a port."""
    sources = read_sources("crownhead")
    return {name: content for name, content in sources.items() if not _OF_THE_COMMAND.match(name)}


def wasm_wheel(sources: Files) -> Path:
    return _wheel({**sources, **compile_modules(sources, WASM)}, _WASM_PLATFORM, {})


def host_wheel(site: Files) -> Path:
    sources = read_sources("crownhead")
    files = sources | compile_modules(sources, NATIVE) | {f"crownhead/site/{name}": site[name] for name in site}
    scripts = "".join(f"{name} = {entry}\n" for name, entry in pyproject()["project"]["scripts"].items())
    extra = {
        "entry_points.txt": f"[console_scripts]\n{scripts}".encode(),
        "licenses/notices.html": site["notices.html"],
    }
    return _wheel(files, _host_platform(), extra)


def _host_platform() -> str:
    if platform.libc_ver()[0] == "glibc":
        return f"manylinux_2_17_{platform.machine()}"
    if sys.platform == "darwin":  # A universal Python still gets modules for this processor alone.
        return f"macosx_{OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
    return sysconfig.get_platform().replace("-", "_")


def _wheel(files: Files, platform_tag: str, extra_metadata: Files) -> Path:
    project = StandardMetadata.from_pyproject(pyproject(), ROOT)
    tag = f"cp311-abi3-{platform_tag}"
    metadata = {
        "METADATA": bytes(project.as_rfc822()),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: sitebuild\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        **{f"licenses/{path.as_posix()}": (ROOT / path).read_bytes() for path in project.license_files or ()},
        **extra_metadata,
    }
    contents = {**files, **{f"{project.name}-{project.version}.dist-info/{name}": metadata[name] for name in metadata}}

    def pack(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            write_files(Path(scratch), contents)
            command = (sys.executable, "-I", "-m", "wheel", "pack", scratch, "--dest-dir", folder)
            run("Packing the wheel", *command, env={"SOURCE_DATE_EPOCH": _EPOCH})

    return next(cached("wheels", digest(contents), pack, keep=12).glob("*.whl"))
