"""A text, analysed once for every stage that reads it."""
