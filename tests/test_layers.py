"""Imports inside the package point one way, as docs/architecture.md says."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "py" / "crownhead"
LAYERS = ["text", "rules", "notation", "game", "clock", "openings", "engine", "records", "coach", "app", "serve"]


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
        allowed = LAYERS[: LAYERS.index(layer) + 1]
        for module in imported_modules(path):
            top, _, rest = module.partition(".")
            if top in ("training", "sitebuild") or (top == "crownhead" and rest.split(".")[0] not in allowed):
                wrong.append(f"{path.relative_to(PACKAGE)} imports {module}")
    assert wrong == []
