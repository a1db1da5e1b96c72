"""Claude, through the anthropic SDK. The prompts and the reading of replies are in `models.llm`."""
