"""The scope gate, which declines the turns that are not drafting before any model is called."""
