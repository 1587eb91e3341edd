"""Positions to solve, and when they come back."""
