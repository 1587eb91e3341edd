"""Reasons for and against a move, in terms that can be seen on the board."""
