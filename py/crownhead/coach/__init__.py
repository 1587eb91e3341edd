"""Teaching: lessons and drills, hints, explanations, review and puzzles."""
