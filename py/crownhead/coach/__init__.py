"""Teaching: the guide's lessons."""
