"""One board, as every screen has it."""
