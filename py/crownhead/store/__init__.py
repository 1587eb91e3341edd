"""Everything that is stored. docs/formats.md describes the formats."""
