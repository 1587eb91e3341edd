"""A store of build results keyed by their inputs, safe to share between concurrent builds."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sitebuild import paths

Files = Mapping[str, bytes]
"""Contents by relative path, with forward slashes."""


def digest(*parts: str | bytes | Files) -> str:
    """A short hash of all the parts."""
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(item for name in sorted(part) for item in (name, part[name])))
        hasher.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hasher.hexdigest()[:16]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other builds that hold this lock file. Windows has no `flock`, and does not wait."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def cached(kind: str, key: str, make: Callable[[Path], object], keep: int = 200) -> Path:
    """The folder that `make` fills, made only if this key is new. It appears whole or not at all.

    Of each kind, only the `keep` results that were used last are kept.
    """
    folder = paths.CACHE / kind / key
    if not folder.exists():
        with locked(folder.with_suffix(".lock")):
            if not folder.exists():
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    draft = Path(scratch, "draft")
                    draft.mkdir()
                    make(draft)
                    draft.rename(folder)
        folder.with_suffix(".lock").touch()
        _forget_oldest(folder.parent, keep)
    folder.with_suffix(".lock").touch()
    return folder


def _forget_oldest(folder: Path, keep: int) -> None:
    """A result's lock file carries the time of its last use."""
    with locked(folder.with_suffix(".lock")):
        for lock in sorted(folder.glob("*.lock"), key=lambda lock: lock.stat().st_mtime)[:-keep]:
            shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()


def read_files(folder: Path) -> dict[str, bytes]:
    """Everything under a folder but Python's bytecode caches."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }


def write_files(folder: Path, files: Files) -> None:
    """Write the files that differ. Each is replaced whole, so a process that has the old one open is unharmed."""
    for name, content in files.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == content:
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(path)
        if path.suffix == ".py":  # Python trusts bytecode whose source has the same size and second.
            shutil.rmtree(path.with_name("__pycache__"), ignore_errors=True)


def mirror(folder: Path, files: Files) -> Path:
    """Make a folder hold exactly these files."""
    with locked(paths.WORK / "mirror.lock"):
        write_files(folder, files)
        for path in sorted(folder.rglob("*"), reverse=True):
            if path.is_dir():
                if not any(path.iterdir()):
                    path.rmdir()
            elif path.parent.name != "__pycache__" and path.relative_to(folder).as_posix() not in files:
                path.unlink()
    return folder
