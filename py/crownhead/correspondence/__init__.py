"""A game between two distant people: its acts, its stored form, and what travels. docs/far.md has the protocol."""
