"""The search: one pass, the passes in turn, and the time that they may take."""
