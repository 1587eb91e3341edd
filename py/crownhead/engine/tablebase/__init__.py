"""The endgame tablebases: solving them, reading them and playing by them. See docs/engine.md."""
