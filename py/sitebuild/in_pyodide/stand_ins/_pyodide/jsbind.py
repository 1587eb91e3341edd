"""Pyodide's own imports `inspect`, to give signatures to JavaScript functions. Our Python calls none."""

no_default = default_signature = object()
