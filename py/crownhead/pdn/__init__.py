"""Portable Draughts Notation. Reading goes from bytes to text, to tokens, to a choice of rules, to trees.

`scanner` cuts the text, and knows no rule of play. `inference` tries the rules on it, and `replay` makes the tree.
"""
