"""The Hub protocol, version 2, by which other programs use the engine. See docs/engine.md."""
