"""Turn a sentence into a draft business document."""
