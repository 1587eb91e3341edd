"""Mining the course's tasks, and proving them."""
