"""A game's pack: all the data that belongs to it, in one folder of data/.

The folder is named after the variant and its house rules. A game has a part if the file is there, so adding a book,
tables or puzzles means adding that file. A pack's `borrows.json` names the pack that lends it each part that it shares.
"""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from crownhead.rules.variants import Rules

FOLDER = Path(__file__).with_name("data")

Part = Literal[
    "weights.bin", "book.bin", "tables", "puzzles.tsv", "openings.json", "guide", "endings.json", "curve.json"
]


def pack_of(rules: Rules) -> str:
    return "-".join((rules.variant, *rules.house_rules))


def path_of(rules: Rules, part: Part) -> Path:
    """Where a game's part is, or would be if it had one. In a page, the larger parts arrive after the start."""
    pack = pack_of(rules)
    return FOLDER / _lenders(FOLDER / pack / "borrows.json").get(part, pack) / part


@cache
def _lenders(file: Path) -> dict[str, str]:
    return json.loads(file.read_bytes()) if file.exists() else {}
