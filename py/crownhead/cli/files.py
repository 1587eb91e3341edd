"""Opening a command's input and output, so that no file is lost or left half written."""

import json
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from crownhead.cli.arguments import STANDARD
from crownhead.cli.status import CommandError
from crownhead.text import say

Write = Callable[[str], None]
_INPUT, _OUTPUT = 0, 1  # the standard descriptors


def shown_name(name: str) -> str:
    return say("cli.standard_input") if name == STANDARD else name


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def input_size(name: str) -> int | None:
    """None for a pipe, which cannot tell."""
    with _reading(name):
        found = _stat(name, _INPUT)
        return found.st_size if stat.S_ISREG(found.st_mode) else None


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    """It can be read twice, since the encoding must be known first. For that a pipe is copied to a temporary file."""
    with _reading(name), open(_INPUT if name == STANDARD else name, "rb", closefd=name != STANDARD) as file:
        if file.seekable():
            yield file
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy


@contextmanager
def open_output(name: str, inputs: Sequence[str]) -> Iterator[Write]:
    """Gives the function that writes UTF-8 there. A file takes its name only when all has gone well."""
    with _writing(name):
        is_new = name != STANDARD and not name.endswith(("/", os.sep)) and not Path(name).exists()
        old = None if is_new else _stat(name, _OUTPUT)
    is_file = not old or stat.S_ISREG(old.st_mode)
    for each in inputs if old and is_file else ():
        with _reading(each):
            if old and os.path.samestat(old, _stat(each, _INPUT)):
                raise CommandError(say("cli.same_file", name=shown_name(each)))
    with _writing(name), _replacing(Path(name)) if is_file and not _is_stream(name) else _stream(name) as file:
        yield partial(_write, file)


def _is_stream(name: str) -> bool:
    """Whether it names a descriptor, behind which a file may be open to be added to."""
    return name in (STANDARD, "/dev/stdout", "/dev/stderr") or name.startswith("/dev/fd/")


def _stream(name: str) -> BinaryIO:
    return open(_OUTPUT, "wb", 0, closefd=False) if name == STANDARD else Path(name).open("ab", 0)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    path = path.resolve()  # a link stays a link
    if path.exists():
        path.open("ab").close()  # renaming would pass over a file's being read-only
    draft = path.with_name(f".crownhead-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb", 0) as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(file: BinaryIO, text: str) -> None:
    """With no buffer, so that a reader has each game at once, and nothing is left to flush into a closed pipe."""
    data = memoryview(text.encode(errors="replace"))
    while data:
        data = data[file.write(data) :]


def _stat(name: str, standard: int) -> os.stat_result:
    return os.fstat(standard) if name == STANDARD else Path(name).stat()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(say("cli.cannot_read", name=shown_name(name), reason=error.strerror)) from None


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = say("cli.standard_output") if name == STANDARD else name
        raise CommandError(say("cli.cannot_write", name=name, reason=error.strerror)) from None
