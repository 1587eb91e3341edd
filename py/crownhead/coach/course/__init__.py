"""The guide: its lessons and their tasks."""
