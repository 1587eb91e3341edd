"""The guide: its page, which the build writes, and the controller for its live boards."""
