"""Speed and size against their targets, as ratios from one run. See docs/benchmarks.md."""
