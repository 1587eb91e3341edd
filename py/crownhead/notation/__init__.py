"""Squares, positions and moves as text. Each reader has its writer beside it."""
