"""One scan of a text for its words, numbers, dates, times and codes."""
