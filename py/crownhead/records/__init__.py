"""Games as they are kept and shared."""
