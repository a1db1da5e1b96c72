"""Learns the weights of the built-in model from the marked sentences. Run it with scripts/train."""
