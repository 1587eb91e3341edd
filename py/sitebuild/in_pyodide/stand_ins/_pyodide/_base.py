"""Pyodide's own can run any code, through `ast` and `tokenize`. Its start-up runs only one-line snippets."""

from importlib import import_module
from typing import Any

pyimport_impl = import_module


def eval_code(source: str, names: dict[str, Any] | None = None, **_: object) -> Any:
    """Run `statement; expression`."""
    names = {} if names is None else names
    statements, _separator, expression = source.rpartition("; ")
    exec(statements, names)
    return eval(expression, names)
