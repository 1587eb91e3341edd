"""What keeps costing a player games: the faults that reviews prove, counted by theme."""
