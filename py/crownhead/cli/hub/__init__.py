"""The Hub protocol, by which other programs use the engine. See docs/python.md."""
