"""The manual's table of stored values, made from their declarations. Running this module rewrites it."""

import re
from pathlib import Path
from typing import Any

from crownhead.store.slot import Slot, all_slots

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "formats.md"
_MARKED = re.compile(r"(?<=<!-- slots -->\n).*?(?=<!-- /slots -->)", re.DOTALL)
_HEAD = "\n| Key | Version | Value | Two copies |\n|---|---|---|---|\n"


def _row(slot: Slot[Any]) -> str:
    declaration = re.compile(rf'Slot\(\s*"{re.escape(slot.key)}"')
    modules = sorted((ROOT / "py" / "crownhead" / "store").glob("*.py"))
    module = next(path for path in modules if path.stem != "slot" and declaration.search(path.read_text("utf-8")))
    link = f"[`{slot.key}`](../{module.relative_to(ROOT).as_posix()})"
    copies = "Each tab has its own" if slot.own else "Merged" if slot.merge else "The latest stays"
    return f"| {link} | {slot.version} | {slot.about} | {copies} |\n"


def formats_page() -> str:
    """docs/formats.md, with its marked table as it should be."""
    before, after = _MARKED.split(PAGE.read_text("utf-8"))
    return "".join([before, _HEAD, *(_row(slot) for _, slot in sorted(all_slots().items())), "\n", after])


if __name__ == "__main__":
    PAGE.write_text(formats_page(), "utf-8")
