"""A game's pack: all the data that belongs to it, in one folder of data/.

The folder is named after the variant and its house rules. A game has a part if the file is there, so adding a book,
tables or puzzles means adding that file. A pack's `borrows.json` names the pack that lends it each part that it shares.

A page starts without the larger files. The site's build lists those in `manifest.json`, and `app/assets.py` fetches
them and calls `refresh`. An installed library has every file, and no manifest.
"""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from crownhead.rules.variants import Rules

FOLDER = Path(__file__).with_name("data")
changes = 0  # counts the calls of `refresh`, for whatever keeps what it has read

Part = Literal[
    "weights.bin",
    "book.bin",
    "tables",
    "puzzles.tsv",
    "course.tsv",
    "openings.json",
    "endings.json",
    "curve.json",
    "ladder.json",
]


def pack_of(rules: Rules) -> str:
    return "-".join((rules.variant, *rules.house_rules))


def rules_of(pack: str) -> Rules:
    variant, *house_rules = pack.split("-")
    return Rules.with_house_rules(variant, dict.fromkeys(house_rules, True))


def name_of(rules: Rules, part: Part) -> str:
    """A part's path under data/, by which the manifest knows it."""
    pack = pack_of(rules)
    return f"{_lenders(FOLDER / pack).get(part, pack)}/{part}"


def path_of(rules: Rules, part: Part) -> Path:
    """Where a game's part is, or would be if it had one."""
    return FOLDER / name_of(rules, part)


def find(rules: Rules, part: Part) -> Path | None:
    """Its path, if it is here."""
    path = path_of(rules, part)
    return path if part in files_in(path.parent) else None


def offers(rules: Rules, part: Part) -> bool:
    """Whether the game has it, here or still to be fetched."""
    return bool(find(rules, part)) or name_of(rules, part) in manifest()


def manifest() -> dict[str, int]:
    """The size of each download that a page starts without."""
    file = FOLDER / "manifest.json"
    return json.loads(file.read_bytes()) if file.name in files_in(FOLDER) else {}


@cache
def files_in(folder: Path) -> frozenset[str]:
    return frozenset(path.name for path in folder.iterdir()) if folder.is_dir() else frozenset()


def refresh() -> None:
    """Call this when a file has been added or removed."""
    global changes
    changes += 1
    files_in.cache_clear()


@cache
def _lenders(folder: Path) -> dict[str, str]:
    file = folder / "borrows.json"
    return json.loads(file.read_bytes()) if file.exists() else {}
