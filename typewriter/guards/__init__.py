"""The checks that stand between a model and a draft. All are pure functions."""
