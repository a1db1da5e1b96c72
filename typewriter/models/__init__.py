"""The models that point at a type and at the words for each field, and the protocol for your own."""
