"""Solving exercises, one after another."""
