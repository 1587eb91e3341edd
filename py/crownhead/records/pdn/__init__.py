"""Portable Draughts Notation. Reading goes from bytes to text, to tokens, to a choice of rules, to trees."""
