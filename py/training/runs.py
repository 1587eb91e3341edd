"""Where long jobs keep their work, so that they can be stopped and taken up again."""

from pathlib import Path

from sitebuild.cache import digest
from sitebuild.paths import ROOT
from sitebuild.sources import read_sources

RUNS = ROOT / "runs"


def work_name(*terms: object) -> str:
    """A file name for work on these terms with this engine, so that results from before a change are never mixed in."""
    code, data = ("crownhead/engine/", "crownhead/rules/"), ("/weights.bin", "/book.bin", "/borrows.json")
    sources = read_sources("crownhead")
    engine = {name: sources[name] for name in sources if name.startswith(code) or name.endswith(data)}
    return f"{digest(repr(terms), engine)}.json"


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves no part of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
