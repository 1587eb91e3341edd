"""Pyodide's core imports asyncio to bridge promises. Only strings cross our bridge."""
