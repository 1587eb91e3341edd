"""The coach's data, and the check on its reviews."""
