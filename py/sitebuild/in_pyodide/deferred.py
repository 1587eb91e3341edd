"""Takes the name of a large module that Pyodide imports as it starts, and loads the real one when it is first used."""

import importlib
from typing import Any

# Pyodide looks these up at once, to call them later.
_LOOKED_UP_EARLY = ("iscoroutinefunction", "print_exception")

# Each compiled module reads these flags of code objects from `inspect` as it loads.
CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS = 0x1, 0x2, 0x4, 0x8
CO_GENERATOR, CO_COROUTINE, CO_ASYNC_GENERATOR = 0x20, 0x80, 0x200


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)

    def real() -> Any:
        return getattr(importlib.import_module(f"_real_{__name__}"), name)

    return (lambda *arguments, **options: real()(*arguments, **options)) if name in _LOOKED_UP_EARLY else real()
