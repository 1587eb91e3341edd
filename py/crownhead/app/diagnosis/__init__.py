"""What keeps costing the player games: reviewing them in idle time, and the panel that tells of it."""
