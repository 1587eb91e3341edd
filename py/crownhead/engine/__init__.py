"""The computer player: search, evaluation, endgame tables, opening book and levels. See docs/engine.md."""
