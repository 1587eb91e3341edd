"""The browser of three-move ballots."""
