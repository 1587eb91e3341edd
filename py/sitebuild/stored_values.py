"""The manual's table of stored values, made from their declarations. Running this module rewrites it."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from crownhead.store.slot import Slot, all_slots

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "formats.md"
_MARKED = re.compile(r"(?<=<!-- slots -->\n).*?(?=<!-- /slots -->)", re.DOTALL)
_HEAD = "\n| Key | Version | Value | Two copies |\n|---|---|---|---|\n"


def _declarations() -> Iterator[tuple[str, tuple[Path, str]]]:
    """Each slot's key, with its module and the docstring that follows it."""
    for module in (ROOT / "py" / "crownhead" / "store").glob("*.py"):
        for pair in pairwise(ast.parse(module.read_text("utf-8")).body):
            match pair:
                case ast.Assign(value=ast.Call(ast.Name(kind), [key, *_])), ast.Expr(ast.Constant(str(about))):
                    if kind.endswith("Slot"):
                        yield ast.literal_eval(key), (module, about.removesuffix("."))


def _row(slot: Slot[Any], declared: dict[str, tuple[Path, str]]) -> str:
    if slot.key not in declared:
        raise ValueError(f"The slot {slot.key} needs a docstring on the line after it, to say what it holds.")
    module, about = declared[slot.key]
    link = f"[`{slot.key}`](../{module.relative_to(ROOT).as_posix()})"
    copies = "Each tab has its own" if slot.own else "Merged" if slot.merge else "The latest stays"
    return f"| {link} | {slot.version} | {about} | {copies} |\n"


def formats_page() -> str:
    """docs/formats.md, with its marked table as it should be."""
    before, after = _MARKED.split(PAGE.read_text("utf-8"))
    declared = dict(_declarations())
    return "".join([before, _HEAD, *(_row(slot, declared) for _, slot in sorted(all_slots().items())), "\n", after])


if __name__ == "__main__":
    PAGE.write_text(formats_page(), "utf-8")
