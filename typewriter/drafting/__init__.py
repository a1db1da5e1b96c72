"""A first turn, from the arguments to the `Draft`. Start at `pipeline`."""
