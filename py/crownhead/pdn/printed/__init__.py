"""What books and people write, beyond the standard.

`normalising` makes the text plain, and `words` has every language's words. The scanner uses `positions`, `piece_lists`,
`notes` and `prose`. `seams` decides where games end, and `main_line` and `columns` which moves were played.
"""
