"""Games, positions and sets in an address. docs/formats.md describes the links."""
