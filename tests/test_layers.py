"""Imports inside the package point one way, as docs/architecture.md says."""

import ast
import json
from pathlib import Path

from sitebuild.builds import run_python

PACKAGE = Path(__file__).parents[1] / "py" / "crownhead"
LAYERS = ["text", "rules", "notation packs", "game clock openings", "engine", "pdn", "store links correspondence"]
LAYERS += ["coach", "app", "cli"]


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_up_the_list_of_layers():
    wrong = []
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if layer.startswith("__"):
            continue
        allowed = " ".join(LAYERS[: next(at for at, names in enumerate(LAYERS, 1) if layer in names.split())]).split()
        for module in imported_modules(path):
            top, _, rest = module.partition(".")
            if top in ("training", "sitebuild") or (top == "crownhead" and rest.split(".")[0] not in allowed):
                wrong.append(f"{path.relative_to(PACKAGE)} imports {module}")
    assert wrong == []


def test_start_up_loads_no_search_no_pdn_and_no_lessons():
    hello = json.dumps({"type": "hello", "state": {}, "address": "", "hidden": False})
    code = f"import sys, crownhead.app; crownhead.app.handle({hello!r}); print(*sys.modules)"
    loaded = set(run_python("interpreted", code).split())
    assert "crownhead.app.play.view" in loaded
    heavy = [
        "engine.search",
        "pdn.reader",
        "coach.judge",
        "coach.exercises",
        "coach.course",
        "app.far",
        "correspondence",
    ]
    assert loaded.isdisjoint(f"crownhead.{name}" for name in heavy)
