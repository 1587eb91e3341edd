"""Today: about ten minutes of work for a returning player."""
