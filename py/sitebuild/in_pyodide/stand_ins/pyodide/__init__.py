"""Pyodide's own would set up an event loop."""
