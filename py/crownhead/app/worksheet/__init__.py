"""A set of exercises on paper."""
