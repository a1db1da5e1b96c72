"""A draft after its first turn: follow-ups, a person's edits, and the host's own values."""
