"""The save gate, and the one review of a payload that it shares with the preview."""
