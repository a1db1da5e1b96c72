"""Claude, through the anthropic SDK. What is asked is kept apart from how it is sent."""
