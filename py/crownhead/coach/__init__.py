"""Teaching: lessons and drills, hints, explanations, review and puzzles."""

PLAIN_LEVELS = (1, 2, 3)  # the levels at which the coach speaks up unasked, and without square numbers
