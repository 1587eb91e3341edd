"""Every slot. Start-up never imports this, since it imports the whole package."""

from importlib import import_module
from pathlib import Path
from typing import Any

from crownhead.store.slot import SLOTS, Slot


def all_slots() -> dict[str, Slot[Any]]:
    return SLOTS


for _path in sorted(Path(__file__).parent.glob("[a-z]*.py*")):
    if _path.stem != "merging":
        import_module(f"crownhead.store.{_path.stem}")
