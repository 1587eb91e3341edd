"""How far the reader has got in the guide. docs/formats.md describes the format."""

from typing import Any

from crownhead.store.stored import StoredDataError, check_version, field
from crownhead.text import say

VERSION = 1

Progress = dict[str, int]  # for each lesson begun, how many of its tasks are done


def write_progress(progress: Progress) -> dict[str, Any]:
    return {"version": VERSION, "done": dict(progress)}


def read_progress(stored: object) -> Progress:
    """Lessons that this release does not have are kept, for one that does."""
    done = field(check_version(stored, VERSION), "done", dict)
    if any(type(count) is not int or count < 0 for count in done.values()):
        raise StoredDataError(say("stored.bad_field", name="done"))
    return dict(done)
