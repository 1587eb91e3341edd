"""Portable Draughts Notation. Reading goes from bytes to text, to tokens, to a choice of rules, to trees.

`normalising` makes the text plain, and `words` has every language's words.
`scanner` cuts the text, with `tags`, `positions`, `piece_lists`, `notes` and `prose`, and knows no rule of play.
`seams` and `inference` then try the rules on it.
`replay` makes the tree, with `written_moves`, `main_line` and `columns`.
"""
