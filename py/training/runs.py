"""Where long jobs keep their work, so that they can be stopped and taken up again."""

from pathlib import Path

from sitebuild.paths import ROOT

RUNS = ROOT / "runs"


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves no part of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
