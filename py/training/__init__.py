"""What makes and measures the engine: self-play, fitting, the solver, the book, matches. Not shipped."""
