"""The places in a payload, and what a model may put in one."""
