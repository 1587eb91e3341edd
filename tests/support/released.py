"""What the released builds stored, as tests/data/released has it, and pages that start from it."""

import json
from base64 import b64encode
from pathlib import Path

from fake_page import FakePage

FOLDER = Path(__file__).parents[1] / "data" / "released"
FIRST, SECOND = RELEASES = "934126a", "638ec5f"


def recorded(release, name):
    return json.loads((FOLDER / release / f"{name}.json").read_bytes())


def from_database(release, person="ann"):
    """A new tab."""
    return FakePage("#games", recorded(release, person)["database"]).wait(1)


def from_same_tab(release, person="ann"):
    """The tab that ran the release, with its own copy of its boards."""
    dump, own = recorded(release, person), {}
    for name in json.loads(dump["session"].get("crownhead:own", "[]")):
        own |= json.loads(dump["session"][f"crownhead:own:{name}"])
    return FakePage("#games", dump["database"], own=own).wait(1)


def old_backup(release, person="ann"):
    return (FOLDER / release / f"{person}.jsonl").read_bytes()


def from_backup(release, person="ann"):
    return restored(old_backup(release, person))


def restored(backup, page=None):
    """Into an empty database, unless a page is given."""
    page = page or FakePage("#games")
    return page.send("file", name="backup", size=len(backup), offset=0, data=b64encode(backup).decode()).wait(1)


def backup_of(page):
    return page.go("#games").send("back_up").wait(1).download.encode()
