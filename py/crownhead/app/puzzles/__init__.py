"""The puzzles screen."""
