"""Variants, boards, positions and legal moves."""
