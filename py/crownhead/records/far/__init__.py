"""A game with a friend far away: its acts, its stored form, and what travels. docs/far.md has the protocol."""
