"""The Python sources, and which of them are compiled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sitebuild.cache import Files, read_files
from sitebuild.paths import SOURCE

EXTENSION_SUFFIXES = (".so", ".pyd")

_CIMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+(?P<base>[\w.]+)[ \t]+)?cimport[ \t]+(?P<names>\([^)]*\)|[^\n#]+)", re.MULTILINE
)


@dataclass(frozen=True)
class HotModule:
    """A .py file with a .pxd beside it."""

    stem: str
    """The path without a suffix, such as crownhead/rules/movegen."""
    inputs: Files
    """All that Cython reads: the two files, and every .pxd that they cimport, however indirectly."""

    @property
    def name(self) -> str:
        return self.stem.replace("/", ".")


def read_sources(*packages: str) -> dict[str, bytes]:
    """The packages' code and data, by path under py/."""
    return {
        f"{package}/{name}": content
        for package in packages
        for name, content in read_files(SOURCE / package).items()
        if not name.endswith(EXTENSION_SUFFIXES) and not name.rpartition("/")[2].startswith(".")
    }


def hot_modules(sources: Files) -> list[HotModule]:
    stems = [name.removesuffix(".pxd") for name in sources if name.endswith(".pxd")]
    return [HotModule(stem, _inputs(stem, sources)) for stem in stems if f"{stem}.py" in sources]


def _inputs(stem: str, sources: Files) -> Files:
    inputs = {f"{stem}.py": sources[f"{stem}.py"]}
    waiting = [f"{stem}.pxd"]
    while waiting:
        name = waiting.pop()
        if name in sources and name not in inputs:
            inputs[name] = sources[name]
            waiting.extend(_cimported(name, sources[name].decode()))
    return inputs


def _cimported(path: str, text: str) -> Iterator[str]:
    """Every .pxd that the cimport statements might mean: `from a cimport b` reads a.pxd or a/b.pxd."""
    for statement in _CIMPORT.finditer(text):
        base = statement["base"] or ""
        dots = len(base) - len(base.lstrip("."))
        parts = path.split("/")[:-dots] + [part for part in base.split(".") if part]
        yield "/".join(parts) + ".pxd"
        for name in re.findall(r"[\w.]+", statement["names"]):
            yield "/".join(parts + name.split(".")) + ".pxd"
