"""The evaluation: a network, its weights, and hand-written terms."""
